"""Word pairs, with similar words found by the L1 distance between their partners."""

import numpy as np

from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.ranking.methods.word_pairs import Measure, score_by

BETA = 5.0

# The weight is (2 - L1) ** BETA, and 2 - L1 is twice the probability that the two words have in common.
MEASURE = Measure(term=lambda own, other, _: 2 * np.minimum(own, other), weight=lambda sums, _: sums**BETA)


def score(lookup: Lookup) -> Scores:
    return score_by(MEASURE, lookup)
