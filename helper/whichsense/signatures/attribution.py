"""Our method: each page goes to the meanings that it resembles, whichever query found it."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from whichsense.senses.likeness import Mask, Table
from whichsense.signatures.bags import Bags
from whichsense.signatures.plan import Plan
from whichsense.signatures.scoring import Finding
from whichsense.signatures.seeds import standing
from whichsense.vectors import unit

_LEAST_SHARE = 1e-4
# As if every page had a few more words, so that one match does not make a snippet a sure case.
_PADDING = 1_000.0
_STANDING_POWER = 0.3
_SHARPNESS = 4
_WITH_HEADWORD = 5.0
_SEED_SHARE = 0.02
# A page is surely about a meaning if it fits this well, and nearly as well as it fits any.
_SURE_FIT, _NEARLY_BEST = 0.08, 0.9
_SURE_MATCHES = 2
# Without a few pages that have the word itself, the rest may be about anything.
_FEWEST_USES = 2
_POSSIBLE_FIT, _POSSIBLY_BEST = 0.03, 0.7
_FEWEST_USES_TO_JUDGE = 50


class Topics:
    """Pages and entries as vectors, in which a rare word counts for more."""

    def __init__(self, bags: Bags) -> None:
        self._rarity = -np.log(np.maximum(bags.shares, _LEAST_SHARE))
        pages = bags.nearness * self._rarity
        self.pages = csr_array(pages / np.sqrt((pages * pages).sum(axis=1) + _PADDING)[:, None])

    def fits(self, seeds: Table) -> Table:
        """For each page, its cosine with each row of seeds."""
        fits: Table = self.pages @ unit(seeds * self._rarity).T
        return fits

    def fits_with_peers(self, shares: Table) -> Table:
        """For each page, its cosine with the other pages of each meaning."""
        centres = self.pages.T @ shares
        with_itself = shares * (self.pages * self.pages).sum(axis=1)[:, None]
        lengths = np.maximum(np.linalg.norm(centres, axis=0), 1e-9)
        fits: Table = np.maximum(self.pages @ centres - with_itself, 0) / lengths
        return fits


def attribute(plan: Plan, groups: Sequence[Sequence[int]], bags: Bags, topics: Topics) -> list[Finding]:
    seeds = np.array([bags.seeds[group].sum(axis=0) for group in groups])
    prior = np.array([standing(plan.senses[place] for place in group) for group in groups]) ** _STANDING_POWER
    direct = topics.fits(seeds)
    # The pages that use a definition's words lead to those that only share their topic.
    fits = (direct + topics.fits_with_peers(_shares(direct * prior, bags))) * prior
    words = _proportions((bags.nearness.T @ _shares(fits, bags)).T)
    words = (1 - _SEED_SHARE) * words + _SEED_SHARE * _proportions(seeds)

    matches = (bags.nearness > 0).astype(float) @ (seeds > 0).T
    sure: Mask = (direct >= _SURE_FIT) & (matches >= _SURE_MATCHES) & (_relative(fits) >= _NEARLY_BEST)
    possible = (direct >= _POSSIBLE_FIT) & (_relative(direct) >= _POSSIBLY_BEST) | sure
    is_unused = ~possible[bags.has_headword].any(axis=0) & (bags.has_headword.sum() >= _FEWEST_USES_TO_JUDGE)
    searched = {place for search in plan.searches for place in search.senses}
    return [
        Finding(
            group,
            words[column],
            sure[:, column] & (sure[bags.has_headword, column].sum() >= _FEWEST_USES),
            # Tagged text has shown some senses in use, and a sense that no query sought was given no chance.
            rare=bool(is_unused[column])
            and not searched.isdisjoint(group)
            and not any(plan.senses[place].count for place in group),
        )
        for column, group in enumerate(groups)
    ]


def _shares(fits: Table, bags: Bags) -> Table:
    """They need not add up to one: two cards for the same thing both deserve its pages."""
    shares: Table = _relative(fits) ** _SHARPNESS * np.sqrt(fits)
    return shares * np.where(bags.has_headword, _WITH_HEADWORD, 1)[:, None]


def _relative(fits: Table) -> Table:
    relative: Table = fits / np.maximum(fits.max(axis=1, keepdims=True), 1e-9)
    return relative


def _proportions(rows: Table) -> Table:
    proportions: Table = rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-9)
    return proportions
