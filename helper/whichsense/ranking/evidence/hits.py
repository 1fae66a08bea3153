"""Mihalcea and Moldovan's method: how many pages have the word's partner in the sentence with each sense's
synonyms. It searches while the caller waits, so only a ranker that names it uses it."""

import numpy as np

from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup

SEARCHES = True


def score(lookup: Lookup) -> Scores:
    if lookup.request.private:
        return np.zeros(len(lookup.candidates))
    # Slow to load, and this module is imported whenever evidence is listed.
    from whichsense.jobs.hit_counts import count_hits

    scores: Scores = np.log1p(count_hits(lookup))
    return scores
