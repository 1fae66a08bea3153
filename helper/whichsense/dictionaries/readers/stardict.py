"""StarDict: an .ifo description, an .idx index, a .dict data file, and perhaps .syn synonyms."""

import struct
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from whichsense.dictionaries.entry import Entry, Form, Sense
from whichsense.dictionaries.readers import Contents, damaged, described
from whichsense.dictionaries.readers.spans import Span, articles, companion, required_companion
from whichsense.dictionaries.streams import open_inflated
from whichsense.dictionaries.text.lines import Line, html_lines, one_line, text_lines, tidy
from whichsense.dictionaries.text.senses import split_senses
from whichsense.dictionaries.workspace import Workspace

_FIRST_LINE = "StarDict's dict ifo file"
_CHUNK = 1 << 16


def read(path: Path, workspace: Workspace) -> Contents:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        first, *lines = file.read(1 << 20).strip().split("\n")
    if first.strip() != _FIRST_LINE:
        raise damaged(path, f'its first line is not "{_FIRST_LINE}"')
    info = {key.strip(): value.strip() for key, _, value in (line.partition("=") for line in lines)}
    index = required_companion(path, path.stem, ".idx", ".idx.gz")
    data = required_companion(path, path.stem, ".dict.dz", ".dict")
    about = described(one_line(info.get("bookname", "")) or path.stem, one_line(info.get("author", "")))
    return about, _entries(info, index, data, companion(path, path.stem, ".syn", ".syn.dz"), workspace)


def _entries(
    info: dict[str, str], index: Path, data: Path, synonyms: Path | None, workspace: Workspace
) -> Iterator[Entry]:
    for words, body in articles(_spans(info, index), data, workspace):
        lines, pronunciation = [], ""
        for kind, field in _fields(body, info.get("sametypesequence", "")):
            text = field.decode(errors="replace")
            if kind == "t":
                pronunciation = tidy(text)
            elif kind in "hgxk":
                # Pango and XDXF keep their line ends, where HTML does not.
                lines += [*html_lines(text if kind == "h" else text.replace("\n", "<br>")), Line("", "rule")]
            elif kind in "mlwy":
                lines += [*text_lines(text), Line("", "rule")]
        for word in words:
            yield from split_senses(Sense(word, "", "", pronunciation=pronunciation), lines)
    if synonyms:
        yield from _synonyms(synonyms, _spans(info, index), workspace)


def _spans(info: dict[str, str], index: Path) -> Iterator[Span]:
    count = 0
    for word, (offset, length) in _records(index, ">QI" if info.get("idxoffsetbits") == "64" else ">II"):
        count += 1
        yield word, offset, length
    promised = info.get("wordcount", "")
    if promised.isdecimal() and len(promised) < 12 and count < int(promised):
        raise damaged(index, f"it lists {count:,} of the {int(promised):,} words that the .ifo file promises")


def _synonyms(path: Path, spans: Iterator[Span], workspace: Workspace) -> Iterator[Form]:
    with closing(workspace.database()) as database:
        database.execute("CREATE TABLE words (number INTEGER PRIMARY KEY, word TEXT)")
        database.executemany("INSERT INTO words VALUES (?, ?)", enumerate(span[0] for span in spans))
        for form, number in _records(path, ">I"):
            found = database.execute("SELECT word FROM words WHERE number = ?", number).fetchone()
            if not found:
                raise damaged(path, "it refers to a word that the index lacks")
            yield Form(form, found[0])


def _records(path: Path, layout: str) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """Each is a word that ends in a zero byte, then some numbers."""
    numbers = struct.Struct(layout)
    pending = b""
    with open_inflated(path) as stream:
        while len(pending) < _CHUNK and (chunk := stream.read(_CHUNK)):
            pending += chunk
            at = 0
            while 0 <= (end := pending.find(0, at)) < len(pending) - numbers.size:
                yield tidy(pending[at:end].decode(errors="replace")), numbers.unpack_from(pending, end + 1)
                at = end + 1 + numbers.size
            pending = pending[at:]
    if pending:
        raise damaged(path, "it breaks off in the middle of a word")


def _fields(body: bytes, sequence: str) -> Iterator[tuple[str, bytes]]:
    """Lower-case types end in a zero byte; upper-case ones, sounds and pictures, start with their length."""
    at = number = 0
    while at < len(body):
        if sequence:
            kind = sequence[number]
            number += 1
            if number == len(sequence):
                yield kind, body[at:]
                return
        else:
            kind = chr(body[at])
            at += 1
        if kind.isupper():
            at += 4 + int.from_bytes(body[at : at + 4], "big")
        else:
            end = len(body) if (zero := body.find(0, at)) < 0 else zero
            yield kind, body[at:end]
            at = end + 1
