"""How common each sense is: its count in tagged text, or its place in the dictionary where there is none."""

from math import log, log1p

import numpy as np

from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup

# Below this many, a count is mostly the chance of what one corpus was about.
_FEW_USES = 8


def score(lookup: Lookup) -> Scores:
    cards = [candidate.card for candidate in lookup.candidates]
    counts = [sum(sense.count or 0 for sense in card.senses) for card in cards]
    # Order says little that counts do not, so it has one weight beside them and another alone.
    is_counted = any(counts)
    rows = []
    for card, count in zip(cards, counts, strict=True):
        order = -log(min(card.places))
        rows.append((log1p(count / _FEW_USES), order if is_counted else 0.0, 0.0 if is_counted else order))
    table = np.array(rows)
    # With few words around, the other evidence is mostly noise, and frequency counts again.
    return np.hstack([table, table[:, :2] / (1 + len(lookup.context.nearby))])
