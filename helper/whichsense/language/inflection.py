"""English endings, undone by rule. The dictionaries decide which results are words."""

import re
from collections.abc import Iterator

from whichsense.language.context import FUNCTION_WORDS

_NOUN_OR_VERB = ("noun", "verb")
_GRADED = ("adjective", "adverb")
_CONSONANT = "[b-df-hj-np-tv-z]"


def _vowel_ending(ending: str, classes: tuple[str, ...]) -> list[tuple[str, str, tuple[str, ...]]]:
    return [
        # "hoped" is not "hop": one short syllable would have doubled its last letter.
        (rf"(?!{_CONSONANT}*[aeiou][b-df-hj-np-tvz]{ending}$)(.*[aeiouy].*){ending}", r"\1", classes),
        (rf"(.*[aeiouy].*){ending}", r"\1e", classes),
        (rf"(.*[aeiouy]({_CONSONANT}))\2{ending}", r"\1", classes),
    ]


_RULES = [
    (re.compile(pattern), base, classes)
    for pattern, base, classes in [
        (r"(.+[^s'])s", r"\1", _NOUN_OR_VERB),
        (r"(.+(?:[sxzo]|[cs]h))es", r"\1", _NOUN_OR_VERB),
        (r"(.{2,})ies", r"\1y", _NOUN_OR_VERB),
        (r"(.*)men", r"\1man", ("noun",)),
        (r"(.{2,})ied", r"\1y", ("verb",)),
        (r"(.+)ying", r"\1ie", ("verb",)),
        (r"(.+ic)k(?:ed|ing)", r"\1", ("verb",)),
        (r"(.{2,})i(?:er|est)", r"\1y", _GRADED),
        *_vowel_ending("ed", ("verb",)),
        *_vowel_ending("ing", ("verb",)),
        *_vowel_ending("er", _GRADED),
        *_vowel_ending("est", _GRADED),
    ]
]

# Irregular forms that WordNet's lists leave out.
_IRREGULAR = {"people": ("person", "noun"), "does": ("do", "verb")}

_WHOLE_CONTRACTIONS = {
    "ain't": ("be",),
    "can't": ("can",),
    "cannot": ("can",),
    "let's": ("let",),
    "shan't": ("shall",),
    "won't": ("will",),
}
_CLITIC = re.compile(r"(.+?)(n't|'s|'ll|'re|'ve|'m|'d|')")
_CLITIC_VERBS = {
    "'s": ("be", "have"),
    "'ll": ("will",),
    "'re": ("be",),
    "'ve": ("have",),
    "'m": ("be",),
    "'d": ("would", "have"),
}


def stems(key: str) -> Iterator[tuple[str, str]]:
    """What a key might be an inflection of, as (base, part of speech)."""
    if key in _IRREGULAR:
        yield _IRREGULAR[key]
    if key in FUNCTION_WORDS and not key.endswith("ing"):
        return
    for pattern, base, classes in _RULES:
        if found := pattern.fullmatch(key):
            for pos in classes:
                yield found.expand(base), pos


def uncontract(key: str) -> Iterator[tuple[str, str]]:
    """The words inside a possessive or a contraction, with a part of speech where it is certain."""
    if key in _WHOLE_CONTRACTIONS:
        yield from ((verb, "verb") for verb in _WHOLE_CONTRACTIONS[key])
    elif found := _CLITIC.fullmatch(key):
        host, clitic = found.groups()
        if clitic == "n't":
            yield host, "verb"
        elif host in FUNCTION_WORDS:
            yield from ((verb, "verb") for verb in _CLITIC_VERBS.get(clitic, ()))
        elif clitic == "'" and host.endswith("in"):
            yield from ((host, ""), (f"{host}g", ""))
        else:
            yield host, ""
