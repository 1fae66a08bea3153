"""Placeholder until the link model is fitted."""

from collections.abc import Sequence

from whichsense.dictionaries.entry import Sense
from whichsense.senses.card import Vectors


def fingerprint() -> str:
    return "0"


def merge(senses: Sequence[Sense], vectors: Vectors, kinds: dict[str, str]) -> list[list[int]]:
    return [[index] for index in range(len(senses))]
