"""Whether the passage is about the same things as the definition. It reads further than the encoder."""

from collections.abc import Mapping

from whichsense.language.text import fold
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.ranking.methods.word_vectors import nearness

# Brings cosines to about the size of log odds.
_SCALE = (5.0, 1.0)


def score(lookup: Lookup) -> Scores:
    return against(lookup, lookup.context.nearby)


def against(lookup: Lookup, words: Mapping[str, float]) -> Scores:
    # The word itself would speak for its commonest meaning, whichever is meant.
    own = {fold(lookup.context.word), *(each.reading.key for each in lookup.candidates)}
    others = {word: weight for word, weight in words.items() if word not in own}
    return nearness([each.card for each in lookup.candidates], others) * _SCALE
