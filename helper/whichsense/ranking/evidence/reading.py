"""How the text led to each sense: as written, as a form of another word, or as part of a phrase."""

import numpy as np

from whichsense.language.context import FUNCTION_WORDS, is_content_word
from whichsense.language.text import fold
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup

_CONTENT_CLASSES = ("noun", "verb", "adjective", "adverb", "")


def score(lookup: Lookup) -> Scores:
    is_function_word = fold(lookup.context.word) in FUNCTION_WORDS
    rows = []
    for candidate in lookup.candidates:
        kind, pos = candidate.reading.kind, candidate.card.pos
        # "in the end" and "go on" also arise by chance, far more often than "ice cream" does.
        words = candidate.reading.key.split(" ")
        is_loose = not FUNCTION_WORDS.isdisjoint(words)
        is_idiom = is_loose and sum(map(is_content_word, words)) > 1
        rows.append(
            (
                kind == "phrase" and not is_loose,
                kind == "phrase" and is_loose,
                kind == "split",
                is_idiom,
                kind == "form" and pos == "verb",
                kind == "form" and pos != "verb",
                # Tagged texts leave function words untagged, so nothing could teach this for them.
                pos not in _CONTENT_CLASSES and not is_function_word,
            )
        )
    return np.array(rows, dtype=float)
