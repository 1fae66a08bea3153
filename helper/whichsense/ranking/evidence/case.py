"""Capitals and accents, which keys and the encoder are blind to: "Polish" is not "polish"."""

import numpy as np

from whichsense.language.context import WORD, Context, is_content_word
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup

_NEIGHBOURS = 4


def score(lookup: Lookup) -> Scores:
    context = lookup.context
    word = context.word
    text = context.before + word + context.after
    # Text typed or processed wholly in lower case says nothing. One word alone is taken as it is.
    is_small = word.islower() and (not text.islower() or text == word)
    is_chosen = not word.islower() and not _is_heading(context)
    is_capital = is_chosen and word[0].isupper() and not context.starts_sentence
    is_initials = is_chosen and word.isupper() and len(word) > 1
    rows = []
    for candidate in lookup.candidates:
        lemma = _part_for(word, candidate.card.lead.lemma)
        has_initials = lemma.isupper() and len(lemma) > 1
        rows.append(
            (
                is_small and lemma[0].isupper(),
                (is_capital or is_initials) and not lemma[0].isupper(),
                has_initials != is_initials and (is_chosen or is_small or not word.isupper()),
                word.isascii() != lemma.isascii(),
            )
        )
    return np.array(rows, dtype=float)


def _part_for(word: str, lemma: str) -> str:
    """In a phrase, the word that the hovered one stands for."""
    return next((part for part in lemma.split() if part[:3].casefold() == word[:3].casefold()), lemma)


def _is_heading(context: Context) -> bool:
    """Whether the words around it all have capitals too."""
    near = [
        *WORD.findall(context.before[-80:])[-_NEIGHBOURS:],
        *WORD.findall(context.after[:80])[:_NEIGHBOURS],
    ]
    words = [word for word in near if is_content_word(word.lower())]
    return len(words) > 1 and not any(word.islower() for word in words)
