"""A meaning as the ranker sees it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whichsense.dictionaries.entry import Sense
from whichsense.senses.learned import Learned

Vectors = NDArray[np.float32]


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """Senses that mean the same, the clearest first."""

    senses: tuple[Sense, ...]
    places: tuple[int, ...]
    """For each sense, its number from 1 among its dictionary's senses of that part of speech."""
    vectors: Vectors
    """The encoder's unit vector for each sense, one to a row."""
    learned: Learned | None = None
    """What pages have taught about its headword."""

    @property
    def lead(self) -> Sense:
        return self.senses[0]

    @property
    def pos(self) -> str:
        return next((sense.pos for sense in self.senses if sense.pos), "")
