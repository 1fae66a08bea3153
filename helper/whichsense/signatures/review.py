"""What pages say of the merges: senses that mean the same draw the same pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from whichsense.dictionaries.entry import Sense
from whichsense.senses import likeness, merge
from whichsense.senses.learned import Learned, Verdict
from whichsense.senses.likeness import Table
from whichsense.signatures.attribution import Topics
from whichsense.signatures.bags import Bags
from whichsense.signatures.lesson import Change
from whichsense.signatures.plan import Plan
from whichsense.signatures.scoring import sense_id
from whichsense.vectors import unit

# In log odds: for two senses that are each other's nearest by their pages, and against, for each unit of
# agreement by which they fall short of that. Pages tell topics apart, not fine senses, so both are small.
FOR_NEAREST, AGAINST = 0.1, 0.5
# A sense needs a few pages before they can speak for it or against it.
_FEWEST_PAGES, _LEAST_FIT = 3, 0.08
# Verdicts on pairs that no verdict could join would only take room.
_HOPELESS = 0.02


@dataclass(frozen=True)
class Review:
    verdicts: list[Verdict]
    groups: list[list[int]]
    chances: Table
    changes: list[Change]


def agreement(bags: Bags, topics: Topics) -> Table:
    """For each pair of senses, the correlation of their fits over the pages. NaN where either has too few."""
    fits = topics.fits(bags.seeds).T
    centred = unit(fits - fits.sum(axis=1, keepdims=True) / max(fits.shape[1], 1))
    is_attested = (fits >= _LEAST_FIT).sum(axis=1) >= _FEWEST_PAGES
    return np.where(np.outer(is_attested, is_attested), centred @ centred.T, np.nan)


def review(plan: Plan, agreed: Table) -> Review:
    senses = plan.senses
    before = merge.find_links(senses, plan.vectors).chances
    shifts = np.nan_to_num(FOR_NEAREST * (agreed > 0) - AGAINST * _shortfall(senses, agreed)).round(2)
    # Two senses of one dictionary often share a topic, and its editors kept them apart all the same.
    shifts[likeness.same_dictionary(senses) | (before < _HOPELESS)] = 0
    verdicts = [
        Verdict(sense_id(senses[one]), sense_id(senses[other]), float(shifts[one, other]))
        for one, other in zip(*np.nonzero(np.triu(shifts)), strict=True)
    ]
    chances = Learned("", (), tuple(verdicts)).adjust(senses, before)
    groups = merge.group(senses, chances)
    return Review(verdicts, groups, chances, list(_changes(senses, plan.groups, groups, shifts)))


def _shortfall(senses: Sequence[Sense], agreed: Table) -> Table:
    """How much better each of a pair agrees with some other sense of its partner's dictionary."""
    offered = np.where(likeness.comparable(senses), np.nan_to_num(agreed, nan=-1), -1)
    best = np.empty_like(agreed)
    for columns in np.unique(likeness.same_dictionary(senses), axis=0):
        best[:, columns] = offered[:, columns].max(axis=1, keepdims=True, initial=0)
    shortfall: Table = (best + best.T) / 2 - agreed
    return shortfall


def _changes(
    senses: Sequence[Sense], before: list[list[int]], after: list[list[int]], shifts: Table
) -> Iterator[Change]:
    old, new = (
        {pair for group in each for pair in combinations(sorted(group), 2)} for each in (before, after)
    )
    for pair in sorted(old | new):
        one, other = (sense_id(senses[place]) for place in pair)
        if pair not in old:
            yield Change(one, other, "added")
        elif pair not in new:
            yield Change(one, other, "undone")
        elif shifts[pair] > 0:
            yield Change(one, other, "confirmed")
