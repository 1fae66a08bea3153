"""What is slow to work out about a headword, kept on disk. Losing it costs only time."""

import json
import logging
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlitedict import SqliteDict

FORMAT = 1

# sqlitedict logs each failure before raising it; here a failure is only a miss.
logging.getLogger("sqlitedict").setLevel(logging.CRITICAL)


class SenseCache:
    """A value is served only under the stamp that it was stored with, and a new stamp overwrites it."""

    def __init__(self, home: Path) -> None:
        self._path = home / "cache" / f"senses-{FORMAT}.sqlite"
        self._table = self._open()

    def get(self, key: str, stamp: str) -> Any:
        try:
            stored = self._table.get(key) if self._table is not None else None
        except (sqlite3.Error, ValueError) as error:
            self._recover(error)
            return None
        return stored["value"] if stored and stored["stamp"] == stamp else None

    def put(self, key: str, stamp: str, value: Any) -> None:
        try:
            if self._table is not None:
                self._table[key] = {"stamp": stamp, "value": value}
        except sqlite3.Error as error:
            self._recover(error)

    def close(self) -> None:
        table, self._table = self._table, None
        if table is not None:
            with suppress(sqlite3.Error):
                table.close()

    def _open(self) -> SqliteDict | None:
        for _ in range(2):
            try:
                self._path.parent.mkdir(exist_ok=True)
                # sqlitedict opens the file in a thread of its own, which prints a traceback if it is damaged.
                probe = sqlite3.connect(self._path)
                try:
                    probe.execute("PRAGMA journal_mode = WAL")
                finally:
                    probe.close()
                return SqliteDict(
                    str(self._path),
                    autocommit=True,
                    journal_mode="WAL",
                    encode=json.dumps,
                    decode=json.loads,
                    outer_stack=False,
                )
            except (sqlite3.Error, OSError) as error:
                if _is_damage(error):
                    self._set_aside()
        return None

    def _recover(self, error: Exception) -> None:
        if _is_damage(error):
            self.close()
            self._set_aside()
            self._table = self._open()

    def _set_aside(self) -> None:
        for path in list(self._path.parent.glob(f"{self._path.name}*")):
            with suppress(OSError):
                path.replace(path.with_name(f"damaged-{path.name}"))


def _is_damage(error: Exception) -> bool:
    """A full disk or a lock is an OperationalError, and passes."""
    return isinstance(error, ValueError) or type(error) is sqlite3.DatabaseError
