"""The record of one lookup, which every kind of evidence reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from whichsense.dictionaries.store import Dictionary
from whichsense.language.context import Context
from whichsense.language.readings import Reading
from whichsense.messages import LookupRequest
from whichsense.saved.corrections import Correction
from whichsense.senses.card import Card


@dataclass(frozen=True, slots=True)
class Candidate:
    """A card, and the reading of the text that led to it."""

    card: Card
    reading: Reading


@dataclass(frozen=True, slots=True)
class Lookup:
    """A word in its context, with the meanings that compete for it."""

    request: LookupRequest
    context: Context
    candidates: Sequence[Candidate]
    dictionaries: Mapping[str, Dictionary]
    preferred: frozenset[str]
    home: Path
    corrections: Sequence[Correction] = ()
    """The meanings that the reader has picked on this site, newest first."""
    scores: dict[str, NDArray[np.float64]] = field(default_factory=dict)
    """What each kind of evidence has said so far."""
