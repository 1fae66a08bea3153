"""A folder of documents as a source: indexed once, and searched with no network."""

import hashlib
import os
import re
import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from filelock import FileLock
from tqdm import tqdm

from whichsense.errors import WhichsenseError
from whichsense.web import documents
from whichsense.web.source import Page, Query, plain

FORMAT = 1
# A document can be a book, so the unit of search is a passage: whole sentences, about this many characters.
_PASSAGE = 900
_BREAK = re.compile(r"\n|(?<=[.!?])\s")


class Corpus:
    is_remote = False

    def __init__(self, folder: Path, home: Path) -> None:
        self.name = "corpus"
        self._index = _indexed(folder.expanduser().resolve(), home / "cache")
        self._database = sqlite3.connect(
            f"{self._index.as_uri()}?immutable=1", uri=True, check_same_thread=False
        )
        self._close = weakref.finalize(self, self._database.close)
        self._lock = threading.Lock()

    def search(self, query: Query, most: int) -> list[Page]:
        select = "SELECT rowid, title, text FROM passages WHERE passages MATCH ? ORDER BY rank LIMIT ?"
        return [
            Page(f"passage:{row}", f"{title}\n{text}") for row, title, text in self._rows(select, query, most)
        ]

    def count(self, query: Query) -> int:
        return int(self._rows("SELECT count(*) FROM passages WHERE passages MATCH ?", query)[0][0])

    def close(self) -> None:
        with self._lock:
            self._close()

    def _rows(self, select: str, query: Query, *values: int) -> list[sqlite3.Row]:
        try:
            with self._lock:
                return self._database.execute(select, [_match(query), *values]).fetchall()
        except sqlite3.DatabaseError as error:
            message = f"The index {self._index} is damaged: {error}. Delete it, and it will be made again."
            raise WhichsenseError("storage_failed", message) from error


def passages(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        found = _BREAK.search(text, start + _PASSAGE, start + 2 * _PASSAGE)
        end = found.end() if found else start + 2 * _PASSAGE
        if passage := text[start:end].strip():
            yield passage
        start = end


def _match(query: Query) -> str:
    wanted = " ".join(f'"{plain(term)}"' for term in query.terms)
    return f'({wanted}) NOT "{plain(query.without)}"' if " " in plain(query.without) else wanted


def _indexed(folder: Path, cache: Path) -> Path:
    """The index of the folder as it is now, made if need be."""
    files = documents.find_files(folder)
    prefix = f"corpus-{_digest(folder)}"
    state = [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    index = cache / f"{prefix}-{_digest([FORMAT, *state])}.sqlite"
    cache.mkdir(exist_ok=True)
    with FileLock(cache / f"{prefix}.lock"):
        if not index.exists():
            for outdated in cache.glob(f"{prefix}-*"):
                outdated.unlink()
            partial = index.with_suffix(".partial")
            try:
                _write(files, partial)
                partial.replace(index)
            except sqlite3.OperationalError as error:
                message = (
                    f"{folder} could not be indexed: {error}. Check that {cache} has room for twice its text."
                )
                raise WhichsenseError("storage_failed", message) from error
            finally:
                partial.unlink(missing_ok=True)
    return index


def _write(files: list[Path], path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
            "CREATE VIRTUAL TABLE passages USING fts5(title, text, tokenize = 'porter unicode61');"
            "INSERT INTO passages (passages, rank) VALUES ('hashsize', 32000000);"
        )
        for file in tqdm(files, "Indexing", unit="file", leave=False, disable=None):
            rows = ((each.title or "", text) for each in documents.read(file) for text in passages(each.text))
            database.executemany("INSERT INTO passages VALUES (?, ?)", rows)
        database.commit()
    with path.open("rb+") as written:
        os.fsync(written.fileno())


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]
