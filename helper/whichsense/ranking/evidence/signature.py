"""How many of the words around are those that pages have around each sense."""

from collections import defaultdict

import numpy as np

from whichsense.language.context import is_content_word
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.senses.learned import WEIGHT_STEP
from whichsense.signatures.stems import stems

# The ranker fits no weight to this evidence, since most words are unlearned when it is trained.
SCALE = 1.0
_HALF_WEIGHT_AT = 10


def score(lookup: Lookup) -> Scores:
    scores = np.zeros(len(lookup.candidates))
    rivals: dict[tuple[str, str], list[int]] = defaultdict(list)
    nearness: dict[str, float] | None = None
    for place, candidate in enumerate(lookup.candidates):
        card = candidate.card
        if card.learned and (signature := card.learned.signature(card.senses)):
            nearness = _nearness(lookup) if nearness is None else nearness
            weight_of = signature.weight_of
            scores[place] = sum(near * weight_of.get(stem, 0) for stem, near in nearness.items())
            rivals[candidate.reading.key, card.pos].append(place)
    if nearness:
        # Words of one passage repeat each other's news, so twice as many are not twice as sure.
        scores *= SCALE * WEIGHT_STEP / np.sqrt(sum(near**2 for near in nearness.values()))
    # A topic can choose among one word's nouns, but not between a noun and a verb, nor against an unlearned word.
    for places in rivals.values():
        scores[places] -= np.logaddexp.reduce(scores[places]) - np.log(len(places))
    return scores


def _nearness(lookup: Lookup) -> dict[str, float]:
    nearness: dict[str, float] = {}
    for side in (reversed(lookup.context.left), lookup.context.right):
        for distance, stem in enumerate(stems([word for word in side if is_content_word(word)])):
            nearness[stem] = max(nearness.get(stem, 0), 1 / (1 + distance / _HALF_WEIGHT_AT))
    return nearness
