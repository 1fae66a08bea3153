"""Lemma-independent feature vectors, and the Naive Bayes tables that judge them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from whichsense.dictionaries.entry import Sense
from whichsense.language.context import Context
from whichsense.messages import PartOfSpeech
from whichsense.paths import MODELS
from whichsense.ranking.methods.vocabulary import Vocabulary

FILE = MODELS / "overlap.npz"
FORMAT = 1
WIDEST = 20
CAPS = {"weighted": 8, "unweighted": 1}
PARTS_OF_SPEECH = get_args(PartOfSpeech)

Vectors = NDArray[np.uint8]


def feature_vectors(
    senses: Sequence[Sense], context: Context, vocabulary: Vocabulary, reach: int = WIDEST
) -> Vectors:
    """A row for each sense: its part of speech, then its feature score at each place from -20 to 20.

    A score is the overlap of the sense's feature set with that of every sense of the word in that place.
    Places beyond `reach` or the text's ends score 0.
    """
    left, right = vocabulary.window(context, reach)
    columns = [*range(WIDEST, WIDEST - len(left), -1), *range(WIDEST + 1, WIDEST + 1 + len(right))]
    neighbours = [vocabulary.feature_counts(word) for word in (*left, *right)]
    rows = np.zeros((len(senses), 1 + 2 * WIDEST), np.uint8)
    for row, sense in zip(rows, senses, strict=True):
        features = vocabulary.feature_set(sense)
        row[0] = (*PARTS_OF_SPEECH, sense.pos).index(sense.pos)
        for column, counts in zip(columns, neighbours, strict=True):
            if shared := counts.keys() & features:
                row[column] = min(CAPS["weighted"], sum(counts[word] for word in shared))
    return rows


@dataclass(frozen=True)
class View:
    """The places from `first` to `last` of a feature vector, with scores capped."""

    first: int
    last: int
    cap: int

    def of(self, vectors: Vectors) -> Vectors:
        columns = [WIDEST + place + (place < 0) for place in range(self.first, self.last + 1) if place]
        return np.column_stack([vectors[:, 0], np.minimum(vectors[:, columns], self.cap)])


def log_ratios(table: NDArray[np.float64], viewed: Vectors) -> NDArray[np.float64]:
    """Naive Bayes: `table[column, value]` is the log of P(value | valid) over P(value | invalid)."""
    ratios: NDArray[np.float64] = table[np.arange(len(table)), viewed].sum(axis=1)
    return ratios
