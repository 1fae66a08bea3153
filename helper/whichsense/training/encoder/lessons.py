"""Everything that the networks learn from, as token ids in one file."""

import lzma
from dataclasses import dataclass, fields
from enum import IntEnum
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

FORMAT = 2
WORDNET, WIKTIONARY = 0, 1


class Source(IntEnum):
    TAGGED_TEXT = 0
    EXAMPLE = 1
    """Chosen to show a sense, whether rare or common."""
    UNTAGGED_TEXT = 2
    DEV_SEMEVAL = 3
    DEV_SEMCOR = 4
    DEV_WORDNET_EXAMPLES = 5
    DEV_WIKTIONARY_EXAMPLES = 6


@dataclass(frozen=True)
class Lessons:
    """A lesson is a word in a window of text, with the senses that compete for it."""

    text: Array
    """All passages, end to end."""
    start_steps: Array
    """By lesson: how far its word starts after the one before, which packs far better than a position."""
    widths: Array
    """By lesson: tokens before the word, in it and after it."""
    source: Array
    choice: Array
    """By lesson: which list of competing senses it has."""
    answers: Array
    """Pairs of a lesson and a right sense."""
    choice_sizes: Array
    choice_senses: Array
    """The lists, end to end. In each, the dictionary that has the answer comes first."""
    choice_word: Array
    """By list: the headword that it mostly belongs to. Lessons on one headword share a batch."""
    definitions: Array
    """By sense: its padded description."""
    dictionary: Array
    """By sense: `WORDNET` or `WIKTIONARY`."""
    unknown_pos: Array
    """The token that stands for a missing part of speech."""

    def choice_starts(self) -> Array:
        """By list: where it begins in `choice_senses`."""
        return self.choice_sizes.cumsum() - self.choice_sizes

    def save(self, path: Path) -> None:
        packed = BytesIO()
        np.savez(packed, **{field.name: getattr(self, field.name) for field in fields(self)})
        partial = path.with_suffix(".partial")
        partial.write_bytes(lzma.compress(packed.getvalue(), preset=1))
        partial.replace(path)

    @classmethod
    def load(cls, path: Path) -> Lessons:
        return cls(**np.load(BytesIO(lzma.decompress(path.read_bytes()))))
