"""The senses, phrases and forms of one article, given as plain paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from whichsense.dictionaries.entry import Entry, Form, Sense
from whichsense.dictionaries.labels import Labels
from whichsense.dictionaries.limits import MAX_EXAMPLES
from whichsense.dictionaries.pointers import MARGINAL, follow_pointer
from whichsense.dictionaries.readers.webster.definition import read_definition, without_author
from whichsense.dictionaries.readers.webster.head import Head, other_spellings, read_head
from whichsense.dictionaries.readers.webster.letter_case import natural_case
from whichsense.dictionaries.store import Dictionary

QUOTATION = "> "

_NUMBER = re.compile(r"\d+\. (?:1 (?=[a-z(]))?|1 (?=[a-z(])")
_LETTER = re.compile(r"(?:^|(?<=[.:;)\]}\",] )|(?<=-- ))\([a-z]\)[ ,]")
_RUN_ON = re.compile(
    r"(?:^| )-- ?(?=(?:n|a|adj|adv|v|interj|prep)\.[ ,]"
    r"|\{[^{}]+\}(?: \([^()]*\))?[,.]? ?(?:[a-z]{1,4}\.|\{|$))"
)
_PHRASES = re.compile(r"(?:\{[^{}]+\}(?:[,;.]? (?:or |and |etc\.)?|[,.;]|$))+")
_MORE_PHRASES = re.compile(
    r"^(?:[ ,;.]|(?:or|and|etc\.|v\. [ti]\.|n\.)(?= |$)|\{[^{}]+\}|\([^A-Z()]{4,}\)(?=,))+"
)
_BRACED = re.compile(r"\{([^{}]+)\}")
_INFLECTION_OF = re.compile(r"(?:of|from|fr\.) \{?((?<=\{)[^{}]+|[A-Z][a-z]+(?=\.))")
_INFLECTING = frozenset({"pl", "imp", "p", "pret", "vb", "pres", "compar", "superl", "sing", "pers"})
_NOUN_DEFINITION = re.compile(r"(?:an?|the|one|any|that which|those) ", re.IGNORECASE)
_PREPOSITION = re.compile(
    r"(?:at|by|for|from|in|of|on|out|to|under|upon|with|without|as|all) ", re.IGNORECASE
)
_WORD = re.compile(r"[^\W\d_][\w' .-]*")
_LONGEST_QUOTATION = 160
_SHORTEST_STEM = 4


@dataclass
class _Article:
    head: Head
    lemma: str
    wordnet: Dictionary | None
    senses: list[Sense] = field(default_factory=list)
    forms: list[Form] = field(default_factory=list)
    topics: Labels = ()
    """Of the numbered sense that lettered ones belong to."""
    phrase: Sense | None = None
    """The run-in phrase being read."""


def entries(paragraphs: list[str], wordnet: Dictionary | None) -> Iterator[Entry]:
    head = read_head(paragraphs[0]) if paragraphs else Head()
    if not head.words or "…" in head.words[0]:
        return
    body = [head.rest, *paragraphs[1:]]
    defining = " ".join(text for text in body if not text.startswith((QUOTATION, "{", "Note:", "Syn")))
    lemma = head.words[0] if head.is_proper else natural_case(head.words[0], defining, wordnet)
    article = _Article(head, lemma, wordnet)
    for paragraph in filter(None, body):
        _read_paragraph(article, paragraph)
    for sense in article.senses:
        yield from follow_pointer(sense)
    yield from article.forms
    for word, marginal in head.forms + [(word, True) for word in head.words[1:]]:
        if _WORD.fullmatch(word):
            yield Form(word.lower() if lemma.islower() else word, lemma, head.pos, marginal)


def _read_paragraph(article: _Article, text: str) -> None:
    if text.startswith(QUOTATION):
        _add_quotation(article, text.removeprefix(QUOTATION))
    elif text.startswith("Syn"):
        _add_synonyms(article, text)
    elif phrases := _PHRASES.match(text):
        _read_phrases(article, _BRACED.findall(phrases[0]), text[phrases.end() :])
    elif _LETTER.match(text):
        _read_senses(article, article.phrase or _blank(article, article.head), text)
    elif (number := _NUMBER.match(text)) or not (article.senses or article.forms or _is_note(text)):
        article.phrase, article.topics = None, ()
        first, *run_ons = _RUN_ON.split(text[number.end() :] if number else text)
        if not _read_inflection(article, first):
            _read_senses(article, _blank(article, article.head), first)
        for run_on in run_ons:
            if not run_on.startswith("{"):
                head = read_head(run_on)
                _read_senses(article, _blank(article, head), head.rest)


def _is_note(text: str) -> bool:
    return text.startswith(("Note:", "Usage:"))


def _blank(article: _Article, head: Head) -> Sense:
    return Sense(article.lemma, head.pos, "", labels=head.grammar_labels + head.labels, topics=head.topics)


def _read_inflection(article: _Article, text: str) -> bool:
    """Reads "imp. & p. p. of {Wend}", whose abbreviations may have gone into the head."""
    if " {" not in text[:70] and not text.startswith("of "):
        return False
    own = read_head(text)
    grammar = own.grammar or article.head.grammar
    found = _INFLECTION_OF.match(own.rest)
    if not found or _INFLECTING.isdisjoint(grammar + article.head.grammar):
        return False
    labels = article.head.labels + read_definition(text, article.lemma).labels
    pos = "noun" if grammar[-1] == "pl" and "pers" not in grammar and "pres" not in grammar else "verb"
    if "compar" in grammar or "superl" in grammar:
        pos = "adjective"
    marginal = (
        "obs" in grammar + article.head.grammar or "obsolete" in text or not MARGINAL.isdisjoint(labels)
    )
    article.forms.append(Form(article.lemma, found[1].lower(), pos, marginal))
    return True


def _read_senses(article: _Article, blank: Sense, text: str) -> None:
    """A numbered sense, or the lettered ones that it is divided into."""
    stem, *lettered = _LETTER.split(text)
    for index, part in enumerate([stem, *lettered]):
        read = read_definition(part, blank.lemma)
        if "\\" in read.text:
            # The source ran the head of another article into this one.
            continue
        if index == 0 and part.strip():
            article.topics = read.topics
            blank = replace(blank, labels=blank.labels + read.labels)
        article.forms += [Form(word, blank.lemma, blank.pos, True) for word in other_spellings(part)]
        if read.same_as:
            article.forms.append(Form(blank.lemma, read.same_as.lower(), blank.pos, True))
        elif read.text and not (index == 0 and lettered and read.text.count(" ") < _SHORTEST_STEM):
            article.senses.append(
                replace(
                    blank,
                    pos=blank.pos or _guess_pos(blank.lemma, read.text),
                    definition=read.text[0].upper() + read.text[1:],
                    labels=tuple(dict.fromkeys(blank.labels + read.labels)),
                    topics=tuple(dict.fromkeys(read.topics or article.topics or blank.topics)),
                    examples=tuple(read.examples[:MAX_EXAMPLES]),
                )
            )


def _guess_pos(lemma: str, definition: str) -> str:
    if lemma[0] == "-" or lemma[-1] == "-" or _PREPOSITION.match(lemma):
        return ""
    return "noun" if _NOUN_DEFINITION.match(definition) else "verb" if definition.startswith("To ") else ""


def _read_phrases(article: _Article, printed: list[str], text: str) -> None:
    text = _MORE_PHRASES.sub("", _RUN_ON.split(text)[0])
    is_verb = printed[0].startswith("To ") and not printed[0].startswith(("To the ", "To a ", "To one's "))
    lemmas = [
        phrase.removeprefix("To ") if is_verb else natural_case(phrase, text, article.wordnet)
        for phrase in printed
    ]
    is_noun = article.head.pos == "noun" and not _PREPOSITION.match(printed[0])
    pos = "verb" if is_verb else "noun" if is_noun else ""
    article.topics = ()
    article.phrase = Sense(lemmas[0], pos, "")
    if _WORD.fullmatch(lemmas[0]):
        before = len(article.senses)
        _read_senses(article, article.phrase, text)
        if len(article.senses) > before:
            article.forms += [Form(other, lemmas[0], pos, True) for other in lemmas[1:] if " " in other]


def _add_quotation(article: _Article, text: str) -> None:
    quotation = without_author(_RUN_ON.split(text)[0]).replace("{", "").replace("}", "")
    if article.senses and len(quotation) <= _LONGEST_QUOTATION:
        last = article.senses[-1]
        if last.lemma.lower()[:3] in quotation.lower():
            article.senses[-1] = replace(last, examples=(*last.examples, quotation)[:MAX_EXAMPLES])


def _add_synonyms(article: _Article, text: str) -> None:
    """Webster's lists, with semicolons, cover the whole article; later ones follow their sense."""
    listed = text.removeprefix("Syn:").rpartition("--")[2].strip().partition(". ")[0]
    if article.senses and not article.phrase and (";" not in listed or len(article.senses) == 1):
        words = [word.strip(" .{}").removeprefix("To ") for word in re.split("[;,]", listed)]
        words = [word.lower() if ";" in listed else word for word in words if word.count(" ") < 3]
        article.senses[-1] = replace(article.senses[-1], synonyms=tuple(filter(_WORD.fullmatch, words)))
