"""Replies already fetched, the least recently used making way at a size cap."""

import hashlib
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from whichsense.database import Database
from whichsense.errors import WhichsenseError

FORMAT = 1
MAX_BYTES = 200 * 2**20
_MONTH = 30 * 24 * 3600.0
_SCHEMA = """
CREATE TABLE replies (key BLOB PRIMARY KEY, fetched_at REAL, used_at REAL, size INTEGER, body BLOB);
CREATE INDEX replies_by_use ON replies (used_at, size)
"""
_EVICT = """
DELETE FROM replies WHERE rowid IN (
    SELECT rowid FROM (SELECT rowid, sum(size) OVER (ORDER BY used_at DESC) AS held FROM replies)
    WHERE held > ?
)
"""
_ROW_OVERHEAD = 100


class PageCache:
    def __init__(self, home: Path, max_bytes: int = MAX_BYTES) -> None:
        self._max_bytes = max_bytes
        path = home / "cache" / f"pages-{FORMAT}.sqlite"
        path.parent.mkdir(exist_ok=True)
        try:
            self._database = Database(path, _SCHEMA, FORMAT, synced=False)
        except WhichsenseError:
            for damaged in path.parent.glob(f"{path.name}*"):
                damaged.unlink()
            self._database = Database(path, _SCHEMA, FORMAT, synced=False)

    def through[T](self, name: str, shape: type[T], fetch: Callable[[], T], lifetime: float = _MONTH) -> T:
        """The stored value, or else what `fetch` returns. When it raises, nothing is stored."""
        key = hashlib.sha256(name.encode()).digest()
        # A cache that cannot be used costs only time.
        with (
            suppress(WhichsenseError, zlib.error, msgspec.DecodeError),
            self._database.writing() as connection,
        ):
            select = "SELECT body FROM replies WHERE key = ? AND fetched_at > ?"
            for (body,) in connection.execute(select, [key, time.time() - lifetime]).fetchall():
                connection.execute("UPDATE replies SET used_at = ? WHERE key = ?", [time.time(), key])
                return msgspec.json.decode(zlib.decompress(body), type=shape)
        value = fetch()
        body = zlib.compress(msgspec.json.encode(value))
        with suppress(WhichsenseError), self._database.writing() as connection:
            row = [key, time.time(), time.time(), len(body) + _ROW_OVERHEAD, body]
            connection.execute("REPLACE INTO replies VALUES (?, ?, ?, ?, ?)", row)
            if connection.execute("SELECT sum(size) FROM replies").fetchone()[0] > self._max_bytes:
                connection.execute(_EVICT, [0.9 * self._max_bytes])
        return value

    def close(self) -> None:
        self._database.close()
