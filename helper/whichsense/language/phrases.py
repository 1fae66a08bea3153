"""The phrases that a word may be part of, as keys to try in the dictionaries."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from whichsense.language.context import FUNCTION_WORDS, is_word
from whichsense.language.lexicon import Base, Lexicon

LONGEST = 8
LONGEST_OBJECT = 4


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ADVERBS = _words("up down out off away back apart aside together forward")
# These more often open a prepositional phrase: "put the book on the table".
_ADVERBS_OR_PREPOSITIONS = _words("in on over through around round about along across by")
_PREPOSITIONS = _ADVERBS_OR_PREPOSITIONS | _words("into to for at with under from of")
_POSSESSIVES = _words("my your his her its our their")
_PRONOUNS = _words("me you him her it us them")
_DETERMINERS = _POSSESSIVES | _words("a an the this that these those some any all each every both")
_REFLEXIVES = _words("myself yourself himself herself itself ourselves yourselves themselves")
_INDEFINITES = _words("something anything everything someone anyone everyone somebody everybody")
_IN_OBJECTS = _PRONOUNS | _DETERMINERS | _REFLEXIVES | _INDEFINITES

# How dictionaries write the open slot of an idiom: "make up one's mind".
_PLACEHOLDERS = {
    **dict.fromkeys(_PRONOUNS, ("someone", "something")),
    **dict.fromkeys(_POSSESSIVES, ("one's", "someone's")),
    **dict.fromkeys(_REFLEXIVES, ("oneself",)),
    "her": ("one's", "someone's", "someone"),
}


def clause(left: Sequence[str], hovered: Sequence[str], right: Sequence[str]) -> tuple[list[str], range]:
    """The words between the nearest punctuation marks, and where the hovered ones lie among them."""
    reach = LONGEST - 1
    before = list(takewhile(is_word, left[: -reach - 1 : -1]))[::-1]
    after = list(takewhile(is_word, right[:reach]))
    return [*before, *hovered, *after], range(len(before), len(before) + len(hovered))


def unbroken(words: Sequence[str], hovered: range, lexicon: Lexicon) -> Iterator[Base]:
    """Runs of words that include the hovered ones, longest first."""
    for length in range(min(LONGEST, len(words)), max(len(hovered), 2) - 1, -1):
        for start in range(max(0, hovered.stop - length), min(hovered.start, len(words) - length) + 1):
            yield from _spellings(words[start : start + length], lexicon)


def split(words: Sequence[str], hovered: range, lexicon: Lexicon) -> Iterator[Base]:
    """Verbs parted from the rest of their phrase by an object: "turned it down", "take this into account"."""
    for verb in range(max(0, hovered.start - LONGEST_OBJECT - 3), hovered.start + 1):
        for rest in range(verb + 2, min(verb + LONGEST_OBJECT + 2, len(words))):
            if not _is_object(words[verb + 1 : rest]):
                break
            for end in range(rest + 1, min(rest + 3, len(words)) + 1):
                is_hovered = verb == hovered.start or rest <= hovered.start < end
                if is_hovered and _can_follow_object(words[rest:end], words[end : end + 1], words[rest - 1]):
                    verbs = [base for base, pos in lexicon.bases(words[verb]) if pos in ("verb", "")]
                    for base in (words[verb], *verbs):
                        yield " ".join([base, *words[rest:end]]), "verb"


def _spellings(words: Sequence[str], lexicon: Lexicon) -> Iterator[Base]:
    wordings = [list(words)]
    for place, word in enumerate(words[1:], 1):
        slots = ("someone's",) if word.endswith("'s") else _PLACEHOLDERS.get(word, ())
        wordings += [[*words[:place], slot, *words[place + 1 :]] for slot in slots]
    for first, *middle, last in wordings:
        yield " ".join([first, *middle, last]), ""
        yield from ((" ".join([base, *middle, last]), pos) for base, pos in lexicon.bases(first))
        yield from ((" ".join([first, *middle, base]), pos) for base, pos in lexicon.bases(last))


def _is_object(words: Sequence[str]) -> bool:
    return all(word in _IN_OBJECTS or (word not in FUNCTION_WORDS and word not in _ADVERBS) for word in words)


def _can_follow_object(rest: Sequence[str], following: Sequence[str], last_of_object: str) -> bool:
    if last_of_object in _DETERMINERS - {"her", "this", "that", "these", "those", "all", "both", "some"}:
        return False
    if rest[0] in _ADVERBS:
        return True
    if len(rest) > 1:
        return rest[0] in _PREPOSITIONS
    opens_phrase = any(word in _IN_OBJECTS or word not in FUNCTION_WORDS for word in following)
    return rest[0] in _ADVERBS_OR_PREPOSITIONS and (not opens_phrase or last_of_object in _PRONOUNS)
