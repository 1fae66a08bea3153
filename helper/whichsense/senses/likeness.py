"""How likely two senses of a headword are to mean the same, judged from their definitions."""

import json
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from whichsense.dictionaries.entry import Sense
from whichsense.language.context import content_words
from whichsense.paths import MODELS
from whichsense.vectors import Vectors

MODEL_FILE = MODELS / "merger.json"

Table = NDArray[np.float64]
Mask = NDArray[np.bool_]

# Turns cosines into the odds that one sense, of all in its dictionary, is the other's counterpart.
_SHARPNESS = 15.0
# A crude stem, but it serves every dictionary alike.
_STEM_LETTERS = 5


@cache
def shipped_weights() -> dict[str, list[float]]:
    """Logistic weights for pairs `across` dictionaries and `within` one."""
    weights: dict[str, list[float]] = json.loads(MODEL_FILE.read_text(encoding="utf-8"))["weights"]
    return weights


def same_dictionary(senses: Sequence[Sense]) -> Mask:
    names = np.array([sense.dictionary for sense in senses])
    same: Mask = names[:, None] == names
    return same


def by_dictionary(senses: Sequence[Sense]) -> list[NDArray[np.intp]]:
    """The places of each dictionary's senses."""
    names = [sense.dictionary for sense in senses]
    return [np.flatnonzero(np.array(names) == name) for name in dict.fromkeys(names)]


def comparable(senses: Sequence[Sense]) -> Mask:
    """Pairs of different senses whose parts of speech agree, or are unknown."""
    pos = np.array([sense.pos for sense in senses])
    agree: Mask = (pos[:, None] == pos) | (pos[:, None] == "") | (pos == "")
    return agree & ~np.eye(len(senses), dtype=bool)


def features(senses: Sequence[Sense], vectors: Vectors) -> Table:
    """A symmetric table of pairs, with each pair's features along the last axis."""
    cosines = (vectors @ vectors.T).astype(np.float64)
    offered = np.where(comparable(senses), cosines, -1.0)
    # For each pair: the row's sense against every sense of the column's dictionary.
    best, total = np.empty_like(cosines), np.empty_like(cosines)
    for columns in by_dictionary(senses):
        best[:, columns] = offered[:, columns].max(axis=1, keepdims=True)
        total[:, columns] = np.logaddexp.reduce(_SHARPNESS * offered[:, columns], axis=1, keepdims=True)
    behind = np.maximum(best - cosines, 0)
    share = np.exp(np.minimum(_SHARPNESS * cosines - total, 0))
    rivals = np.log1p(comparable(senses).sum(axis=1))
    return np.stack(
        [
            np.ones_like(cosines),
            cosines,
            np.minimum(behind, behind.T),
            np.maximum(behind, behind.T),
            np.minimum(share, share.T),
            np.maximum(share, share.T),
            _shared_words([[sense.definition, *sense.synonyms] for sense in senses], senses[0].lemma),
            _shared_words([sense.broader for sense in senses], ""),
            np.maximum(rivals, rivals[:, None]),
        ],
        axis=-1,
    )


def chances(senses: Sequence[Sense], vectors: Vectors, weights: dict[str, list[float]]) -> Table:
    table = features(senses, vectors)
    within, across = (table @ np.array(weights[kind]) for kind in ("within", "across"))
    log_odds = np.where(same_dictionary(senses), within, across)
    likely: Table = comparable(senses) / (1 + np.exp(-log_odds))
    return likely


def _shared_words(texts: Sequence[Sequence[str]], headword: str) -> Table:
    """The cosine between sets of words."""
    own = {word[:_STEM_LETTERS] for word in content_words(headword)}
    bags = [{word[:_STEM_LETTERS] for word in content_words(" ".join(parts))} - own for parts in texts]
    columns = {word: column for column, word in enumerate(sorted(set().union(*bags)))}
    table = np.zeros((len(bags), len(columns)))
    for row, bag in enumerate(bags):
        table[row, [columns[word] for word in bag]] = max(len(bag), 1) ** -0.5
    return table @ table.T
