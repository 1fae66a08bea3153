"""Scratch folders for imports, which a later import clears if their process was killed."""

import errno
import re
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from whichsense.dictionaries.store import Dictionary
from whichsense.errors import WhichsenseError

_UNSAFE = re.compile(r'[\x00-\x1f\\/:*?"<>|]')


@dataclass
class Workspace:
    """What a reader may use and must keep up to date while it reads."""

    folder: Path
    wordnet: Dictionary | None = None
    """A reference for what is English."""
    fraction: float | None = None
    """How much of the source has been read."""

    def database(self) -> sqlite3.Connection:
        """A throwaway database, for sorting more than fits in memory."""
        database = sqlite3.connect(self.folder / secrets.token_hex(8))
        database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -24000;"
        )
        return database


@contextmanager
def workspace(parent: Path) -> Iterator[Workspace]:
    parent.mkdir(parents=True, exist_ok=True)
    _clear_abandoned(parent)
    folder = parent / secrets.token_hex(8)
    try:
        # The lock comes before the folder, so a folder whose lock is free has no living owner.
        with FileLock(folder.with_suffix(".lock"), thread_local=False):
            folder.mkdir()
            yield Workspace(folder)
    finally:
        _clear(folder)


def _clear_abandoned(parent: Path) -> None:
    for folder in filter(Path.is_dir, list(parent.iterdir())):
        with suppress(Timeout):
            with FileLock(folder.with_suffix(".lock"), timeout=0):
                pass
            _clear(folder)


def _clear(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        folder.with_suffix(".lock").unlink()


def safe_name(name: str) -> str:
    """The last part of a path that someone else wrote, fit to name a file on any system."""
    return _UNSAFE.sub("_", PurePosixPath(name.replace("\\", "/")).name)[-120:].strip(". ") or "unnamed"


@contextmanager
def explaining_storage(home: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise storage_error(error, home) from error


def storage_error(error: OSError | sqlite3.Error, home: Path) -> WhichsenseError:
    if isinstance(error, OSError):
        is_full = error.errno in (errno.ENOSPC, errno.EFBIG) or "quota" in str(error)
    else:
        is_full = getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL
    if is_full:
        message = f"The disk that holds {home} is full. Nothing was changed. Free some space and try again."
        return WhichsenseError("disk_full", message)
    return WhichsenseError(
        "storage_failed",
        f"A file could not be read or written ({error}). Nothing was changed. "
        f"Check its permissions, and that the disk that holds {home} has room.",
    )
