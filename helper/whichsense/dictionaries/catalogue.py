"""The dictionaries that can be added by name: downloads, and those installed for the system's dictd."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from whichsense.errors import WhichsenseError

GCIDE = "gcide"
_DICTD_FOLDERS = (
    "/usr/share/dictd",
    "/usr/share/dict",
    "/usr/local/share/dictd",
    "/opt/homebrew/share/dictd",
)


class Offer(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(pattern=r"^\w[\w-]{0,63}\Z")]
    title: str
    address: str
    """A URL to download, or the path of a system dictionary's index."""
    description: str = ""
    licence: str = ""
    bytes: int = 0
    sha256: str = ""
    origin: Literal["download", "system"] = "download"


_DOWNLOADS = (
    Offer(
        GCIDE,
        "Webster 1913 (GCIDE)",
        "https://ftp.gnu.org/gnu/gcide/gcide-0.54.tar.xz",
        "Webster's Unabridged with later additions. Strong on older and literary English.",
        "GPL-3.0-or-later",
        14_803_080,
        "22416f6f36175b160dc388b7547512514d464473cf7d7c898d738efb26c51d42",
    ),
    # The dump is rebuilt often and old ones are not kept, so it has no checksum to pin.
    Offer(
        "wiktionary",
        "Wiktionary",
        "https://kaikki.org/dictionary/raw-wiktextract-data.jsonl.gz",
        "The widest coverage of modern words and slang. The download has every language; English is kept.",
        "CC BY-SA 4.0",
        2_800_000_000,
    ),
)
_SYSTEM = {
    GCIDE: (_DOWNLOADS[0].title, _DOWNLOADS[0].description, "GPL"),
    "foldoc": ("Free On-line Dictionary of Computing", "Computing terms, languages and acronyms.", "GFDL"),
    "jargon": ("The Jargon File", "Programmers' slang and folklore.", "Public domain"),
}


def offers() -> dict[str, Offer]:
    """By name. The system's copy of a dictionary takes the place of its download."""
    return {offer.name: offer for offer in (*_DOWNLOADS, *_extra_downloads(), *system_offers())}


def system_offers() -> list[Offer]:
    chosen = os.environ.get("WHICHSENSE_DICTD_PATH")
    folders = _DICTD_FOLDERS if chosen is None else filter(None, chosen.split(os.pathsep))
    indexes = [
        index for folder in folders if os.access(folder, os.R_OK) for index in Path(folder).glob("*.index")
    ]
    found = []
    for index in sorted(indexes):
        name = re.sub(r"\W+", "-", index.stem.lower())
        data = [path for path in map(index.with_suffix, (".dict.dz", ".dict")) if path.is_file()]
        # The dictd edition of WordNet would only repeat the built-in one.
        if data and index.is_file() and name not in ("wn", "wordnet"):
            title, description, licence = _SYSTEM.get(name) or _describe(name)
            size = index.stat().st_size + data[0].stat().st_size
            found.append(Offer(name, title, str(index), description, licence, size, origin="system"))
    return found


def _describe(name: str) -> tuple[str, str, str]:
    if pair := re.fullmatch(r"freedict-(\w+)-(\w+)", name):
        return f"FreeDict {pair[1]}–{pair[2]}", "Translations, shown under their own heading.", "Mostly GPL"
    return name, "A dictd dictionary installed on this computer.", ""


def _extra_downloads() -> list[Offer]:
    """Mirrors, or an organisation's own dictionaries."""
    if not (listed := os.environ.get("WHICHSENSE_CATALOGUE")):
        return []
    try:
        return msgspec.json.decode(Path(listed).read_bytes(), type=list[Offer])
    except (OSError, msgspec.DecodeError) as error:
        message = f"WHICHSENSE_CATALOGUE names {listed}, which cannot be used: {error}. Correct or unset it."
        raise WhichsenseError("bad_catalogue", message) from error
