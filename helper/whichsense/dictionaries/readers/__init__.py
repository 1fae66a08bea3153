"""One reader for each format. Each module's `read(path, workspace)` returns its `Contents`."""

import re
from collections.abc import Iterable
from pathlib import Path

from whichsense.dictionaries.entry import About, Entry, Kind
from whichsense.errors import WhichsenseError

Contents = tuple[About, Iterable[Entry]]

_SPECIALIST = re.compile(
    r"comput|jargon|glossary|medic|legal|\blaw\b|\bterms\b|acronym|techni", re.IGNORECASE
)
_LONGEST_TITLE = 200


def damaged(path: Path, reason: str) -> WhichsenseError:
    return WhichsenseError(
        "damaged_file", f"{path.name} cannot be read: {reason}. Download or export it again, and retry."
    )


def described(title: str, author: str = "", bilingual: bool | None = None) -> About:
    """For a dictionary that gives little more than its title."""
    title = title[:_LONGEST_TITLE]
    kind: Kind = "historical" if "1913" in title else "specialist" if _SPECIALIST.search(title) else "general"
    credit = ", ".join(filter(None, [title, author[:_LONGEST_TITLE]]))
    return About(title, credit, kind=kind, bilingual=bilingual)
