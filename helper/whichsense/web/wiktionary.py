"""One word's English entry, from Wiktionary's REST service."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from msgspec import Struct

from whichsense.dictionaries.entry import Entry, Sense
from whichsense.dictionaries.labels import is_label, sort_tags, word_class
from whichsense.dictionaries.limits import MAX_EXAMPLES
from whichsense.dictionaries.pointers import follow_pointer
from whichsense.dictionaries.text.lines import html_lines
from whichsense.web.client import Client, decoded

# A parent's subsenses follow it as items of their own.
_NESTED = re.compile(r"<(?:ol|ul|dl)\b")
_EDITORS_NOTE = re.compile(r"\(deprecated [^()]*\) ?")
_LABELS = re.compile(r"\(([^()]+)\) (?=\S)")


class _Definition(Struct):
    definition: str = ""
    examples: list[str] = []


class _Usage(Struct, rename="camel"):
    part_of_speech: str = ""
    language: str = ""
    definitions: list[_Definition] = []


class _Answer(Struct):
    en: list[_Usage] = []


def entries(client: Client, service: str, term: str) -> list[Entry]:
    """Empty where Wiktionary has no English entry under that very spelling."""
    if not term.strip("."):
        # As a path, it would name another resource.
        return []
    address = f"{service.rstrip('/')}/page/definition/{quote(term.replace(' ', '_'), safe='')}"

    def fetch() -> _Answer:
        reply = client.ask(address)
        return _Answer() if reply.status == 404 else decoded(address, reply, _Answer)

    usages = client.cache.through(address, _Answer, fetch).en
    return [entry for usage in usages if usage.language == "English" for entry in _read(term, usage)]


def _read(term: str, usage: _Usage) -> Iterator[Entry]:
    for item in usage.definitions:
        own, *nested = _NESTED.split(item.definition, maxsplit=1)
        text = _EDITORS_NOTE.sub("", _text(own))
        tags: list[str] = []
        if (found := _LABELS.match(text)) and any(map(is_label, found[1].split(","))):
            text, tags = text[found.end() :], found[1].split(",")
        # "A person:" is only a heading for its subsenses.
        if text and not (nested and text.endswith(":")):
            labels, topics = sort_tags(tags)
            examples = tuple(filter(None, map(_text, item.examples[:MAX_EXAMPLES])))
            pos = word_class(usage.part_of_speech)
            yield from follow_pointer(Sense(term, pos, text, labels=labels, topics=topics, examples=examples))


def _text(markup: str) -> str:
    return " ".join(line.text for line in html_lines(markup) if line.text)
