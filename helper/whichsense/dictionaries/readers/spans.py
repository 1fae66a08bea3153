"""Articles of the formats that keep an index of offsets beside one data file: dictd and StarDict."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path

from whichsense.dictionaries.limits import MAX_ENTRY, MAX_INFLATED
from whichsense.dictionaries.readers import damaged
from whichsense.dictionaries.streams import check_inflation, check_size, open_inflated
from whichsense.dictionaries.workspace import Workspace
from whichsense.errors import WhichsenseError

Span = tuple[str, int, int]
"""A headword, and the offset and length of its article."""


def companion(path: Path, stem: str, *endings: str) -> Path | None:
    """The file beside `path` with that stem and one of the endings, in any letter case."""
    beside = {other.name.lower(): other for other in path.parent.iterdir()}
    return next(filter(None, (beside.get((stem + ending).lower()) for ending in endings)), None)


def required_companion(path: Path, stem: str, *endings: str) -> Path:
    if found := companion(path, stem, *endings):
        return found
    wanted = " or ".join(stem + ending for ending in endings)
    raise WhichsenseError(
        "missing_file", f"{path.name} is one part of a dictionary. Add it together with {wanted}."
    )


def articles(spans: Iterable[Span], data: Path, workspace: Workspace) -> Iterator[tuple[list[str], bytes]]:
    """Each article once, with its headwords, in one pass over the data."""
    packed = data.stat().st_size
    start = served = 0
    window = b""
    with open_inflated(data, workspace) as stream, closing(workspace.database()) as database:
        for (offset, length), group in groupby(_sorted(spans, data, database), key=lambda span: span[1:]):
            check_size(data, "an entry", length, MAX_ENTRY)
            # Articles may overlap, so what they add up to is limited too.
            check_inflation(data, packed, served := served + length)
            gap = offset - start - len(window)
            while gap > 0 and (skipped := stream.read(min(gap, MAX_ENTRY))):
                gap -= len(skipped)
            window, start = window[offset - start :], offset
            window += stream.read(max(0, length - len(window)))
            if len(window) < length:
                raise damaged(data, "it ends before the last entry of its index")
            yield [span[0] for span in group], window[:length]
        # A compressed file's checksum is only tested at its end.
        while stream.read(MAX_ENTRY):
            pass


def _sorted(spans: Iterable[Span], data: Path, database: sqlite3.Connection) -> Iterable[Span]:
    database.execute(
        "CREATE TABLE spans (offset, length, number, word, PRIMARY KEY (offset, length, number)) "
        "WITHOUT ROWID"
    )
    for number, (word, offset, length) in enumerate(spans):
        if offset + length > MAX_INFLATED:
            raise damaged(data, "its index points far past its end")
        database.execute("INSERT INTO spans VALUES (?, ?, ?, ?)", (offset, length, number, word))
    return database.execute("SELECT word, offset, length FROM spans ORDER BY offset, length, number")
