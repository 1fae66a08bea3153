"""Which words of the sentence spoke for a meaning: those whose removal costs it most."""

from collections.abc import Sequence

import numpy as np

from whichsense.language.context import WORD, Context, is_content_word
from whichsense.language.text import fold
from whichsense.ranking.encoder import shipped_encoder
from whichsense.ranking.encoder_input import SCALE
from whichsense.ranking.lookup import Lookup

_WORDS_A_SIDE = 8
_MOST_CLUES = 3
# In log odds. Below this, a change is the noise of rewording.
_LEAST_LOSS = 0.3


def find_clues(lookup: Lookup, chosen: Sequence[int]) -> list[tuple[str, ...]]:
    """For each chosen candidate, its clues, strongest first."""
    words, shortened = _without_each_word(lookup.context)
    if not words or len(lookup.candidates) < 2:
        return [() for _ in chosen]
    contexts = shipped_encoder().contexts([lookup.context, *shortened])
    fits = SCALE * np.stack([(each.card.vectors @ contexts.T).mean(axis=0) for each in lookup.candidates])
    clues = []
    for candidate in chosen:
        lead = fits[candidate] - np.logaddexp.reduce(np.delete(fits, candidate, axis=0), axis=0)
        losses = lead[0] - lead[1:]
        least = max(_LEAST_LOSS, losses.max() / 4)
        strong = dict.fromkeys(words[word] for word in np.argsort(-losses) if losses[word] >= least)
        clues.append(tuple(strong)[:_MOST_CLUES])
    return clues


def _without_each_word(context: Context) -> tuple[list[str], list[Context]]:
    def removals(text: str) -> list[tuple[str, str]]:
        return [
            (found.group(), text[: found.start()] + text[found.end() :])
            for found in WORD.finditer(text)
            if is_content_word(fold(found.group()))
        ]

    left = removals(context.before)[-_WORDS_A_SIDE:]
    right = removals(context.after)[:_WORDS_A_SIDE]
    return [word for word, _ in left + right], [
        *(Context(text, context.word, context.after) for _, text in left),
        *(Context(context.before, context.word, text) for _, text in right),
    ]
