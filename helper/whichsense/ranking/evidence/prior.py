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
    rows = []
    for card, count in zip(cards, counts, strict=True):
        # A dictionary with counts puts its commonest sense first; others often go by age.
        places = [
            place for place, sense in zip(card.places, card.senses, strict=True) if sense.count is not None
        ]
        order = -log(min(places or card.places))
        is_by_use = bool(places) and any(counts)
        rows.append((log1p(count / _FEW_USES), order if is_by_use else 0.0, 0.0 if is_by_use else order))
    table = np.array(rows)
    # With few words around, the other evidence is mostly noise, and frequency counts again.
    when_short = table[:, :2] / (1 + len(lookup.context.nearby))
    # A noun's counts depend on the corpus's subjects, far more than a verb's do.
    for_nouns = table[:, :2] * [[card.pos == "noun"] for card in cards]
    return np.hstack([table, when_short, for_nouns])
