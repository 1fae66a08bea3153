"""How many of the words around are those that pages have around each sense."""

from collections import defaultdict

import numpy as np

from whichsense.language.stems import stems
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.senses.learned import WEIGHT_STEP, Learned

# The ranker fits no weight to this evidence, since most words are unlearned when it is trained.
SCALE = 0.25


def score(lookup: Lookup) -> Scores:
    return at_scale(lookup, SCALE)


def at_scale(lookup: Lookup, scale: float) -> Scores:
    scores = np.zeros(len(lookup.candidates))
    # A topic can choose among one word's nouns, but not between a noun and a verb, nor against another word.
    rivals: dict[tuple[str, str], dict[int, bytes]] = defaultdict(dict)
    lessons: dict[str, Learned] = {}
    for place, candidate in enumerate(lookup.candidates):
        card, key = candidate.card, candidate.reading.key
        if card.learned and (signature := card.learned.signature(card.senses)) and signature.weights:
            lessons[key] = card.learned
            rivals[key, card.pos][place] = signature.weights
    nearness = _nearness(lookup) if rivals else {}
    if not nearness:
        return scores
    # Words of one passage repeat each other's news, so twice as many are not twice as sure.
    scale *= WEIGHT_STEP / np.linalg.norm(list(nearness.values()))
    for (key, _), weights in rivals.items():
        known = {at: near for stem, near in nearness.items() if (at := lessons[key].place(stem)) is not None}
        table = np.frombuffer(b"".join(weights.values()), np.uint8).reshape(len(weights), -1)
        fits = scale * (table[:, list(known)] @ np.array(list(known.values())))
        scores[list(weights)] = fits - np.logaddexp.reduce(fits) + np.log(len(fits))
    return scores


def _nearness(lookup: Lookup) -> dict[str, float]:
    nearness: dict[str, float] = {}
    words = lookup.context.nearby
    for stem, weight in zip(stems(list(words)), words.values(), strict=True):
        nearness[stem] = max(nearness.get(stem, 0), weight)
    return nearness
