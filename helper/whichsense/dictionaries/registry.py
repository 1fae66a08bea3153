"""The reader's choices: which dictionaries are installed, their order, switches and preferences."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from whichsense.database import Database
from whichsense.dictionaries.store import Summary
from whichsense.errors import WhichsenseError

FORMAT = 1
FILE = "dictionaries.sqlite"
_SCHEMA = "CREATE TABLE choices (id INTEGER PRIMARY KEY, body BLOB)"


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

    def __init__(self, home: Path) -> None:
        # Every lookup needs this file, so it must open on a full disk.
        self._database = Database(home / FILE, _SCHEMA, FORMAT, write_ahead=False)
        self._lock = threading.RLock()
        self._seen: tuple[int, Choices] | None = None

    def current(self) -> Choices:
        """The same object until some process changes the choices. Do not alter it."""
        with self._lock:
            changes = self._database.outside_changes()
            if self._seen is None or self._seen[0] != changes:
                self._seen = (changes, self._load())
            return self._seen[1]

    @contextmanager
    def changing(self) -> Iterator[Choices]:
        """Choices to alter, saved at the end. Other writers wait until then."""
        with self._lock, self._database.writing() as connection:
            self._seen = None
            choices = self._load()
            yield choices
            connection.execute("REPLACE INTO choices VALUES (1, ?)", [msgspec.json.encode(choices)])

    def close(self) -> None:
        self._database.close()

    def _load(self) -> Choices:
        rows = self._database.rows("SELECT body FROM choices")
        try:
            return msgspec.json.decode(rows[0][0], type=Choices) if rows else Choices()
        except (msgspec.DecodeError, UnicodeError, TypeError) as error:
            advice = "Restore it from a backup, or move it away and add your dictionaries again."
            raise WhichsenseError("storage_failed", f"{self._database.path} is damaged. {advice}") from error
