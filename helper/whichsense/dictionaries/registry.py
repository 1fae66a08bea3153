"""The reader's choices: which dictionaries are installed, their order, switches and preferences."""

import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from whichsense.dictionaries.store import Summary
from whichsense.errors import WhichsenseError

FORMAT = 1


class Installed(msgspec.Struct):
    file: str
    summary: Summary
    enabled: bool = True
    preferred: bool = False
    preferred_sites: tuple[str, ...] = ()


class Choices(msgspec.Struct):
    installed: dict[str, Installed] = {}
    """By name, in the reader's order."""
    declined: set[str] = set()
    """Names that are not to be installed unasked again."""


class Registry:
    """The choices as one record in a synced SQLite file that several processes share."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.RLock()
        self._seen: tuple[int, Choices] | None = None
        with self._explaining():
            self._database = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
            self._close = weakref.finalize(self, self._database.close)
            self._database.execute("PRAGMA synchronous = FULL")
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
            if version == 0:
                self._database.executescript(
                    "BEGIN IMMEDIATE; CREATE TABLE IF NOT EXISTS choices (id INTEGER PRIMARY KEY, body BLOB);"
                    f"PRAGMA user_version = {FORMAT}; COMMIT;"
                )
            elif version != FORMAT:
                raise WhichsenseError(
                    "newer_data", f"{path} was written by a newer Whichsense. Upgrade Whichsense to use it."
                )

    def current(self) -> Choices:
        """The same object until some process changes the choices. Do not alter it."""
        with self._lock, self._explaining():
            (version,) = self._database.execute("PRAGMA data_version").fetchone()
            if self._seen is None or self._seen[0] != version:
                self._seen = (version, self._load())
            return self._seen[1]

    @contextmanager
    def changing(self) -> Iterator[Choices]:
        """Choices to alter, saved at the end. Other writers wait until then."""
        with self._lock, self._explaining(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            # A connection's own commits do not change its data_version.
            self._seen = None
            choices = self._load()
            yield choices
            self._database.execute("REPLACE INTO choices VALUES (1, ?)", [msgspec.json.encode(choices)])

    def close(self) -> None:
        with self._lock:
            self._close()

    def _load(self) -> Choices:
        rows = self._database.execute("SELECT body FROM choices").fetchall()
        return msgspec.json.decode(rows[0][0], type=Choices) if rows else Choices()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
            if isinstance(error, sqlite3.OperationalError):
                advice = "Check that its disk has room and can be written to."
            else:
                advice = "Move that file away, then add your dictionaries again."
            message = f"The list of dictionaries in {self._path} cannot be used: {error}. {advice}"
            raise WhichsenseError("storage_failed", message) from error
