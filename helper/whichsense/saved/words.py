"""Saved words: each a meaning with its sentence and page, as text that needs no dictionary."""

import hashlib
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct

from whichsense.errors import WhichsenseError
from whichsense.language.text import fold
from whichsense.messages import Credit, LookupRequest, Meaning
from whichsense.saved.file import RecordFile
from whichsense.saved.sentence import one_line, sentence_around

MAX_QUERY = 500
# The largest whole number that JavaScript holds exactly.
MAX_ID = 2**53
# What web servers commonly accept. A longer address is left out, and the word is still saved.
_LONGEST_URL = 8_000
_LONGEST_TITLE = 300
_SCHEMA = """CREATE TABLE words (
    id INTEGER PRIMARY KEY AUTOINCREMENT, identity BLOB NOT NULL UNIQUE, searchable TEXT NOT NULL,
    body BLOB NOT NULL)"""


class SavedWord(Struct, frozen=True, kw_only=True):
    id: Annotated[int, Meta(ge=0, le=MAX_ID)] = 0
    lemma: str
    pos: str
    definition: str
    labels: tuple[str, ...]
    pronunciation: str
    example: str
    synonyms: tuple[str, ...]
    dictionaries: tuple[Credit, ...]
    before: str
    word: str
    after: str
    url: str
    title: str
    saved_at: datetime

    @property
    def sentence(self) -> str:
        """Empty for a word that was looked up alone."""
        return self.before + self.word + self.after if self.before or self.after else ""


class Found(Struct, frozen=True):
    total: int
    """How many match, on this page and the others."""
    words: list[SavedWord]


def to_save(
    request: LookupRequest, meaning: Meaning, dictionaries: Iterable[Credit], url: str, title: str
) -> SavedWord:
    before, word, after = sentence_around(request.before, request.word, request.after)
    return SavedWord(
        lemma=meaning.lemma,
        pos=meaning.pos,
        definition=meaning.definition,
        labels=meaning.labels,
        pronunciation=meaning.pronunciation,
        example=meaning.example,
        synonyms=meaning.synonyms,
        dictionaries=tuple(dictionaries),
        before=before,
        word=word,
        after=after,
        url=address_to_keep(url),
        title=one_line(title[:_LONGEST_TITLE]).strip(),
        saved_at=datetime.now(UTC).replace(microsecond=0),
    )


def address_to_keep(url: str) -> str:
    """A page's or a file's address without its password or token, since exports get shared. Else empty."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    if parts.scheme not in ("http", "https", "file") or len(url) > _LONGEST_URL:
        return ""
    fragment = "" if "token=" in parts.fragment else parts.fragment
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], fragment=fragment).geturl()


class SavedWords:
    def __init__(self, home: Path) -> None:
        self._file = RecordFile(home / "saved-words.sqlite", _SCHEMA, 1)

    def add(self, word: SavedWord) -> tuple[int, bool]:
        """Its id, and whether it is new. A word that was deleted gets its old id and place back."""
        key = [word.lemma, word.pos, word.definition, word.sentence, word.url]
        identity = hashlib.sha256(msgspec.json.encode(key)).digest()
        searchable = fold(" | ".join([*key, *word.labels, word.word, word.title, ""]))
        with self._file.writing() as database:
            if same := database.execute("SELECT id FROM words WHERE identity = ?", [identity]).fetchone():
                return same[0], False
            is_taken = database.execute("SELECT 1 FROM words WHERE id = ?", [word.id]).fetchone()
            row = (None if is_taken else word.id or None, identity, searchable, msgspec.json.encode(word))
            return database.execute("INSERT INTO words VALUES (?, ?, ?, ?)", row).lastrowid or 0, True

    def find(self, query: str = "", *, limit: int = -1, older_than: int | None = None) -> Found:
        """Those that hold every word of the query, blind to case and accents, newest first."""
        if len(query) > MAX_QUERY:
            raise WhichsenseError("bad_request", f"A search can have {MAX_QUERY} characters. Shorten it.")
        terms = fold(query).split()
        matching = "FROM words WHERE " + " AND ".join(["1", *["instr(searchable, ?)"] * len(terms)])
        total = sum(count for (count,) in self._file.rows(f"SELECT count(*) {matching}", terms))
        page = f"SELECT id, body {matching} AND id < coalesce(?, id + 1) ORDER BY id DESC LIMIT ?"
        return Found(total, self._file.records(SavedWord, page, [*terms, older_than, limit]))

    def delete(self, *numbers: int) -> None:
        """All of them or, if one is missing, none."""
        with self._file.writing() as database:
            for number in dict.fromkeys(numbers):
                # As text, because a number too large for SQLite should simply match nothing.
                if not database.execute("DELETE FROM words WHERE id = ?", [str(number)]).rowcount:
                    advice = "It may be deleted already; `whichsense saved` lists the rest."
                    raise WhichsenseError("not_found", f"There is no saved word {number}. {advice}")
