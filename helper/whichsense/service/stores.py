"""The files that hold the reader's own data, and whether they can be used."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from whichsense.database import newer_data
from whichsense.dictionaries import registry
from whichsense.errors import WhichsenseError
from whichsense.jobs import queue, settings
from whichsense.signatures import store as signatures


class Store(NamedTuple):
    holds: str
    format: int


STORES = {
    "saved-words.sqlite": Store("saved words", 1),
    "corrections.sqlite": Store("picked meanings", 1),
    registry.FILE: Store("the list of dictionaries", registry.FORMAT),
    "signatures.sqlite": Store("what was learned", signatures.FORMAT),
    "learning.sqlite": Store("the words waiting to be learned", queue.FORMAT),
    "learning-settings.sqlite": Store("the settings of learning", settings.FORMAT),
}


def with_journals(path: Path) -> list[Path]:
    """A database and the files beside it that are part of it, as far as they exist."""
    parts = (path.with_name(path.name + ending) for ending in ("-wal", "-shm", "-journal", ""))
    return [part for part in parts if part.exists()]


def verify(path: Path, newest_format: int) -> None:
    """Reads every page, and changes none."""
    try:
        with closing(connect(path)) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            (version,) = database.execute("PRAGMA user_version").fetchone()
        # SQLite 3.40 sees nulls in sound tables without row ids. It checks pages before it checks values.
        if not verdict.startswith(("ok", "NULL value")):
            raise sqlite3.DatabaseError("some of its pages are corrupt")
    except sqlite3.OperationalError as error:
        raise WhichsenseError("storage_failed", f"{path} cannot be opened: {error}.") from error
    except (sqlite3.DatabaseError, UnicodeError) as error:
        raise WhichsenseError("damaged_file", f"{path} is damaged: {error}.") from error
    if version > newest_format:
        raise newer_data(path)


def connect(path: Path) -> sqlite3.Connection:
    # Read-only access could not roll back what a killed process left half done.
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=30)
