"""The meanings that the reader has picked as the right ones, site by site."""

import logging
from pathlib import Path

import msgspec
from msgspec import Struct

from whichsense.errors import WhichsenseError
from whichsense.messages import Meaning
from whichsense.saved.file import RecordFile

_log = logging.getLogger(__name__)
_SCHEMA = """CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT, site TEXT NOT NULL, senses BLOB NOT NULL, body BLOB NOT NULL,
    UNIQUE (site, senses) ON CONFLICT REPLACE)"""


class Correction(Struct, frozen=True, kw_only=True):
    """One pick. It holds nothing of the page but its site."""

    id: int = 0
    site: str
    lemma: str
    pos: str
    definition: str
    senses: frozenset[tuple[str, str]]
    """Dictionary and sense id, so that it holds however the senses are merged later."""
    log_odds: float
    """How much it adds to the meaning."""


def senses_of(meaning: Meaning) -> frozenset[tuple[str, str]]:
    return frozenset((source.dictionary, source.id) for source in meaning.sources)


class Corrections:
    def __init__(self, home: Path) -> None:
        self._file = RecordFile(home / "corrections.sqlite", _SCHEMA, 1)
        self._has_warned = False

    def on(self, site: str) -> tuple[Correction, ...]:
        """For ranking, newest first. A file that cannot be used does not stop lookups; `all` reports it."""
        if not site:
            return ()
        try:
            return self._select("WHERE site = ?", _site_key(site))
        except WhichsenseError as error:
            if not self._has_warned:
                _log.warning("%s", error)
            self._has_warned = True
            return ()

    def all(self) -> tuple[Correction, ...]:
        return self._select("")

    def add(self, site: str, meaning: Meaning, log_odds: float) -> Correction:
        """Picking a meaning again makes it the newest."""
        correction = Correction(
            site=_site_key(site),
            lemma=meaning.lemma,
            pos=meaning.pos,
            definition=meaning.definition,
            senses=senses_of(meaning),
            log_odds=log_odds,
        )
        row = (
            correction.site,
            msgspec.json.encode(sorted(correction.senses)),
            msgspec.json.encode(correction),
        )
        with self._file.writing() as database:
            added = database.execute("INSERT INTO corrections (site, senses, body) VALUES (?, ?, ?)", row)
        return msgspec.structs.replace(correction, id=added.lastrowid)

    def delete(self, number: int) -> None:
        with self._file.writing() as database:
            if not database.execute("DELETE FROM corrections WHERE id = ?", [str(number)]).rowcount:
                raise WhichsenseError("not_found", f"There is no pick {number}. It may be undone already.")

    def _select(self, condition: str, *values: str) -> tuple[Correction, ...]:
        query = f"SELECT id, body FROM corrections {condition} ORDER BY id DESC"
        return tuple(self._file.records(Correction, query, values))


def _site_key(site: str) -> str:
    return site.lower().rstrip(".").removeprefix("www.")
