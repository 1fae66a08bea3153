"""How near the word in its sentence lies to each definition."""

import numpy as np

from whichsense.ranking.encoder import shipped_encoder
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup

READS_VECTORS = True
# The scale that the encoder was trained with, at which a cosine is a log-likelihood ratio.
SCALE = 20.0


def score(lookup: Lookup) -> Scores:
    """The best and the mean fit of a card's definitions: several wordings steady each other."""
    cards = [candidate.card for candidate in lookup.candidates]
    fits = SCALE * (
        np.concatenate([card.vectors for card in cards]) @ shipped_encoder().contexts([lookup.context])[0]
    )
    sizes = np.array([len(card.senses) for card in cards])
    starts = sizes.cumsum() - sizes
    return np.stack([np.maximum.reduceat(fits, starts), np.add.reduceat(fits, starts) / sizes], axis=1)
