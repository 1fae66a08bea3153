"""What the word would mean beside the page's title and headings alone."""

import numpy as np

from whichsense.language.context import Context
from whichsense.ranking.evidence import Scores
from whichsense.ranking.evidence.encoder import fits
from whichsense.ranking.lookup import Lookup

READS_VECTORS = True


def score(lookup: Lookup) -> Scores:
    scores = np.zeros((len(lookup.candidates), 1))
    if lookup.request.topic.strip():
        # The title comes first and says most, so it goes next to the word.
        headed = Context.around("", lookup.context.word, f" ({lookup.request.topic})")
        bare = Context("", lookup.context.word, "")
        scores[:, 0] = fits(lookup, headed)[:, 1] - fits(lookup, bare)[:, 1]
        # A topic can choose among nouns, but not between a noun and a verb: the sentence does that.
        classes = np.array([candidate.card.pos for candidate in lookup.candidates])
        for pos in set(classes):
            scores[classes == pos] -= scores[classes == pos].mean()
    return scores
