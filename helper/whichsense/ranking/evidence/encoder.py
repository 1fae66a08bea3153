"""How near the word in its sentence lies to each definition."""

import numpy as np

from whichsense.ranking.encoder_input import SCALE
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup

READS_VECTORS = True


def score(lookup: Lookup) -> Scores:
    """The best and the mean fit of each card's definitions: several wordings steady each other."""
    if lookup.use is None:
        return np.zeros((len(lookup.candidates), 2))
    cards = [candidate.card for candidate in lookup.candidates]
    each = SCALE * (np.concatenate([card.vectors for card in cards]) @ lookup.use)
    sizes = np.array([len(card.senses) for card in cards])
    starts = sizes.cumsum() - sizes
    return np.stack([np.maximum.reduceat(each, starts), np.add.reduceat(each, starts) / sizes], axis=1)
