"""Dagan et al.'s estimate of a word pair's probability from the pairs of similar words."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from whichsense.paths import MODELS
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.ranking.methods import model_file
from whichsense.ranking.methods.vocabulary import Vocabulary, fellows, vocabulary_of
from whichsense.senses.card import Card

FILE = MODELS / "word_pairs.npz"
FORMAT = 1
_REACH = 10
_SIMILAR_WORDS = 30
# The share of a sense's neighbours that it explains. The rest are taken to be there by chance.
_EXPLAINED = 0.1

Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Measure:
    """A similarity that sums over only the partners x which two words share."""

    term: Callable[[Numbers, Numbers, Numbers], Numbers]
    """From P(x | one word), P(x | the other) and P(x)."""
    weight: Callable[[Numbers, Numbers], Numbers]
    """From the sum of the terms and P(the other word)."""


class _Lines:
    """The rows, or the columns, of a sparse matrix."""

    def __init__(self, lines: Indices, others: Indices, values: Numbers, size: int) -> None:
        order = np.argsort(lines, kind="stable")
        self._others, self._values = others[order].astype(np.int32), values[order].astype(np.float32)
        self._starts = np.concatenate([[0], np.bincount(lines, minlength=size).cumsum()])

    def entries(self, lines: Indices, weights: Numbers) -> tuple[Indices, Numbers, Indices, Numbers]:
        """For every entry of these lines: its line, that line's weight, its other index and its value."""
        sizes = self._starts[lines + 1] - self._starts[lines]
        places = np.arange(sizes.sum()) + np.repeat(self._starts[lines] - (sizes.cumsum() - sizes), sizes)
        others, values = self._others[places].astype(np.intp), self._values[places].astype(np.float64)
        return np.repeat(lines, sizes), np.repeat(weights, sizes), others, values


class WordPairs:
    """P(partner | word), from counts of pairs."""

    def __init__(self, arrays: model_file.Arrays) -> None:
        self._index = {word: place for place, word in enumerate(arrays["words"].tolist())}
        self._size = size = len(self._index)
        words = np.repeat(np.arange(size), arrays["sizes"])
        partners = arrays["partners"].astype(np.intp)
        joint = arrays["counts"] / arrays["counts"].sum()
        self.of_word = np.bincount(words, joint, size).astype(np.float64)
        self.of_partner = np.bincount(partners, joint, size).astype(np.float64)
        conditional = joint / self.of_word[words]
        self._rows = _Lines(words, partners, conditional, size)
        self._columns = _Lines(partners, words, conditional, size)
        self.lifts = lru_cache(maxsize=3_000)(self._lifts)

    def indices(self, words: Iterable[str]) -> Indices:
        return np.array(sorted(self._index[word] for word in words if word in self._index), np.intp)

    def mixture(self, words: Indices, weights: Numbers) -> Numbers:
        """The weighted mean of some words' distributions over partners."""
        _, shares, partners, values = self._rows.entries(words, weights / weights.sum())
        return np.bincount(partners, shares * values, self._size).astype(np.float64)

    def weights(self, distribution: Numbers, measure: Measure) -> Numbers:
        """The similarity of every word to a distribution over partners."""
        used = np.flatnonzero(distribution)
        partners, own, words, theirs = self._columns.entries(used, distribution[used])
        sums = np.bincount(words, measure.term(own, theirs, self.of_partner[partners]), self._size)
        return measure.weight(sums.astype(np.float64), self.of_word)

    def _lifts(
        self, stand_ins: frozenset[str], measure: Measure
    ) -> tuple[NDArray[np.int32], NDArray[np.float32]]:
        """The likely partners of words similar to these, each with its probability over chance."""
        known = self.indices(stand_ins)
        weights = self.weights(self.mixture(known, np.ones(len(known))), measure)
        similar = np.argpartition(weights, -min(_SIMILAR_WORDS, self._size))[-_SIMILAR_WORDS:]
        estimate = self.mixture(similar, weights[similar])
        partners = np.flatnonzero(estimate)
        return partners.astype(np.int32), (estimate[partners] / self.of_partner[partners]).astype(np.float32)


@cache
def _shipped() -> WordPairs:
    return WordPairs(model_file.load(FILE, FORMAT))


def score_by(measure: Measure, lookup: Lookup) -> Scores:
    """The log of how much likelier than chance the context's words are beside each card."""
    pairs, vocabulary = _shipped(), vocabulary_of(lookup)
    context = pairs.indices(vocabulary.neighbours(lookup.context, _REACH))
    scores = np.zeros((len(lookup.candidates), 1))
    for row, candidate in zip(scores, lookup.candidates, strict=True):
        stand_ins = _stand_ins(candidate.card, candidate.reading.key, vocabulary, pairs)
        if stand_ins and len(context):
            partners, lifts = pairs.lifts(stand_ins, measure)
            places = np.minimum(partners.searchsorted(context), len(partners) - 1)
            seen = np.where(partners[places] == context, lifts[places], 0.0)
            row[0] = np.log1p(_EXPLAINED * (seen - 1)).sum()
    return scores


def _stand_ins(card: Card, key: str, vocabulary: Vocabulary, pairs: WordPairs) -> frozenset[str]:
    """Untagged text has no senses, so synonyms and broader terms stand in; failing those, the definition."""
    for texts in ([term for sense in card.senses for term in fellows(sense)], [card.lead.definition]):
        words = vocabulary.bases(texts) - {key}
        if len(pairs.indices(words)):
            return words
    return frozenset()
