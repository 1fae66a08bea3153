"""A versioned SQLite file that threads and processes share, and whose commits survive a power cut."""

import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from whichsense.errors import WhichsenseError

_LOCK_SECONDS = 30


def newer_data(path: Path) -> WhichsenseError:
    return WhichsenseError(
        "newer_data", f"{path} was written by a newer Whichsense. Upgrade Whichsense to use it."
    )


class Database:
    """`synced=False` is for what can be rebuilt.

    With `write_ahead`, readers never wait for a writer. Without it, the file can be read on a full disk.
    """

    def __init__(
        self, path: Path, schema: str, version: int, *, synced: bool = True, write_ahead: bool = True
    ) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explaining():
            self._connection = sqlite3.connect(
                path, timeout=_LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._close = weakref.finalize(self, self._connection.close)
            self._connection.execute(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
            query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
            found, tables = self._connection.execute(query).fetchone()
            if found == 0 and tables:
                raise sqlite3.DatabaseError("it holds other data")
            # This rewrites the header, so a newer file is spared it.
            if write_ahead and found in (0, version):
                self._use_write_ahead_log()
        if self._version() == 0:
            with self.writing() as connection:
                if self._version() == 0:
                    for statement in schema.split(";"):
                        connection.execute(statement)
                    connection.execute(f"PRAGMA user_version = {version}")
        if self._version() != version:
            self.close()
            raise newer_data(path)

    def rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        with self._lock, self._explaining():
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. Other writers wait until it ends."""
        with self._lock, self._explaining(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection

    def outside_changes(self) -> int:
        """A number that changes whenever another connection commits."""
        return int(self.rows("PRAGMA data_version")[0][0])

    def close(self) -> None:
        with self._lock:
            self._close()

    def _version(self) -> int:
        return int(self.rows("PRAGMA user_version")[0][0])

    def _use_write_ahead_log(self) -> None:
        # When two processes make the file at once, SQLite refuses one of them without waiting.
        deadline = time.monotonic() + _LOCK_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if isinstance(error, sqlite3.OperationalError):
                advice = "Check that its disk has room and can be written to."
            else:
                advice = "Restore it from a backup, or move it away to start afresh."
            raise WhichsenseError(
                "storage_failed", f"{self.path} cannot be used: {error}. {advice}"
            ) from error
