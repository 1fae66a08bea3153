"""A meaning as the ranker sees it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whichsense.dictionaries.entry import Sense

Vectors = NDArray[np.float32]


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """Senses that mean the same, the clearest first."""

    senses: tuple[Sense, ...]
    shares: tuple[float, ...]
    """For each sense, its estimated share of the headword's uses, by its own dictionary."""
    vectors: Vectors
    """The encoder's unit vector for each sense, one to a row."""

    @property
    def lead(self) -> Sense:
        return self.senses[0]
