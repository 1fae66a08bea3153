"""The record of one lookup, which every kind of evidence reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from whichsense.dictionaries.store import Dictionary
from whichsense.language.context import Context, is_word
from whichsense.language.lexicon import Lexicon
from whichsense.language.readings import Reading
from whichsense.messages import LookupRequest
from whichsense.ranking.encoder import shipped_encoder
from whichsense.saved.corrections import Correction
from whichsense.senses.card import Card
from whichsense.vectors import Vectors


@dataclass(frozen=True, slots=True)
class Candidate:
    """A card, and the reading of the text that led to it."""

    card: Card
    reading: Reading


@dataclass(frozen=True)
class Lookup:
    """A word in its context, with the meanings that compete for it."""

    request: LookupRequest
    context: Context
    candidates: Sequence[Candidate]
    dictionaries: Mapping[str, Dictionary]
    lexicon: Lexicon
    preferred: frozenset[str]
    home: Path
    corrections: Sequence[Correction] = ()
    """The meanings that the reader has picked on this site, newest first."""
    scores: dict[str, NDArray[np.float64]] = field(default_factory=dict)
    """What each kind of evidence has said so far."""
    _use: list[Vectors | None] = field(default_factory=list)

    # Before Python 3.12, `cached_property` would make all threads take turns at the encoder.
    @property
    def use(self) -> Vectors | None:
        """The encoder's vector for the word here. It has only met words in company, so one alone has none."""
        if not self._use:
            has_company = any(map(is_word, [*self.context.left, *self.context.right]))
            self._use.append(shipped_encoder().contexts([self.context])[0] if has_company else None)
        return self._use[0]
