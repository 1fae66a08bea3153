"""Whether the page's title and headings are about the same things as the definition."""

import numpy as np

from whichsense.language.context import content_words
from whichsense.ranking.evidence import Scores, gist
from whichsense.ranking.lookup import Lookup

_MOST_WORDS = 40


def score(lookup: Lookup) -> Scores:
    scores = gist.against(lookup, dict.fromkeys(content_words(lookup.request.topic)[:_MOST_WORDS], 1.0))
    # A topic can choose among nouns, but not between a noun and a verb: the sentence does that.
    classes = np.array([candidate.card.pos for candidate in lookup.candidates])
    for pos in set(classes):
        scores[classes == pos] -= scores[classes == pos].mean(axis=0)
    return scores
