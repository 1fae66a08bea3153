"""How far a sense's thesaurus category coincides with those of the words around it."""

from math import log1p

import numpy as np

from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.ranking.methods.vocabulary import fellows, vocabulary_of

_REACH = 15


def score(lookup: Lookup) -> Scores:
    """Dice's coefficient summed over the context. Synonyms and broader terms stand in for Roget's."""
    vocabulary = vocabulary_of(lookup)
    # Sorted, so that the sum is the same in every process.
    around = [vocabulary.category(word) for word in sorted(vocabulary.neighbours(lookup.context, _REACH))]
    rows = []
    for candidate in lookup.candidates:
        own = frozenset().union(*map(fellows, candidate.card.senses)) - {candidate.reading.key}
        rows.append([log1p(sum(2 * len(own & other) / (len(own) + len(other)) for other in around))])
    return np.array(rows)
