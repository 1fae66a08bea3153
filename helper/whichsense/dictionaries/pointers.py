"""Turning "plural of X" and its kin into forms, so that they lead to X's real meanings."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from whichsense.dictionaries.entry import Entry, Form, Sense

MARGINAL = frozenset({"obsolete", "archaic", "dated", "rare", "dialectal", "nonstandard", "misspelling"})

_GRAMMAR = (
    r"plural|singular|past|present|participle|tense|preterite?|gerund|comparative|superlative|inflection"
)
_MARGINAL_WORD = (
    r"obsolete|archaic|dated|rare|uncommon|dialect(?:al)?|non-?standard|misspelling|misconstruction"
    r"|pronunciation|informal|censored|euphemistic|elongated|old|obs\."
)
_QUALIFIER = (
    rf"{_GRAMMAR}|{_MARGINAL_WORD}|simple|(?:first|second|third)[- ]person|indicative|subjunctive|imperative"
    r"|and|or|an?|the|eye|degree|irregular|alternat(?:iv)?e|variant|letter-case|common|deliberate|standard"
)
_POINTER = re.compile(
    rf"""(?P<kind>
            (?:(?:{_QUALIFIER}),?[ ]){{0,9}}(?:{_GRAMMAR}|misspelling|misconstruction)(?:[ ](?:form|degree))?
          | (?:(?:{_QUALIFIER}),?[ ]){{1,9}}(?<!\ba[ ])(?<!\bthe[ ])form
          | (?!(?:an?|the)[ ])[\w ,-]{{2,80}}[ ]spelling
          | (?:an?[ ])?(?:alternat(?:iv)?e|variant)[ ]spelling
        )[ ]of[ ](?!(?:an?|the|one's|some|any)[ ]|(?:nouns|verbs|adjectives|adverbs)\b)
        (?P<target>[\w'’-]+(?:[ ][\w'’-]+){{0,2}})
        (?:[ ]\([^()]*\))?
        (?:\.?$|[;:,.][ ](?P<rest>.+))""",
    re.IGNORECASE | re.VERBOSE,
)
_MARGINAL_KIND = re.compile(rf"\b(?:{_MARGINAL_WORD})(?!\w)", re.IGNORECASE)
_SHORTEST_GLOSS = 3


def follow_pointer(sense: Sense, targets: Sequence[str] = ()) -> Iterator[Entry]:
    """The sense itself, or the forms that it amounts to. `targets` are those that the source marks."""
    found = _POINTER.match(sense.definition) if " of " in sense.definition[:120] else None
    if not (found or targets):
        yield sense
        return
    kind = found["kind"] if found else sense.definition.partition(" of ")[0]
    marginal = not MARGINAL.isdisjoint(sense.labels) or bool(_MARGINAL_KIND.search(kind))
    if found and not targets:
        targets = [found["target"]]
    for target in targets:
        yield Form(sense.lemma, target, sense.pos, marginal)
    # What follows a misspelling is a remark on the mistake.
    gloss = found["rest"] if found and "misspelling" not in kind.lower() else None
    if gloss and len(gloss.split()) >= _SHORTEST_GLOSS:
        yield replace(sense, definition=gloss)
