"""Word pairs, with similar words found by their total divergence to the average."""

import numpy as np

from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.ranking.methods.word_pairs import Measure, score_by

BETA = 2.0

MEASURE = Measure(
    term=lambda own, other, _: own * np.log(own / (own + other)) + other * np.log(other / (own + other)),
    weight=lambda sums, _: 10 ** (-BETA * (2 * np.log(2) + sums)),
)


def score(lookup: Lookup) -> Scores:
    return score_by(MEASURE, lookup)
