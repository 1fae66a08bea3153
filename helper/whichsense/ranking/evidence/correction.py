"""The meaning that the reader last picked for this word on this site."""

import dataclasses
from collections.abc import Callable

import numpy as np

from whichsense.errors import WhichsenseError
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.saved.corrections import Correction

# A choice, so no corpus can fit it. The least outweighs a common sense's prior, and the margin puts the
# pick clearly ahead in the sentence where it was made.
_LEAST_LOG_ODDS = 3.0
_MARGIN = 1.5


def score(lookup: Lookup) -> Scores:
    scores = np.zeros((len(lookup.candidates), 1))
    for index, correction in favoured(lookup).items():
        scores[index] = correction.log_odds
    return scores


def favoured(lookup: Lookup) -> dict[int, Correction]:
    """The newest correction that concerns this word, by the index of each candidate that it names."""
    if not lookup.corrections:
        return {}
    places = _places(lookup)
    for correction in lookup.corrections:
        if named := correction.senses & places.keys():
            return {places[sense]: correction for sense in named}
    return {}


def log_odds_to_lead(
    senses: frozenset[tuple[str, str]], lookup: Lookup, rank: Callable[[Lookup], Scores]
) -> float:
    """What a correction must add for the meaning with these senses to come first in this sentence."""
    places = _places(lookup)
    picked = [places[sense] for sense in senses & places.keys()]
    if not picked:
        raise WhichsenseError("not_found", "The word no longer has that meaning. Look it up again.")
    probabilities = rank(dataclasses.replace(lookup, corrections=(), scores={}))
    log_odds = np.log(np.maximum(probabilities, np.finfo(float).tiny))
    return max(_LEAST_LOG_ODDS, float(log_odds.max() - log_odds[picked].max()) + _MARGIN)


def _places(lookup: Lookup) -> dict[tuple[str, str], int]:
    return {
        (sense.dictionary, sense.id): index
        for index, candidate in enumerate(lookup.candidates)
        for sense in candidate.card.senses
    }
