"""Scratch folders for imports, which a later import clears if their process was killed."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout


@dataclass
class Workspace:
    """What a reader may use and must keep up to date while it reads."""

    folder: Path
    fraction: float | None = None
    """How much of the source has been read."""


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
