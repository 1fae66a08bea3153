"""Whether a sense's overlaps with the words around it follow the pattern of valid senses."""

from functools import cache

import numpy as np

from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.ranking.methods import model_file
from whichsense.ranking.methods.feature_vectors import CAPS, FILE, FORMAT, View, feature_vectors, log_ratios
from whichsense.ranking.methods.vocabulary import vocabulary_of


@cache
def _model() -> model_file.Arrays:
    return model_file.load(FILE, FORMAT)


def score(lookup: Lookup) -> Scores:
    """The verdicts of the weighted and the unweighted classifier, averaged over a card's senses."""
    model = _model()
    reach = int(model["reach"])
    cards = [candidate.card for candidate in lookup.candidates]
    senses = [sense for card in cards for sense in card.senses]
    vectors = feature_vectors(senses, lookup.context, vocabulary_of(lookup), reach)
    if not vectors[:, 1:].any():
        return np.zeros((len(cards), len(CAPS)))
    ratios = [log_ratios(model[name], View(-reach, reach, cap).of(vectors)) for name, cap in CAPS.items()]
    sizes = np.array([len(card.senses) for card in cards])
    means: Scores = np.add.reduceat(np.column_stack(ratios), sizes.cumsum() - sizes) / sizes[:, None]
    return means
