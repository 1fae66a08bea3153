"""Streaming entries into a new compiled dictionary."""

import hashlib
import sqlite3
from functools import lru_cache
from pathlib import Path

import msgspec

from whichsense.dictionaries.entry import About, Entry, Form, Sense, derived_id, digest
from whichsense.dictionaries.limits import MAX_DEFINITION
from whichsense.dictionaries.store import SCHEMA, Summary
from whichsense.language.text import fold
from whichsense.messages import MAX_WORD
from whichsense.paths import sync

# Nothing reads the file until it is whole and synced, so it needs no journal.
_SETTINGS = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -48000;"
_INSERT_SENSE = "INSERT OR IGNORE INTO senses VALUES (?, ?, ?)"
_DROP_MARGINAL_FORMS = """
DELETE FROM forms WHERE marginal AND (
    EXISTS (SELECT 1 FROM senses WHERE senses.key = forms.key)
    OR EXISTS (SELECT 1 FROM forms AS usual WHERE usual.key = forms.key AND NOT usual.marginal)
)
"""
_encode = msgspec.json.Encoder().encode
_key = lru_cache(maxsize=64)(fold)


class Writer:
    """Builds the file in constant memory. Entries may come in any order, and exact repeats are dropped."""

    def __init__(self, path: Path) -> None:
        self.words = 0
        """An estimate until `finish` counts them: a headword that comes back later counts again."""
        self.senses = 0
        self._path = path
        self._last_key = ""
        self._content = hashlib.sha256()
        self._database = sqlite3.connect(path)
        self._database.executescript(_SETTINGS + SCHEMA)

    def add(self, entry: Entry) -> None:
        if isinstance(entry, Form):
            self._add_form(entry)
        else:
            self._add_sense(entry)

    def finish(self, about: About, imported: bool) -> Summary:
        self._database.execute(_DROP_MARGINAL_FORMS)
        (self.words,) = self._database.execute("SELECT count(DISTINCT key) FROM senses").fetchone()
        self._content.update(_encode(about))
        summary = Summary(
            title=about.title,
            credit=about.credit,
            licence=about.licence,
            kind=about.kind,
            bilingual=bool(about.bilingual),
            imported=imported,
            fingerprint=self._content.hexdigest()[:20],
            words=self.words,
            senses=self.senses,
        )
        self._database.execute("INSERT INTO summary VALUES (?)", [_encode(summary)])
        self._database.commit()
        self.close()
        sync(self._path)
        return summary

    def close(self) -> None:
        self._database.close()

    def _add_form(self, form: Form) -> None:
        key = _key(form.form)
        if 0 < len(key) <= MAX_WORD and (form.is_base or _key(form.lemma) not in (key, "")):
            row = (key, form.form, form.lemma, form.pos, form.marginal)
            self._database.execute("INSERT OR IGNORE INTO forms VALUES (?, ?, ?, ?, ?)", row)
            self._content.update(_encode(row))

    def _add_sense(self, sense: Sense) -> None:
        key = _key(sense.lemma)
        if not (0 < len(key) <= MAX_WORD and sense.definition):
            return
        if len(sense.definition) > MAX_DEFINITION:
            sense = msgspec.structs.replace(sense, definition=sense.definition[: MAX_DEFINITION - 1] + "…")
        sense_id = sense.id or derived_id(sense)
        body = _encode(sense)
        if not self._database.execute(_INSERT_SENSE, (key, sense_id, body)).rowcount:
            # The same wording under another label is another sense.
            query = "SELECT body FROM senses WHERE key = ? AND id = ?"
            if self._database.execute(query, (key, sense_id)).fetchone() == (body,):
                return
            if not self._database.execute(_INSERT_SENSE, (key, f"{sense_id}-{digest(body)}", body)).rowcount:
                return
        self._content.update(body)
        self.senses += 1
        self.words += key != self._last_key
        self._last_key = key
