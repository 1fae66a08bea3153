"""The result of learning one headword."""

from typing import Literal

from msgspec import Struct

from whichsense.senses.learned import Learned, SenseId


class Arc(Struct, frozen=True, array_like=True):
    """From a sense to the one most like it in another dictionary."""

    start: SenseId
    end: SenseId
    closes_triangle: bool


class Change(Struct, frozen=True, array_like=True):
    """What the pages did to a merge that the definitions made, or did not make."""

    one: SenseId
    other: SenseId
    effect: Literal["confirmed", "added", "undone"]


class Account(Struct, frozen=True):
    """How a word was learned. It is for showing, and no lookup reads it."""

    method: str
    source: str
    queries: int
    pages: int
    arcs: tuple[Arc, ...] = ()
    changes: tuple[Change, ...] = ()


class Lesson(Struct, frozen=True):
    key: str
    learned: Learned
    account: Account
