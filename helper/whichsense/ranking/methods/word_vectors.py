"""A fixed vector for each common word, near those of words from the same field."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from whichsense.dictionaries.entry import Sense
from whichsense.language.context import content_words
from whichsense.language.text import fold
from whichsense.paths import MODELS
from whichsense.ranking.methods import model_file
from whichsense.ranking.methods.sense_table import STEP, SenseTable
from whichsense.senses.card import Card
from whichsense.vectors import Vectors, unit

FILE = MODELS / "gist.npz"
FORMAT = 1
_LONGEST_TEXT = 400
_MOST_EXAMPLES = 3
_EXAMPLES_WEIGHT = 0.5

Rows = NDArray[np.int32]


class WordVectors:
    def __init__(self, arrays: model_file.Arrays) -> None:
        self._rows = {word: row for row, word in enumerate(arrays["words"].tobytes().decode().split())}
        self._vectors, self._rarity = arrays["word_vectors"], arrays["rarity"]

    def rows(self, words: Iterable[str]) -> list[int]:
        return [self._rows[word] for word in words if word in self._rows]

    def at(self, rows: list[int] | Rows) -> Vectors:
        vectors: Vectors = self._vectors[rows] * STEP
        return vectors

    def weighed(self, words: Mapping[str, float]) -> tuple[Vectors, Vectors]:
        """The known words' vectors, and their weights: more for rare words, and of unit length."""
        rows = self.rows(words)
        given = np.array([weight for word, weight in words.items() if word in self._rows], np.float32)
        return self.at(rows), unit(given * self._rarity[rows])

    def gist(self, rows: list[int]) -> Vectors:
        return unit(self._rarity[rows] @ self.at(rows))


@cache
def shipped() -> tuple[WordVectors, SenseTable]:
    """With the gist of each WordNet sense's neighbours: its kinds, parts, wholes and derived words."""
    arrays = model_file.load(FILE, FORMAT)
    return WordVectors(arrays), SenseTable(arrays)


def nearness(cards: list[Card], words: Mapping[str, float]) -> NDArray[np.float64]:
    """For each card: its gist's cosine with the words' gist, and how near each word's best match is."""
    table, _ = shipped()
    vectors, weights = table.weighed(words)
    if not len(weights):
        return np.zeros((len(cards), 2))
    rows, gists = zip(*(card.noted(_wording) for card in cards), strict=True)
    first_rows = np.cumsum([0, *map(len, rows[:-1])])
    cosines = table.at(np.concatenate(rows)) @ vectors.T
    # Cubed, so that one near word counts for more than many vaguely related ones.
    closest = np.maximum.reduceat(cosines, first_rows).clip(0) ** 3
    overall = np.array(gists) @ unit(weights @ vectors)
    return np.stack([overall, closest @ weights], axis=1, dtype=np.float64)


def _wording(senses: Sequence[Sense]) -> tuple[Rows, Vectors]:
    """The rows of a card's words, never none, and its gist."""
    rows, gists = zip(*map(_of_sense, senses), strict=True)
    # The last row is all zeros.
    return np.array(sorted(set().union(*rows)) or [-1], np.int32), unit(sum(gists[1:], gists[0]))


def _of_sense(sense: Sense) -> tuple[list[int], Vectors]:
    table, neighbours = shipped()

    def rows(*texts: str) -> list[int]:
        words = content_words(" ".join(text[:_LONGEST_TEXT] for text in texts))
        return table.rows(sorted(set(words) - {fold(sense.lemma)}))

    own = rows(sense.definition, *sense.synonyms, *sense.broader, *sense.topics)
    gist = table.gist(own) + _EXAMPLES_WEIGHT * table.gist(rows(*sense.examples[:_MOST_EXAMPLES]))
    around = neighbours.get(sense)
    return own, gist if around is None else gist + around
