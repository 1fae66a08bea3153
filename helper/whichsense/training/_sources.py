"""What the classic methods learn from: tagged texts, and the dictionary whose senses they name."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from whichsense.corpora.document import Document
from whichsense.dictionaries.library import Library
from whichsense.dictionaries.store import Dictionary
from whichsense.paths import data_folder
from whichsense.ranking.methods.feature_vectors import PARTS_OF_SPEECH


@contextmanager
def open_wordnet() -> Iterator[Dictionary]:
    with closing(Library(data_folder())) as library:
        yield library.built_in()


def is_fully_tagged(document: Document) -> bool:
    """A text with only its verbs tagged would teach that verbs are likely everywhere."""
    return len({mark.pos for mark in document.marks}) == len(PARTS_OF_SPEECH)
