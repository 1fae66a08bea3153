"""Why the senses on each card were joined."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from msgspec import Struct

from whichsense.messages import Source
from whichsense.reply import source
from whichsense.senses.card import Card
from whichsense.senses.merge import find_links
from whichsense.signatures.lesson import Lesson


class Link(Struct, frozen=True):
    """Two of a card's sources, by their places from 0."""

    one: int
    other: int
    chance: float
    triangulated: bool
    pages: str
    """`confirmed` or `added`, where pages had a say."""


class Explained(Struct, frozen=True):
    lemma: str
    pos: str
    definition: str
    sources: tuple[Source, ...]
    links: tuple[Link, ...]
    signature: tuple[str, ...]
    rare: bool


def explain(cards: Sequence[Card], lesson: Lesson | None) -> Iterator[Explained]:
    """`cards` are all those of one headword, since a link's chance depends on its rivals."""
    if not cards:
        return
    learned = lesson.learned if lesson else None
    senses = [sense for card in cards for sense in card.senses]
    found = find_links(senses, np.concatenate([card.vectors for card in cards]), learned)
    effects = (
        {frozenset([each.one, each.other]): each.effect for each in lesson.account.changes} if lesson else {}
    )
    start = 0
    for card in cards:
        ids = [(sense.dictionary, sense.id) for sense in card.senses]
        links = (
            Link(
                one,
                other,
                round(float(found.chances[start + one, start + other]), 3),
                bool(found.triangulated[start + one, start + other]),
                effects.get(frozenset([ids[one], ids[other]]), ""),
            )
            for one, other in combinations(range(len(ids)), 2)
        )
        yield Explained(
            card.lead.lemma,
            card.pos,
            card.lead.definition,
            tuple(map(source, card.senses)),
            tuple(links),
            learned.related(card.senses) if learned else (),
            learned.is_rare(card.senses) if learned else False,
        )
        start += len(ids)
