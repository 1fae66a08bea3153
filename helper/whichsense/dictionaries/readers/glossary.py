"""The reader's own glossary: a table of words and definitions."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from whichsense.dictionaries.entry import About, Entry, Sense
from whichsense.dictionaries.labels import sort_tags, word_class
from whichsense.dictionaries.readers import Contents
from whichsense.dictionaries.readers.columns import Columns, find_columns
from whichsense.dictionaries.readers.tables import Row, tables
from whichsense.dictionaries.text.lines import one_line, text_lines
from whichsense.dictionaries.text.senses import split_senses
from whichsense.dictionaries.workspace import Workspace
from whichsense.errors import WhichsenseError

_SAMPLE = 200
_WORD_WITH_CLASS = re.compile(r"(.+) \(([^()]+)\)")


def read(path: Path, workspace: Workspace) -> Contents:
    title = path.name.rsplit(".", 1)[0]
    return About(title, f"Your glossary {title}", kind="specialist"), _entries(path, workspace)


def _entries(path: Path, workspace: Workspace) -> Iterator[Entry]:
    has_glossary = False
    for separator, table in tables(path, workspace):
        rows = filter(any, ([cell.strip() for cell in row] for row in table))
        sample = list(islice(rows, _SAMPLE))
        columns, start = find_columns(sample)
        if not columns:
            continue
        has_glossary = True
        header = sample[start - 1] if start else None
        width = len(header) if header else min(len(row) for row in sample if len(row) > max(columns.values()))
        for row in chain(sample[start:], rows):
            if len(row) > width and columns["definition"] == width - 1 and separator in (",", ";"):
                # A definition typed without quotes falls apart at its own commas.
                row = [*row[: width - 1], f"{separator} ".join(filter(None, row[width - 1 :]))]
            if row != header:
                yield from _row_entries(row, columns)
    if not has_glossary:
        raise WhichsenseError(
            "bad_glossary",
            f"{path.name} has no column of words with a column of definitions beside it. Head them "
            '"word" and "definition", and separate them with a tab, comma or semicolon.',
        )


def _row_entries(row: Row, columns: Columns) -> Iterator[Entry]:
    cells = dict.fromkeys(("word", "definition", "pos", "example", "pronunciation", "topic", "synonyms"), "")
    cells |= {name: row[at] for name, at in columns.items() if at < len(row)}
    word, pos = one_line(cells["word"]), word_class(cells["pos"].strip("()"))
    if (found := _WORD_WITH_CLASS.fullmatch(word)) and word_class(found[2]) and found[2].islower():
        word, pos = found[1], pos or word_class(found[2])
    labels, topics = sort_tags(_listed(cells["topic"]))
    blank = Sense(
        word,
        pos,
        "",
        labels=labels,
        topics=topics,
        examples=tuple(filter(None, [one_line(cells["example"])])),
        synonyms=_listed(cells["synonyms"]),
        pronunciation=one_line(cells["pronunciation"]),
    )
    return split_senses(blank, text_lines(cells["definition"]))


def _listed(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(one_line, re.split("[,;]", cell)))) if cell else ()
