"""One reader for each format. Each module's `read(path, workspace)` returns its `Contents`."""

from collections.abc import Iterable
from pathlib import Path

from whichsense.dictionaries.entry import About, Entry
from whichsense.errors import WhichsenseError

Contents = tuple[About, Iterable[Entry]]


def damaged(path: Path, reason: str) -> WhichsenseError:
    return WhichsenseError(
        "damaged_file", f"{path.name} cannot be read: {reason}. Download or export it again, and retry."
    )
