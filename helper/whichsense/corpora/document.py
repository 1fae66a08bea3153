"""Running text with tagged words in it, and the split between training and held-out data."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from whichsense.errors import WhichsenseError
from whichsense.language.context import REACH, Context
from whichsense.messages import PartOfSpeech

Part = Literal["train", "dev", "test"]

_POS_OF_KEY: dict[str, PartOfSpeech] = {
    "1": "noun",
    "2": "verb",
    "3": "adjective",
    "4": "adverb",
    "5": "adjective",
}
_TREEBANK_MARKS = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")"}
_NO_SPACE_BEFORE = re.compile(r"[.,;:!?%)\]]+|''|'(s|re|ve|ll|d|m)?|n't|-RRB-", re.IGNORECASE)
_NO_SPACE_AFTER = frozenset(["(", "[", "$", "``", "`", "-LRB-"])


@dataclass(frozen=True, slots=True)
class Mark:
    """A tagged word or phrase. Any of `keys` is a right answer."""

    start: int
    end: int
    keys: tuple[str, ...]
    id: str = ""

    @property
    def lemma(self) -> str:
        """Of the first key, which must be WordNet's."""
        return self.keys[0].partition("%")[0].replace("_", " ")

    @property
    def pos(self) -> PartOfSpeech:
        return _POS_OF_KEY[self.keys[0].partition("%")[2][0]]


@dataclass(slots=True)
class Document:
    """Text as a reader would meet it, with a line break between paragraphs."""

    name: str
    text: str = ""
    marks: list[Mark] = field(default_factory=list)

    def context(self, mark: Mark) -> Context:
        before = self.text[max(0, mark.start - REACH) : mark.start]
        return Context.around(
            before, self.text[mark.start : mark.end], self.text[mark.end : mark.end + REACH]
        )

    def paragraph_context(self, mark: Mark) -> Context:
        """A page gives no context beyond the word's paragraph."""
        context = self.context(mark)
        return Context(context.before.rpartition("\n")[2], context.word, context.after.partition("\n")[0])


@dataclass(frozen=True, slots=True)
class Token:
    """A corpus token. Without a `space` of its own it is spaced as Treebank tokens are."""

    text: str
    keys: tuple[str, ...] = ()
    id: str = ""
    space: str | None = None


def join(name: str, tokens: Iterable[Token]) -> Document:
    """Undo a corpus's tokenisation, so that models see the text that pages have."""
    pieces: list[str] = []
    marks = []
    length = 0
    previous = "("
    for token in tokens:
        tight = previous in _NO_SPACE_AFTER or _NO_SPACE_BEFORE.fullmatch(token.text)
        space = token.space if token.space is not None else "" if tight else " "
        text = _TREEBANK_MARKS.get(token.text, token.text).replace("_", " ")
        start = length + len(space)
        length = start + len(text)
        pieces += (space, text)
        if token.keys:
            marks.append(Mark(start, length, token.keys, token.id))
        previous = token.text
    return Document(name, "".join(pieces), marks)


def part_of(name: str) -> Part:
    """A stable split by name: a tenth to test on, a tenth to tune on, the rest to train on."""
    tenth = zlib.crc32(name.encode()) % 10
    return "test" if tenth == 0 else "dev" if tenth == 1 else "train"


def half_of(name: str) -> Part:
    """For sets too small to test on a tenth."""
    return "test" if zlib.crc32(name.encode()) % 2 == 0 else "train"


def example_part_of(word: str) -> Part:
    """The tenth of words that is kept for tuning, halved. Reversed, a word hashes anew."""
    if part_of(word) != "dev":
        return "train"
    return "test" if half_of(word[::-1]) == "test" else "dev"


def is_held_out(document: str) -> bool:
    """SemCor and MASC are never a test set, so only their tuning tenth stays out of training."""
    return part_of(document) == "dev"


def need(data: Path, name: str) -> Path:
    path = data / name
    if not path.exists():
        raise WhichsenseError("missing_data", f"{path} is missing. docs/evaluation.md says where to get it.")
    return path
