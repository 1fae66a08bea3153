"""What pages have taught about a headword. It names senses by id, so it outlives dictionaries and models."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from whichsense.dictionaries.entry import Sense

# A dictionary's name, and a sense's id in it.
SenseId = tuple[str, str]

WEIGHT_STEP = 1 / 32
_MOST_RELATED = 8


class Signature(Struct, frozen=True):
    """The words found around one meaning."""

    senses: tuple[SenseId, ...]
    pages: Annotated[int, Meta(ge=0)]
    related: tuple[str, ...] = ()
    """The most telling words, as people write them."""
    weights: bytes = b""
    """For each of its headword's stems, a log-likelihood ratio in steps of `WEIGHT_STEP`. Or empty."""
    rare: bool = False


class Verdict(Struct, frozen=True, array_like=True):
    """What pages say of two senses meaning the same, as a change in its log odds."""

    one: SenseId
    other: SenseId
    shift: Annotated[float, Meta(ge=-20, le=20)]


class Learned(Struct, frozen=True, dict=True):
    """`stamp` changes with the verdicts, and with nothing else."""

    stamp: str
    signatures: tuple[Signature, ...]
    verdicts: tuple[Verdict, ...] = ()
    stems: str = ""
    """Those that the signatures weigh, sorted and joined by spaces."""

    def __post_init__(self) -> None:
        count = self.stems.count(" ") + 1 if self.stems else 0
        if any(len(signature.weights) not in (0, count) for signature in self.signatures):
            raise ValueError("a signature needs one weight for each stem")

    @cached_property
    def _stems(self) -> list[str]:
        return self.stems.split(" ")

    def place(self, stem: str) -> int | None:
        """Where a stem's weight lies in each signature."""
        place = bisect_left(self._stems, stem)
        return place if self._stems[place : place + 1] == [stem] else None

    @cached_property
    def _by_sense(self) -> dict[SenseId, Signature]:
        return {sense: signature for signature in self.signatures for sense in signature.senses}

    def knows(self, sense: Sense) -> bool:
        return (sense.dictionary, sense.id) in self._by_sense

    def signature(self, senses: Sequence[Sense]) -> Signature | None:
        """The best-attested signature of senses that share a card, which they may not have done then."""
        found = (self._by_sense.get((sense.dictionary, sense.id)) for sense in senses)
        return max(filter(None, found), key=lambda signature: signature.pages, default=None)

    def related(self, senses: Sequence[Sense]) -> tuple[str, ...]:
        signature = self.signature(senses)
        return signature.related[:_MOST_RELATED] if signature else ()

    def is_rare(self, senses: Sequence[Sense]) -> bool:
        signature = self.signature(senses)
        return signature is not None and signature.rare

    def shifts(self, senses: Sequence[Sense]) -> NDArray[np.float64]:
        """The verdicts as a symmetric table of pairs."""
        places = {(sense.dictionary, sense.id): place for place, sense in enumerate(senses)}
        table = np.zeros((len(senses), len(senses)))
        for verdict in self.verdicts:
            if verdict.one in places and verdict.other in places:
                one, other = places[verdict.one], places[verdict.other]
                table[one, other] = table[other, one] = verdict.shift
        return table

    def adjust(self, senses: Sequence[Sense], chances: NDArray[np.float64]) -> NDArray[np.float64]:
        """The chances of links once the pages have had their say. A forbidden link stays at zero."""
        raised = chances * np.exp(self.shifts(senses))
        adjusted: NDArray[np.float64] = raised / (raised + 1 - chances)
        return adjusted
