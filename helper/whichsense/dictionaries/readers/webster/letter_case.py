"""Webster capitalises every headword. This tells March from march."""

import re

from whichsense.dictionaries.store import Dictionary
from whichsense.language.text import fold

_WORD = re.compile(r"[A-Za-z]{4,}")
_COMMON = frozenset(
    {"that", "which", "with", "from", "having", "used", "especially", "into", "were", "their"}
)


def natural_case(headword: str, text: str, wordnet: Dictionary | None) -> str:
    """The headword as a sentence would print it, judged by its article's text and by WordNet."""
    lowered = headword[:1].lower() + headword[1:]
    if headword[:2] in ("AE", "OE") and headword[2:].islower():
        headword, lowered = headword.capitalize(), headword.lower()
    if lowered == headword or not lowered.islower() or len(headword) == 1:
        return headword
    if f" {lowered}" in text:
        return lowered
    senses = wordnet.senses(fold(headword)) if wordnet else []
    if senses and all(sense.lemma.islower() for sense in senses):
        return lowered
    words = set(_WORD.findall(text.lower())) - _COMMON
    capitalised = {
        not sense.lemma.islower()
        for sense in senses
        if not words.isdisjoint(_WORD.findall(" ".join((sense.definition, *sense.broader)).lower()))
    }
    if capitalised:
        return headword if all(capitalised) else lowered
    is_named = bool(senses) and all(
        sense.pos == "adjective" and not sense.lemma.islower() for sense in senses
    )
    return headword if is_named or _names_its_stem(headword, text) else lowered


def _names_its_stem(headword: str, text: str) -> bool:
    """As in "Adamic: of or pertaining to Adam". A cross-reference, in braces, shows nothing."""
    stem = headword[: max(4, len(headword) - 3)]
    is_inside_sentence = any(before[-1:].islower() for before in text.split(f" {stem}")[:-1])
    return is_inside_sentence and stem.lower() not in text
