"""All that is needed to learn one word, settled before any search, so that any machine can take it up."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from whichsense.dictionaries.entry import Sense
from whichsense.errors import WhichsenseError
from whichsense.senses.card import Card
from whichsense.signatures import queries
from whichsense.signatures.queries import Search
from whichsense.signatures.seeds import Seeds, seeds_of
from whichsense.signatures.tagging import Tagger
from whichsense.vectors import Vectors

OURS = "ours"
METHODS = (OURS, "1", "2", "3")
# Pairs grow with the square. The longest real entries have about half as many.
_MOST_SENSES = 600
# Faults of one word, which no retry mends. Any other would strike the next word too.
UNLEARNABLE = ("too_few_dictionaries", "too_many_senses")


@dataclass(frozen=True)
class Plan:
    key: str
    method: str
    senses: list[Sense]
    vectors: Vectors
    groups: list[list[int]]
    """The senses of each card, as the definitions alone merge them."""
    seeds: list[Seeds]
    """For each sense."""
    searches: list[Search]


def make_plan(
    key: str, cards: Sequence[Card], tagger: Tagger, method: str, seed: int, is_remote: bool
) -> Plan:
    senses = [sense for card in cards for sense in card.senses]
    if len(senses) > _MOST_SENSES:
        raise WhichsenseError(
            "too_many_senses", f"{key!r} has over {_MOST_SENSES} senses, too many to learn."
        )
    ends = accumulate(len(card.senses) for card in cards)
    groups = [list(range(end - len(card.senses), end)) for card, end in zip(cards, ends, strict=True)]
    weights = [tagger.weights(sense) for sense in senses]
    seeds = [seeds_of(key, sense, own) for sense, own in zip(senses, weights, strict=True)]
    if method == "3" and len({sense.dictionary for sense in senses}) < 3:
        message = f"Method 3 needs {key!r} in three dictionaries. Add another, or leave out --method."
        raise WhichsenseError("too_few_dictionaries", message)
    if method == OURS:
        searches = queries.for_cards(key, senses, groups, seeds, is_remote)
    else:
        searches = queries.for_senses(key, senses, weights, seed)
    return Plan(
        key, method, senses, np.concatenate([card.vectors for card in cards]), groups, seeds, searches
    )
