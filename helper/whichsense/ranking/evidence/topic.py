"""What the word would mean beside the page's title and headings alone."""

from functools import lru_cache

import numpy as np

from whichsense.language.context import Context
from whichsense.ranking.encoder import shipped_encoder
from whichsense.ranking.evidence import Scores
from whichsense.ranking.evidence.encoder import fits
from whichsense.ranking.lookup import Lookup
from whichsense.senses.card import Vectors

READS_VECTORS = True


@lru_cache(maxsize=1_000)
def _alone(word: str) -> Vectors:
    vector: Vectors = shipped_encoder().contexts([Context("", word, "")])[0]
    return vector


def score(lookup: Lookup) -> Scores:
    scores = np.zeros((len(lookup.candidates), 1))
    if lookup.request.topic.strip():
        # The title comes first and says most, so it goes next to the word.
        headed = Context.around("", lookup.context.word, f" ({lookup.request.topic})")
        shift = shipped_encoder().contexts([headed])[0] - _alone(lookup.context.word)
        scores[:, 0] = fits(lookup, shift)[:, 1]
        # A topic can choose among nouns, but not between a noun and a verb: the sentence does that.
        classes = np.array([candidate.card.pos for candidate in lookup.candidates])
        for pos in set(classes):
            scores[classes == pos] -= scores[classes == pos].mean()
    return scores
