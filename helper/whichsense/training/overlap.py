"""Fitting the Naive Bayes classifier of valid and invalid senses on SemCor."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.naive_bayes import CategoricalNB
from tqdm import tqdm

from whichsense.corpora import semcor
from whichsense.corpora.document import Document, is_held_out
from whichsense.dictionaries.store import Dictionary
from whichsense.language.text import fold
from whichsense.ranking.methods import model_file
from whichsense.ranking.methods.feature_vectors import (
    CAPS,
    FILE,
    FORMAT,
    PARTS_OF_SPEECH,
    WIDEST,
    Vectors,
    View,
    feature_vectors,
)
from whichsense.ranking.methods.vocabulary import Vocabulary
from whichsense.training._sources import is_fully_tagged, open_wordnet

REACH = 5
# The classifier has a few hundred parameters, which this many uses a document settle.
_USES_A_DOCUMENT = 150


class Examples(NamedTuple):
    """Feature vectors of senses in context, and whether each sense was the one meant."""

    vectors: Vectors
    valid: NDArray[np.bool_]


def train(data: Path) -> None:
    chance = random.Random(0)
    documents = [
        replace(document, marks=chance.sample(document.marks, min(len(document.marks), _USES_A_DOCUMENT)))
        for document in semcor.read(data)
        if is_fully_tagged(document) and not is_held_out(document.name)
    ]
    with open_wordnet() as wordnet:
        vocabulary = Vocabulary((wordnet,))
        uses = [
            use
            for document in tqdm(documents, unit="document", disable=None)
            for use in tagged_uses(document, wordnet, vocabulary, REACH)
        ]
    sample = balance(pool(uses), np.random.default_rng(0))
    tables = {name: export(fit(sample, View(-REACH, REACH, cap))) for name, cap in CAPS.items()}
    model_file.save(FILE, FORMAT, {"reach": np.array(REACH), **tables})


def tagged_uses(
    document: Document, wordnet: Dictionary, vocabulary: Vocabulary, reach: int = WIDEST
) -> Iterator[Examples]:
    """For each tagged word, every sense of its lemma and part of speech."""
    for mark in document.marks:
        senses = [sense for sense in wordnet.senses(fold(mark.lemma)) if sense.pos == mark.pos]
        valid = np.array([sense.id in mark.keys for sense in senses], bool)
        if valid.any():
            yield Examples(feature_vectors(senses, document.context(mark), vocabulary, reach), valid)


def pool(parts: Sequence[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def balance(examples: Examples, chance: np.random.Generator) -> Examples:
    """As many invalid senses as valid ones, drawn at random."""
    classes = np.flatnonzero(examples.valid), np.flatnonzero(~examples.valid)
    size = min(map(len, classes))
    kept = np.concatenate([chance.choice(rows, size, replace=False) for rows in classes])
    return Examples(examples.vectors[kept], examples.valid[kept])


def classifier(view: View) -> Any:
    """Told of every value, since a small sample may lack some."""
    places = view.of(np.zeros((0, 1 + 2 * WIDEST), np.uint8)).shape[1] - 1
    return CategoricalNB(min_categories=[len(PARTS_OF_SPEECH)] + [view.cap + 1] * places)


def fit(examples: Examples, view: View) -> Any:
    return classifier(view).fit(view.of(examples.vectors), examples.valid)


def export(fitted: Any) -> NDArray[np.float64]:
    """The table that `log_ratios` reads. A word class that SemCor lacks finds a 0 in it."""
    table = np.zeros((len(fitted.feature_log_prob_), max(CAPS.values()) + 1))
    for row, (invalid, valid) in zip(table, fitted.feature_log_prob_, strict=True):
        row[: len(valid)] = valid - invalid
    return table
