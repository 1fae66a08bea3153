"""Wiktionary's entries for single words, kept as a dictionary that grows."""

import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import closing

import msgspec
from filelock import FileLock

from whichsense.dictionaries.entry import Entry, Form
from whichsense.dictionaries.library import Library
from whichsense.dictionaries.readers import wiktextract
from whichsense.dictionaries.workspace import storage_error, workspace
from whichsense.dictionaries.writer import Writer
from whichsense.errors import WhichsenseError
from whichsense.language.text import fold
from whichsense.web import wiktionary
from whichsense.web.client import Client

NAME = "wiktionary-online"
_ABOUT = msgspec.structs.replace(wiktextract.ABOUT, title="Wiktionary (online)")


def are_wanted(library: Library) -> bool:
    """Not beside the whole of Wiktionary, nor once the reader has switched them off."""
    installed = library.installed()
    if any(item.summary.title == wiktextract.ABOUT.title for item in installed.values()):
        return False
    return NAME not in installed or (installed[NAME].enabled and not installed[NAME].summary.imported)


def has(library: Library, key: str) -> bool:
    return NAME in library.installed() and bool(library.open([NAME])[0].senses(key))


def fetch(library: Library, client: Client, address: str, spellings: Iterable[str]) -> None:
    """What arrived before a failure is in the client's cache, so nothing is asked for twice."""
    _add(library, [entry for each in spellings for entry in wiktionary.entries(client, address, each)])


def look_for(library: Library, client: Client, address: str, word: str) -> bool:
    """For a word as the reader met it: in another letter case perhaps, or inflected."""
    entries = wiktionary.entries(client, address, word) or wiktionary.entries(client, address, word.lower())
    base = next((entry.lemma for entry in entries if isinstance(entry, Form)), None)
    entries += wiktionary.entries(client, address, base) if base else []
    _add(library, entries)
    return any(not isinstance(entry, Form) for entry in entries)


def _add(library: Library, entries: list[Entry]) -> None:
    try:
        with FileLock(library.folder / f"{NAME}.lock"):
            if new := [
                each for each in entries if isinstance(each, Form) or not has(library, fold(each.lemma))
            ]:
                _install(library, new)
    except (OSError, sqlite3.Error) as error:
        raise storage_error(error, library.home) from error


def _install(library: Library, entries: list[Entry]) -> None:
    earlier = library.installed().get(NAME)
    if earlier and earlier.summary.imported:
        message = f"One of your own dictionaries is named {NAME}. Add it again under another name."
        raise WhichsenseError("name_taken", message)
    with workspace(library.folder / "work") as work:
        compiled = work.folder / "compiled"
        with closing(Writer(compiled)) as writer:
            for entry in entries:
                writer.add(entry)
            summary = writer.finish(_ABOUT, imported=False)
        # A headword's senses never change once they are in, so what was cached of them stays valid.
        fingerprint = earlier.summary.fingerprint if earlier else secrets.token_hex(10)
        with closing(sqlite3.connect(compiled)) as database, database:
            if earlier:
                database.execute("ATTACH ? AS earlier", [str(library.folder / earlier.file)])
                database.execute("INSERT OR IGNORE INTO senses SELECT * FROM earlier.senses ORDER BY rowid")
                database.execute("INSERT OR IGNORE INTO forms SELECT * FROM earlier.forms")
            words, senses = database.execute("SELECT count(DISTINCT key), count(*) FROM senses").fetchone()
            summary = msgspec.structs.replace(summary, fingerprint=fingerprint, words=words, senses=senses)
            database.execute("UPDATE summary SET body = ?", [msgspec.json.encode(summary)])
        library.install(NAME, compiled, summary)
