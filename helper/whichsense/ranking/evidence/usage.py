"""Labels that say a sense is seldom meant: obsolete, rare, offensive, slang."""

import numpy as np

from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.senses import register

_KINDS = (register.OUT_OF_USE, register.UNCOMMON, register.OFFENSIVE, register.CASUAL)


def score(lookup: Lookup) -> Scores:
    """The share of a card's senses that carry each kind of label."""
    return np.array(
        [
            [sum(register.has(sense, kind) for sense in senses) / len(senses) for kind in _KINDS]
            for senses in (candidate.card.senses for candidate in lookup.candidates)
        ]
    )
