"""Lesk's method: the words that a sense's entry shares with the context, and with the context's entries."""

from math import log1p

import numpy as np

from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.ranking.methods.vocabulary import vocabulary_of

_REACH = 15
# Whole entries match so easily that only the nearest words' are of use.
_ENTRY_REACH = 3


def score(lookup: Lookup) -> Scores:
    """How many of a card's words are in the context, and what share are in its neighbours' entries."""
    vocabulary = vocabulary_of(lookup)
    context = vocabulary.neighbours(lookup.context, _REACH)
    entries = [
        vocabulary.feature_counts(word) for word in vocabulary.neighbours(lookup.context, _ENTRY_REACH)
    ]
    rows = []
    for candidate in lookup.candidates:
        words = set().union(*map(vocabulary.feature_set, candidate.card.senses)) - {candidate.reading.key}
        in_entries = set().union(*(entry.keys() & words for entry in entries))
        rows.append((log1p(len(words & context)), len(in_entries) / (len(words) + 1)))
    return np.array(rows)
