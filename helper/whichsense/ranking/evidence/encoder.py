"""How near the word in its sentence lies to each definition."""

import numpy as np

from whichsense.language.context import is_word
from whichsense.ranking.encoder import shipped_encoder
from whichsense.ranking.encoder_input import SCALE
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.senses.card import Vectors

READS_VECTORS = True


def score(lookup: Lookup) -> Scores:
    context = lookup.context
    # The encoder has only met words in company. For one alone, the commonest sense is the best guess.
    if not any(map(is_word, [*context.left, *context.right])):
        return np.zeros((len(lookup.candidates), 2))
    return fits(lookup, shipped_encoder().contexts([context])[0])


def fits(lookup: Lookup, use: Vectors) -> Scores:
    """The best and the mean fit of each card's definitions: several wordings steady each other."""
    cards = [candidate.card for candidate in lookup.candidates]
    each = SCALE * (np.concatenate([card.vectors for card in cards]) @ use)
    sizes = np.array([len(card.senses) for card in cards])
    starts = sizes.cumsum() - sizes
    return np.stack([np.maximum.reduceat(each, starts), np.add.reduceat(each, starts) / sizes], axis=1)
