"""Yomitan: an index.json, and terms in numbered JSON banks."""

import codecs
import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from whichsense.dictionaries.entry import Entry, Form, Sense
from whichsense.dictionaries.labels import is_label, sort_tags, word_class
from whichsense.dictionaries.limits import MAX_NESTING, MAX_PART
from whichsense.dictionaries.readers import Contents, damaged, described
from whichsense.dictionaries.streams import check_size
from whichsense.dictionaries.text.lines import html_lines, text_lines, tidy
from whichsense.dictionaries.text.senses import split_senses
from whichsense.dictionaries.workspace import Workspace

TERM_BANK = re.compile(r"term_bank_(\d{1,9})\.json", re.IGNORECASE)


class _Index(msgspec.Struct, rename="camel"):
    title: str = ""
    author: str = ""
    format: int = 0
    version: int = 3
    source_language: str = ""
    target_language: str = ""


class _Term(msgspec.Struct, array_like=True):
    word: str
    reading: str
    tags: str | None
    rules: str
    score: float
    glossary: list[str | tuple[str, list[str]] | dict[str, Any]]


def read(path: Path, workspace: Workspace) -> Contents:
    listed = path.with_name("index.json")
    index = _load(listed, _Index) if listed.is_file() else _Index()
    languages = {index.source_language, index.target_language} - {""}
    about = described(
        tidy(index.title) or "Yomitan dictionary", tidy(index.author), len(languages) > 1 or None
    )
    return about, _entries(path.parent, index.format or index.version, workspace)


def _load[T](path: Path, shape: type[T]) -> T:
    check_size(path, "contents", path.stat().st_size, MAX_PART)
    try:
        return msgspec.json.decode(path.read_bytes().removeprefix(codecs.BOM_UTF8), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise damaged(path, f"it is not Yomitan's JSON ({error})") from error


def _entries(folder: Path, version: int, workspace: Workspace) -> Iterator[Entry]:
    tag_rows = (row for bank in folder.glob("tag_bank_*.json") for row in _load(bank, list[list[Any]]))
    notes = {str(row[0]): str(row[3]) for row in tag_rows if len(row) > 3}
    banks = sorted(
        (int(found[1]), path) for path in folder.iterdir() if (found := TERM_BANK.fullmatch(path.name))
    )
    for done, (_, bank) in enumerate(banks):
        workspace.fraction = done / len(banks)
        # Terms are parsed one at a time: a whole bank as objects takes twenty times its size.
        for number, raw in enumerate(_load(bank, list[msgspec.Raw]), 1):
            try:
                row = msgspec.json.decode(raw, type=list[Any])
                term = msgspec.convert([*row[:5], row[5:]] if version == 1 else row, _Term)
                yield from _term_entries(term, notes)
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                raise damaged(bank, f"term {number:,} is malformed ({error})") from error


def _term_entries(term: _Term, notes: dict[str, str]) -> Iterator[Entry]:
    word = tidy(term.word)
    # Elsewhere "arch" is architecture.
    tags = ["archaic" if tag == "arch" else tag for tag in (term.tags or "").split()]
    tags += [notes[tag] for tag in tags if tag in notes]
    pos = next(filter(None, map(word_class, tags + term.rules.split())), "")
    labels, topics = sort_tags(filter(is_label, tags))
    blank = Sense(word, pos, "", labels=labels, topics=topics, pronunciation=tidy(term.reading))
    for gloss in term.glossary:
        if isinstance(gloss, tuple):
            yield Form(word, tidy(gloss[0]), pos)
        elif isinstance(gloss, str):
            yield from split_senses(blank, text_lines(gloss))
        elif gloss.get("type") == "text":
            yield from split_senses(blank, text_lines(str(gloss.get("text", ""))))
        else:
            yield from split_senses(blank, html_lines(_as_html(gloss.get("content"), 0)))


def _as_html(content: Any, depth: int) -> str:
    """Structured content is HTML written as JSON, with the role of an element under `data`."""
    if depth > MAX_NESTING:
        raise RecursionError(f"it is nested more than {MAX_NESTING} deep")
    if isinstance(content, str):
        return html.escape(content).replace("\n", "<br>")
    if isinstance(content, list):
        return "".join(_as_html(part, depth + 1) for part in content)
    if not isinstance(content, dict):
        return ""
    role = str(content["data"].get("content", "")) if isinstance(content.get("data"), dict) else ""
    if role == "tags" and isinstance(content.get("content"), list):
        names = [str(tag.get("title", "")) for tag in content["content"] if isinstance(tag, dict)]
        return "".join(f"({html.escape(name)}) " for name in names if word_class(name) or is_label(name))
    tag = html.escape(str(content.get("tag", "span")))
    role = "example" if "example" in role else role
    return f'<{tag} class="{html.escape(role)}">{_as_html(content.get("content"), depth + 1)}</{tag}>'
