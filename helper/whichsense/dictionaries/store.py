"""A compiled dictionary: one immutable SQLite file."""

import json
import sqlite3
import threading
import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec

from whichsense.dictionaries.entry import Form, Kind, Sense
from whichsense.errors import WhichsenseError

FORMAT = 1
SCHEMA = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE summary (body BLOB NOT NULL);
CREATE TABLE senses (key TEXT NOT NULL, id TEXT NOT NULL, body BLOB NOT NULL, UNIQUE (key, id));
CREATE TABLE forms (
    key TEXT NOT NULL, form TEXT NOT NULL, lemma TEXT NOT NULL, pos TEXT NOT NULL, marginal INTEGER NOT NULL,
    PRIMARY KEY (key, lemma, pos, marginal)
) WITHOUT ROWID;
"""
_KNOWN = """
SELECT value FROM json_each(?)
WHERE EXISTS (SELECT 1 FROM senses WHERE senses.key = value)
   OR EXISTS (SELECT 1 FROM forms WHERE forms.key = value AND form != lemma)
"""
_decode_sense = msgspec.json.Decoder(Sense).decode


class Summary(msgspec.Struct, frozen=True):
    """A compiled dictionary's description and size."""

    title: str
    credit: str
    licence: str
    kind: Kind
    bilingual: bool
    imported: bool
    fingerprint: str
    words: int
    senses: int


class Dictionary:
    """Senses and forms by key, where a key is a headword passed through `fold`. Safe under threads."""

    def __init__(self, path: Path, name: str) -> None:
        self.path = path
        self.name = name
        self._lock = threading.Lock()
        self._database = self._connect()
        # A replaced dictionary stays open until the last lookup that uses it lets go.
        self._close = weakref.finalize(self, self._database.close)
        if self._rows("PRAGMA user_version") != [(FORMAT,)]:
            raise self._unusable("it was compiled by another version of Whichsense")
        try:
            summary = msgspec.json.decode(self._rows("SELECT body FROM summary")[0][0], type=Summary)
        except (msgspec.DecodeError, UnicodeError, IndexError, TypeError) as error:
            raise self._unusable("its file is damaged") from error
        self.title = summary.title
        self.credit = summary.credit
        self.licence = summary.licence
        self.kind = summary.kind
        self.bilingual = summary.bilingual
        self.imported = summary.imported
        self.fingerprint = summary.fingerprint

    def senses(self, key: str) -> list[Sense]:
        """In the dictionary's own order."""
        rows = self._rows("SELECT id, body FROM senses WHERE key = ? ORDER BY rowid", [key])
        return [self._sense(*row) for row in rows]

    def bases(self, key: str) -> list[Form]:
        """What this is an inflection or another spelling of, or itself where it only looks like one."""
        rows = self._rows("SELECT form, lemma, pos, marginal FROM forms WHERE key = ?", [key])
        return [_form(*row) for row in rows]

    def known(self, keys: Iterable[str]) -> set[str]:
        """Those of the keys that have senses or are forms."""
        return {key for (key,) in self._rows(_KNOWN, [json.dumps(list(keys))])}

    def keys_like(self, prefix: str, shortest: int, longest: int) -> list[str]:
        """Keys with senses that start with the prefix and have a length in the range."""
        rows = self._rows(
            "SELECT DISTINCT key FROM senses WHERE key >= ? AND key < ? AND length(key) BETWEEN ? AND ?",
            [prefix, prefix + "\U0010ffff", shortest, longest],
        )
        return [key for (key,) in rows]

    def all_senses(self) -> Iterator[Sense]:
        """Streamed, grouped by key."""
        with closing(self._connect()) as database:
            for row in database.execute("SELECT id, body FROM senses ORDER BY key, rowid"):
                yield self._sense(*row)

    def all_forms(self) -> Iterator[Form]:
        with closing(self._connect()) as database:
            for row in database.execute("SELECT form, lemma, pos, marginal FROM forms"):
                yield _form(*row)

    def close(self) -> None:
        with self._lock:
            self._close()

    def _connect(self) -> sqlite3.Connection:
        try:
            address = f"{self.path.absolute().as_uri()}?mode=ro&immutable=1"
            return sqlite3.connect(address, uri=True, check_same_thread=False)
        except sqlite3.Error as error:
            raise self._unusable(str(error)) from error

    def _rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        try:
            with self._lock:
                return self._database.execute(query, values).fetchall()
        except UnicodeEncodeError:
            # Half of a surrogate pair is in no dictionary.
            return []
        except sqlite3.DatabaseError as error:
            raise self._unusable(str(error)) from error

    def _sense(self, sense_id: str, body: bytes) -> Sense:
        try:
            return msgspec.structs.replace(_decode_sense(body), id=sense_id, dictionary=self.name)
        except (msgspec.DecodeError, UnicodeError, TypeError) as error:
            raise self._unusable("its file is damaged") from error

    def _unusable(self, reason: str) -> WhichsenseError:
        return WhichsenseError(
            "unusable_dictionary",
            f"The dictionary {self.name} cannot be read: {reason}. Rebuild it with "
            f"`whichsense dictionaries add SOURCE --name {self.name}`, or switch it off.",
        )


def _form(form: str, lemma: str, pos: str, marginal: int) -> Form:
    return Form(form, lemma, pos, bool(marginal), is_base=form == lemma)
