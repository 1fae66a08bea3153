"""Wiktionary as wiktextract writes it: one JSON record a line, for a word and part of speech."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from whichsense.dictionaries.entry import About, Entry, Form, Sense, derived_id
from whichsense.dictionaries.labels import sort_tags, word_class
from whichsense.dictionaries.limits import MAX_EXAMPLES
from whichsense.dictionaries.pointers import MARGINAL, follow_pointer
from whichsense.dictionaries.readers import Contents, damaged
from whichsense.dictionaries.streams import bounded_lines, open_inflated
from whichsense.dictionaries.text.lines import one_line
from whichsense.dictionaries.workspace import Workspace

ABOUT = About("Wiktionary", "Wiktionary contributors, CC BY-SA 4.0", "CC BY-SA 4.0", bilingual=False)

_NOT_FORMS = frozenset(
    {"table-tags", "inflection-template", "class", "romanization", "error-unrecognized-form"}
)
_SHORTENINGS = frozenset({"abbreviation", "initialism", "acronym", "clipping", "ellipsis", "contraction"})
_SHORTENING = re.compile(rf"(?:{'|'.join(_SHORTENINGS)}|short) (?:of|for) ", re.IGNORECASE)
_PRINTED_LABELS = re.compile(r"\(([^()]+)\) ")
_MARKUP = re.compile(r"[<&\x00-\x1f\x7f-\x9f]|''|\[\[|\]\]|\[W\]")
# Two apostrophes after a digit are seconds or inches.
_WIKI_MARKS = re.compile(
    r"(?<![\d'])'{2,5}(?:(.{1,500}?)'{2,5})?|\[\[(?=[a-z]+ )|(?<=[a-z]{3})\]\]|\^\(\[W\]\)"
)
_LONGEST_QUOTATION = 200


class _Link(Struct):
    word: str = ""


class _Example(Struct):
    text: str = ""
    ref: str = ""


class _Sense(Struct):
    glosses: list[str] = []
    raw_glosses: list[str] = []
    tags: list[str] = []
    topics: list[str] = []
    examples: list[_Example] = []
    synonyms: list[_Link] = []
    hypernyms: list[_Link] = []
    form_of: list[_Link] = []
    alt_of: list[_Link] = []


class _Form(Struct):
    form: str = ""
    tags: list[str] = []


class _Sound(Struct):
    ipa: str = ""


class _Language(Struct):
    lang_code: str = ""
    lang: str = "English"


class _Record(Struct):
    word: str = ""
    pos: str = ""
    senses: list[_Sense] = []
    forms: list[_Form] = []
    sounds: list[_Sound] = []


def read(path: Path, workspace: Workspace) -> Contents:
    return ABOUT, (entry for record in _english_records(path, workspace) for entry in _entries(record))


def _english_records(path: Path, workspace: Workspace) -> Iterator[_Record]:
    languages, records = msgspec.json.Decoder(_Language), msgspec.json.Decoder(_Record)
    with open_inflated(path, workspace) as stream:
        for number, line in enumerate(bounded_lines(path, stream), 1):
            if not (line := line.removeprefix(codecs.BOM_UTF8).strip()):
                continue
            try:
                language = languages.decode(line)
                if (language.lang_code or language.lang) in ("en", "English"):
                    yield records.decode(line)
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                raise damaged(path, f"line {number:,} is not a wiktextract record ({error})") from error


def _entries(record: _Record) -> Iterator[Entry]:
    pos = word_class(record.pos)
    pronunciation = next((sound.ipa for sound in record.sounds if sound.ipa), "")
    has_meanings = False
    for source in record.senses:
        if not source.glosses:
            continue
        definition = _definition(source.glosses)
        labels, topics = sort_tags(
            [*(tag for tag in source.tags if tag not in _SHORTENINGS), *_topics(source)]
        )
        sense = Sense(
            record.word,
            pos,
            definition,
            labels=labels,
            topics=topics,
            examples=_examples(source.examples),
            synonyms=_names(source.synonyms),
            broader=_names(source.hypernyms)[:2],
            pronunciation=pronunciation,
        )
        is_shortening = not _SHORTENINGS.isdisjoint(source.tags) or _SHORTENING.match(definition)
        for entry in (
            [sense] if is_shortening else follow_pointer(sense, _names(source.form_of + source.alt_of))
        ):
            has_meanings |= isinstance(entry, Sense)
            yield _without_markup(entry) if isinstance(entry, Sense) else entry
    for form in record.forms if has_meanings else ():
        # "More magical" and "will have brought" are found word by word.
        is_one_word = form.form.count(" ") <= record.word.count(" ")
        # A dash stands for an empty cell of the table.
        if is_one_word and form.form != "-" and _NOT_FORMS.isdisjoint(form.tags):
            yield Form(form.form, record.word, pos, not MARGINAL.isdisjoint(sort_tags(form.tags)[0]))


def _without_markup(sense: Sense) -> Sense:
    """Older dumps leave some in. The id follows the source's wording, not how we show it."""
    if not _MARKUP.search(" ".join((sense.definition, *sense.examples))):
        return sense
    definition, *examples = (
        one_line(_WIKI_MARKS.sub(r"\1", text)) for text in (sense.definition, *sense.examples)
    )
    return replace(sense, id=derived_id(sense), definition=definition, examples=tuple(filter(None, examples)))


def _definition(glosses: list[str]) -> str:
    """A subsense lists its parents' glosses first. It needs them only where it continues their sentence."""
    *parents, gloss = glosses
    if parents and not gloss[:1].isupper() and parents[-1].endswith((":", ",", "…", "...")):
        gloss = f"{parents[-1]} {gloss}"
    return " ".join(gloss.split())


def _topics(sense: _Sense) -> list[str]:
    """wiktextract adds every wider subject to the one that the editors printed."""
    if (
        len(sense.topics) > 1
        and sense.raw_glosses
        and (printed := _PRINTED_LABELS.match(sense.raw_glosses[-1]))
    ):
        return list(sort_tags(printed[1].split(","))[1]) or sense.topics
    return sense.topics


def _examples(examples: list[_Example]) -> tuple[str, ...]:
    """Made-up examples first, as quotations are often long or old."""
    if not examples:
        return ()
    texts = [example.text for example in examples if not example.ref]
    texts += [example.text for example in examples if example.ref and len(example.text) <= _LONGEST_QUOTATION]
    return tuple(" ".join(text.split()) for text in texts if text and not text.startswith("For quotations"))[
        :MAX_EXAMPLES
    ]


def _names(links: list[_Link]) -> tuple[str, ...]:
    return tuple(link.word for link in links if link.word and not _MARKUP.search(link.word)) if links else ()
