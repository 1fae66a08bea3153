"""The start of an article: headwords, word class, inflections, etymology and labels."""

import re
from dataclasses import dataclass, field

from whichsense.dictionaries.labels import Labels, scan_subjects, scan_usage, word_class

_HEADWORD = re.compile(
    r"[\s,;{]*(?:(?:or|and|also) )?([^\\]{1,80}?) ?\\[^\\]{1,120}\\(?: ?\((?![A-Z])[^()]*\))?"
)
_NOT_HEADWORD = re.compile(r"[\[(]|\. ")
_SYLLABLE_MARK = re.compile(r'[*"`]')
_GRAMMAR = (
    r"n|v|t|i|a|adj|adv|prep|interj|pron|conj|pref|suff|phr|prop|pl|sing|imp|p|pr|vb|superl|compar|pred|prenom"
    r"|pers|pres|poss|obj|fem|masc|f|m|ex|obs|collect|ind|subj|indef|def|dim|impers|pret|etc|var|comp|[123](?:d|st)"
)
_TOKEN = re.compile(
    rf"""[\s,;.:&}}]*(?:
        (?P<grammar>(?:{_GRAMMAR}|Prop|PROP|Obs)\.
          | (?:n|a(?=\ &)|adj|adv|prefix|suffix|archaic(?=\ p)|strong(?=\ [ip])
            | [123](?:d|st)(?=\ pers))\b(?!-))
      | (?:[A-Z][A-Za-z]{{0,3}}\.|or|and|but|also|often|rarely|sometimes|formerly)(?=\ (?:pl\.|\{{|or\ ))
      | \{{(?P<form>[^{{}}]*)\}}
      | (?P<open>\[|\((?![a-z]\)\ ))
    )""",
    re.VERBOSE,
)
_BRACKETS = {"[": re.compile(r"[\[\]]"), "(": re.compile(r"[()]")}
_LONGEST_HEAD = 3_000
_INFLECTIONS = re.compile(
    r"\[ ?(?:imp\.|p\. ?p|pl\.|Compar\.|superl\.|pres\.|sing\.|obs\. imp)", re.IGNORECASE
)
_OTHER_SPELLINGS = re.compile(r"\[[^\[\]{]{0,30}(?:[Ww]ritten|[Ss]pel(?:led|t))[^\[\]]*\]")
_BRACED = re.compile(r"(Obs\.? |Archaic )?\{([^{}]+)\}( ?\((?:Obs|Archaic))?", re.IGNORECASE)


@dataclass
class Head:
    words: list[str] = field(default_factory=list)
    grammar: list[str] = field(default_factory=list)
    labels: Labels = ()
    topics: Labels = ()
    forms: list[tuple[str, bool]] = field(default_factory=list)
    """Each with whether it is marginal."""
    rest: str = ""

    @property
    def pos(self) -> str:
        if self.grammar[:1] == ["p"]:
            return "adjective"
        return next(filter(None, map(word_class, self.grammar)), "")

    @property
    def is_proper(self) -> bool:
        return self.grammar[:1] in (["prop"], ["pr"])

    @property
    def grammar_labels(self) -> Labels:
        names = {"t": "transitive", "i": "intransitive"}
        return tuple(dict.fromkeys(names[mark] for mark in self.grammar if mark in names))


def read_head(text: str) -> Head:
    head = Head()
    at = 0
    while (found := _HEADWORD.match(text, at)) and not (head.words and _NOT_HEADWORD.search(found[1])):
        head.words.append(_SYLLABLE_MARK.sub("", found[1]).strip("|, "))
        at = found.end()
    while at < _LONGEST_HEAD and (token := _TOKEN.match(text, at)):
        at = token.end()
        if token["grammar"]:
            head.grammar.append(token["grammar"].rstrip(".").lower())
        elif token["form"]:
            if "pl" in head.grammar:
                head.forms.append((token["form"], False))
        elif token["open"]:
            start, at = at - 1, _closing(text, at - 1)
            _read_brackets(head, text[start:at])
    head.rest = text[at:].lstrip(" ,;.:]}")
    return head


def other_spellings(text: str) -> list[str]:
    """From notes such as `[Written also {colour}.]`."""
    return [found[2] for note in _OTHER_SPELLINGS.findall(text) for found in _BRACED.finditer(note)]


def _read_brackets(head: Head, text: str) -> None:
    if text[0] == "(":
        if text[1:2].isupper() or text[1:-1].isalpha():
            head.topics += scan_subjects(text[1:-1], trusting=text[1:2].isupper())
    elif _INFLECTIONS.match(text):
        listed = text.partition(" See ")[0]
        head.forms += [(found[2], bool(found[1] or found[3])) for found in _BRACED.finditer(listed)]
    elif "{" in text:
        head.forms += [(word, True) for word in other_spellings(text)]
    else:
        head.labels += scan_usage(text[1:-1])


def _closing(text: str, start: int) -> int:
    """Just past the bracket that closes the one at `start`, allowing for those that never close."""
    depth = 0
    end = start + 1
    for bracket in _BRACKETS[text[start]].finditer(text, start, start + _LONGEST_HEAD):
        depth += 1 if bracket[0] == text[start] else -1
        if bracket[0] != text[start]:
            end = bracket.end()
        if depth == 0:
            break
    return end
