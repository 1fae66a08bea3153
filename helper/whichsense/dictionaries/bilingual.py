"""Judging whether a dictionary translates, where it does not say."""

import re
from collections.abc import Sequence

from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.store import Dictionary
from whichsense.language.context import FUNCTION_WORDS
from whichsense.language.text import fold

_CODES = re.compile(
    r"\b(?:eng?-(?!eng?\b|us\b|gb\b|uk\b)[a-z]{2,3}|(?!eng?-)[a-z]{2,3}-eng?)\b", re.IGNORECASE
)
_PAIR = re.compile(r"English ?(?:[-–>/]+|to) ?([A-Z]\w+)|([A-Z]\w+) ?(?:[-–>/]+|to) ?English")
_WORD = re.compile(r"[^\W\d_]{3,}|[^\W\d_a-zA-Z]+")
_INFLECTED = re.compile(r"(?:[^s]s|ed|ing)$")
# English definitions score about 0.9, and translations 0.3 or less.
_ENGLISH_SHARE = 0.5


def is_bilingual(title: str, sample: Sequence[Sense], wordnet: Dictionary) -> bool:
    pair = _PAIR.search(title)
    if _CODES.search(title) or (pair and _is_another_language(pair[1] or pair[2], wordnet)):
        return True
    # Acronyms and product names say nothing of the language around them.
    printed = [
        word for sense in sample for word in _WORD.findall(sense.definition[:200]) if not word[1:2].isupper()
    ]
    words = [fold(word) for word in printed]
    stems = {
        word: {word, word[:-1], word[:-2], word[:-3]} if _INFLECTED.search(word) else {word} for word in words
    }
    known = wordnet.known(set().union(*stems.values())) | FUNCTION_WORDS
    return sum(not known.isdisjoint(stems[word]) for word in words) < _ENGLISH_SHARE * len(words)


def _is_another_language(name: str, wordnet: Dictionary) -> bool:
    senses = [sense for sense in wordnet.senses(fold(name)) if sense.lemma == name != "English"]
    return any("language" in sense.definition or "dialect" in sense.definition for sense in senses)
