"""The dictionaries that the reader prefers, everywhere or on this site."""

import numpy as np

from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup

# A choice, so no corpus can fit it. It outweighs a prior, but not a sentence that plainly disagrees.
_LOG_ODDS = 6.5


def score(lookup: Lookup) -> Scores:
    return np.array(
        [
            [_LOG_ODDS * any(sense.dictionary in lookup.preferred for sense in candidate.card.senses)]
            for candidate in lookup.candidates
        ]
    )
