"""Word pairs, with similar words found by the probability that one could replace the other."""

from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.ranking.methods.word_pairs import Measure, score_by

MEASURE = Measure(
    term=lambda own, other, chance: own * other / chance, weight=lambda sums, frequency: sums * frequency
)


def score(lookup: Lookup) -> Scores:
    return score_by(MEASURE, lookup)
