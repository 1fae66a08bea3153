"""Tables 5 to 7 of the smart-dictionary paper, measured again with the product's feature code."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedKFold
from tqdm import tqdm

from whichsense.corpora import semcor
from whichsense.corpora.document import is_held_out
from whichsense.errors import WhichsenseError
from whichsense.evaluation.tables import percent, table
from whichsense.ranking.methods.feature_vectors import CAPS, View, log_ratios
from whichsense.ranking.methods.vocabulary import Vocabulary
from whichsense.training._sources import is_fully_tagged, open_wordnet
from whichsense.training.overlap import Examples, balance, export, fit, pool, tagged_uses

_TRAINING_DOCUMENTS = 4
_SAMPLES = 3
_FOLDS = 10
# The paper ranks two documents. More steady the figures.
_RANKED_DOCUMENTS = 10

# As the paper prints them. Table 5: accuracy by window, weighted then unweighted.
_TABLE_5 = {
    (-20, 20): ("59.4 (2.4)", "60.3 (2.6)"),
    (-10, 10): ("61.1 (2.6)", "62.1 (2.9)"),
    (-5, 5): ("62.8 (2.9)", "62.8 (2.9)"),
    (-2, 2): ("63.8 (3.1)", "63.3 (3.2)"),
    (-1, 1): ("64.1 (3.0)", "63.4 (3.2)"),
    (-20, -1): ("61.2 (2.9)", "61.8 (2.9)"),
    (-15, 5): ("61.1 (2.4)", "61.8 (2.7)"),
    (-5, 15): ("60.9 (2.4)", "61.9 (3.1)"),
    (1, 20): ("60.8 (2.7)", "61.9 (2.7)"),
    (-20, -10): ("62.4 (3.0)", "62.8 (3.2)"),
    (-15, -5): ("62.9 (2.7)", "62.9 (3.0)"),
    (-10, -1): ("63.0 (2.8)", "62.9 (3.0)"),
    (1, 10): ("62.7 (3.0)", "62.9 (3.1)"),
    (5, 15): ("62.5 (3.0)", "62.9 (3.0)"),
    (10, 20): ("62.7 (2.7)", "63.0 (3.0)"),
}
# By reach: how often the right sense is in the top tier and the top two, then the sizes of the two tiers.
_TABLES_6_AND_7 = {
    20: ("28.3", "47.4", "1.02 (0.15)", "1.05 (0.33)"),
    10: ("29.1", "48.1", "1.06 (0.32)", "1.13 (0.51)"),
    5: ("30.0", "54.3", "1.18 (0.65)", "1.53 (1.35)"),
    2: ("40.6", "73.9", "2.04 (2.04)", "3.12 (3.81)"),
    1: ("57.0", "90.3", "3.66 (3.95)", "3.93 (5.41)"),
}


def report(data: Path) -> str:
    """The three tables as Markdown, each measured figure beside the paper's."""
    documents = [document for document in semcor.read(data) if is_fully_tagged(document)]
    random.Random(0).shuffle(documents)
    training = [each for each in documents if not is_held_out(each.name)][:_TRAINING_DOCUMENTS]
    ranked = [each for each in documents if is_held_out(each.name)][:_RANKED_DOCUMENTS]
    if not training or not ranked:
        raise WhichsenseError(
            "missing_data", f"{data / 'semcor.tar.xz'} has too few documents. Get all of it."
        )
    with open_wordnet() as wordnet:
        vocabulary = Vocabulary((wordnet,))
        sets = [pool(list(tagged_uses(document, wordnet, vocabulary))) for document in training]
        uses = [use for document in ranked for use in tagged_uses(document, wordnet, vocabulary)]
    chance = np.random.default_rng(0)
    samples = [balance(each, chance) for each in [*sets, pool(sets)] for _ in range(_SAMPLES)]
    return "\n".join([*_pair_table(samples), *_ranking_tables(samples[-1], uses)])


def _pair_table(samples: Sequence[Examples]) -> Iterator[str]:
    yield f"Table 5. Senses rightly called valid or invalid: % (standard deviation) of {len(samples)} sets.\n"
    rows = []
    for (first, last), printed in tqdm(_TABLE_5.items(), unit="window", disable=None):
        cells = [f"{first} to {last}"]
        for cap, figure in zip(CAPS.values(), printed, strict=True):
            view = View(first, last, cap)
            cells += [_spread([100 * _cross_validate(sample, view) for sample in samples], 1), figure]
        rows.append(cells)
    no_context = _spread([100 * _cross_validate(sample, View(0, 0, 1)) for sample in samples], 1)
    rows.append(["part of speech alone", no_context, "", no_context, ""])
    yield table(["Window", "Weighted", "Paper", "Unweighted", "Paper"], rows)


def _cross_validate(sample: Examples, view: View) -> float:
    right = 0
    for seen, unseen in StratifiedKFold(_FOLDS, shuffle=True, random_state=0).split(*sample):
        model = export(fit(Examples(sample.vectors[seen], sample.valid[seen]), view))
        right += ((log_ratios(model, view.of(sample.vectors[unseen])) > 0) == sample.valid[unseen]).sum()
    return right / len(sample.valid)


def tiers(scores: NDArray[np.float64]) -> NDArray[np.intp]:
    """Each sense's tier, from 0. Senses with equal scores share one."""
    return np.unique(-scores.round(9), return_inverse=True)[1]


def _ranking_tables(sample: Examples, uses: Sequence[Examples]) -> Iterator[str]:
    ambiguous = [use for use in uses if len(use.valid) > 1]
    hits, sizes = [], []
    for reach, (first, second, first_size, second_size) in _TABLES_6_AND_7.items():
        view = View(-reach, reach, CAPS["unweighted"])
        model = export(fit(sample, view))
        ranked = [(tiers(log_ratios(model, view.of(use.vectors))), use.valid) for use in ambiguous]
        best = np.array([tier[valid].min() for tier, valid in ranked])
        # The chance that a sense drawn from the top tier is right.
        blind = np.mean([valid[tier == 0].mean() for tier, valid in ranked])
        shares = [percent(share) for share in ((best == 0).mean(), (best <= 1).mean(), blind)]
        top, next_ = (_spread([int((tier == n).sum()) for tier, _ in ranked if n in tier], 2) for n in (0, 1))
        window = f"{-reach} to {reach}"
        hits.append([window, shares[0], first, shares[1], second, shares[2]])
        sizes.append([window, top, first_size, next_, second_size])
    yield f"Table 6. Where the right sense ranks, in % of {len(ambiguous):,} uses of ambiguous words.\n"
    yield table(
        ["Window", "In the top tier", "Paper", "In the top two", "Paper", "First, ties broken blind"], hits
    )
    yield "Table 7. Senses in a tier: mean (standard deviation).\n"
    yield table(["Window", "Top tier", "Paper", "Second tier", "Paper"], sizes)


def _spread(values: Sequence[float], digits: int) -> str:
    return f"{np.mean(values):.{digits}f} ({np.std(values):.{digits}f})" if values else "none"
