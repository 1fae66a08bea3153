"""A meaning as the ranker sees it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from whichsense.dictionaries.entry import Sense
from whichsense.senses.learned import Learned
from whichsense.vectors import Vectors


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
    notes: dict[Callable[..., Any], Any] = field(default_factory=dict)

    def noted[Note](self, work: Callable[..., Note], *tools: object) -> Note:
        """`work(senses, *tools)`, done once for as long as the card stays in memory."""
        if work not in self.notes:
            self.notes[work] = work(self.senses, *tools)
        note: Note = self.notes[work]
        return note

    @property
    def lead(self) -> Sense:
        return self.senses[0]

    @property
    def pos(self) -> str:
        return next((sense.pos for sense in self.senses if sense.pos), "")
