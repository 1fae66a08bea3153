"""What has been learned, by headword."""

import threading
import time
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from whichsense.database import Database
from whichsense.errors import WhichsenseError
from whichsense.senses.learned import Learned
from whichsense.signatures.lesson import Account, Lesson

FORMAT = 1
_SCHEMA = """
CREATE TABLE lessons (
    key TEXT PRIMARY KEY, learned_at REAL NOT NULL, learned BLOB NOT NULL, account BLOB NOT NULL
);
CREATE INDEX lessons_by_time ON lessons (learned_at, key)
"""
# A few megabytes. Reading a word again takes a fraction of a millisecond.
_WORDS_IN_MEMORY = 32


class SignatureStore:
    """Safe under threads, and follows what other processes learn."""

    def __init__(self, home: Path) -> None:
        self._path = home / "signatures.sqlite"
        self._recent: OrderedDict[str, tuple[float, Learned]] = OrderedDict()
        self._lock = threading.Lock()

    @cached_property
    def _database(self) -> Database:
        # Opened on first use, so that a damaged file costs the signatures and not the lookups.
        return Database(self._path, _SCHEMA, FORMAT)

    def get(self, key: str) -> Learned | None:
        """What a lookup needs. Do not alter it."""
        times = self._rows("SELECT learned_at FROM lessons WHERE key = ?", key)
        if not times:
            return None
        with self._lock:
            held = self._recent.pop(key, None)
            if held is None or held[0] != times[0][0]:
                rows = self._rows("SELECT learned_at, learned FROM lessons WHERE key = ?", key)
                if not rows:
                    return None
                held = (rows[0][0], self._decode(key, rows[0][1], Learned))
            self._recent[key] = held
            if len(self._recent) > _WORDS_IN_MEMORY:
                self._recent.popitem(last=False)
        return held[1]

    def lesson(self, key: str) -> Lesson | None:
        for learned, account in self._rows("SELECT learned, account FROM lessons WHERE key = ?", key):
            return Lesson(key, self._decode(key, learned, Learned), self._decode(key, account, Account))
        return None

    def lessons(self) -> Iterator[Lesson]:
        keys = self._database.rows("SELECT key FROM lessons ORDER BY key")
        return filter(None, (self.lesson(key) for (key,) in keys))

    def has(self, key: str) -> bool:
        return bool(self._rows("SELECT 1 FROM lessons WHERE key = ?", key))

    def count(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM lessons")[0][0])

    def latest(self, most: int) -> list[str]:
        rows = self._database.rows("SELECT key FROM lessons ORDER BY learned_at DESC LIMIT ?", [most])
        return [key for (key,) in rows]

    def put(self, lessons: Iterable[Lesson]) -> int:
        """All of them or none. Returns how many."""
        encode = msgspec.msgpack.encode
        rows = ((each.key, time.time(), encode(each.learned), encode(each.account)) for each in lessons)
        with self._database.writing() as connection:
            return connection.executemany("REPLACE INTO lessons VALUES (?, ?, ?, ?)", rows).rowcount

    def forget(self, keys: Iterable[str]) -> int:
        with self._database.writing() as connection:
            return connection.executemany(
                "DELETE FROM lessons WHERE key = ?", ([key] for key in keys)
            ).rowcount

    def close(self) -> None:
        if "_database" in vars(self):
            self._database.close()

    def _rows(self, query: str, key: str) -> list[Any]:
        try:
            return self._database.rows(query, [key])
        except UnicodeEncodeError:
            # Half of a surrogate pair is no headword.
            return []

    def _decode[T](self, key: str, body: bytes, shape: type[T]) -> T:
        try:
            return msgspec.msgpack.decode(body, type=shape)
        except (msgspec.DecodeError, UnicodeError) as error:
            message = (
                f"What was learned of {key!r} is damaged. Run `whichsense learning forget` on that word."
            )
            raise WhichsenseError("storage_failed", message) from error
