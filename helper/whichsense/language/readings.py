"""Everything that the word under the pointer can be: itself, a form of another word, part of a phrase."""

import re
from dataclasses import dataclass
from typing import Literal

from whichsense.language import phrases
from whichsense.language.context import Context, is_content_word, is_word, tokens
from whichsense.language.lexicon import Lexicon
from whichsense.language.text import fold

Kind = Literal["phrase", "word", "form", "split", "part"]

_HYPHENATED_BEFORE = re.compile(r"(\w+)-\s?$")
_HYPHENATED_AFTER = re.compile(r"-\s?(\w+)")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
# "C++" and "C#" are not "C".
_OUTER_MARKS = re.compile(r"^\W+|[^\w+#]+$")
_MOST_PARTS = 6


@dataclass(frozen=True, slots=True)
class Reading:
    """A headword that the text can be read as."""

    key: str
    pos: str
    """The only part of speech that this reading allows; empty for any."""
    kind: Kind

    def allows(self, pos: str) -> bool:
        return not self.pos or not pos or pos == self.pos


def find_readings(context: Context, lexicon: Lexicon) -> list[Reading]:
    """The longest phrases first, then the word as written, then what it is a form of."""
    whole = _of_word(fold(context.word), lexicon) or _of_word(
        fold(_OUTER_MARKS.sub("", context.word)), lexicon
    )
    hovered = [token for token in tokens(context.word) if is_word(token)]
    if not hovered:
        return whole

    words, place = phrases.clause(context.left, hovered, context.right)
    unbroken = [Reading(key, pos, "phrase") for key, pos in phrases.unbroken(words, place, lexicon)]
    split = [Reading(key, pos, "split") for key, pos in phrases.split(words, place, lexicon)]
    known = lexicon.known(reading.key for reading in [*unbroken, *split])
    readings = [
        *(reading for reading in unbroken if reading.key in known),
        *_without_hyphen(context, hovered, lexicon),
        *whole,
        *(reading for reading in split if reading.key in known),
    ]
    return list(dict.fromkeys(readings or _of_parts(context.word, lexicon)))


def _of_word(key: str, lexicon: Lexicon) -> list[Reading]:
    itself = [Reading(key, "", "word")] if lexicon.known([key]) else []
    return itself + [Reading(base, pos, "form") for base, pos in lexicon.bases(key)]


def _without_hyphen(context: Context, hovered: list[str], lexicon: Lexicon) -> list[Reading]:
    """Words that a hyphen interrupts: "co-operate", or "hyper-" and "tension" on two lines."""
    solid = "".join(hovered)
    keys = [solid] if len(hovered) > 1 and "-" in context.word else []
    if found := _HYPHENATED_BEFORE.search(context.before[-40:]):
        keys += [fold(found[1] + solid), fold(f"{found[1]} {solid}")]
    if found := _HYPHENATED_AFTER.match(context.after):
        keys += [fold(solid + found[1]), fold(f"{solid} {found[1]}")]
    return [Reading(inner.key, inner.pos, "phrase") for key in keys for inner in _of_word(key, lexicon)]


def _of_parts(word: str, lexicon: Lexicon) -> list[Reading]:
    """The words inside an unknown compound or identifier."""
    parts = [part for part in tokens(_CAMEL_HUMP.sub(" ", word)) if is_content_word(part)][:_MOST_PARTS]
    return [Reading(inner.key, inner.pos, "part") for part in parts for inner in _of_word(part, lexicon)]
