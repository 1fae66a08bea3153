"""What several trainers share."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from whichsense.corpora import masc, semcor
from whichsense.corpora.document import Document, is_held_out
from whichsense.dictionaries.library import Library
from whichsense.dictionaries.store import Dictionary
from whichsense.paths import data_folder
from whichsense.ranking.methods.feature_vectors import PARTS_OF_SPEECH
from whichsense.vectors import Vectors

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


@contextmanager
def open_wordnet() -> Iterator[Dictionary]:
    with closing(Library(data_folder())) as library:
        yield library.built_in()


def tagged_texts(data: Path) -> list[Document]:
    """SemCor's and MASC's, less those held out."""
    return [each for each in (*semcor.read(data), *masc.read(data)) if not is_held_out(each.name)]


def is_fully_tagged(document: Document) -> bool:
    """A text with only its verbs tagged would teach that verbs are likely everywhere."""
    return len({mark.pos for mark in document.marks}) == len(PARTS_OF_SPEECH)


def main_axes(vectors: Vectors, width: int) -> Vectors:
    """The directions that keep most of the vectors' length, one to a column."""
    axes: Vectors = np.linalg.eigh(vectors.T @ vectors)[1][:, -width:].astype(np.float32)
    return axes
