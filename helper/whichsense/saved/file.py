"""The care that the files of saved words and corrections get, beyond that of any database."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from whichsense.database import Database
from whichsense.errors import WhichsenseError


@dataclass(frozen=True)
class RecordFile:
    """Made by the first write, and open only while in use: a damaged one stops nothing else."""

    path: Path
    schema: str
    version: int

    def rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        if not self.path.exists():
            return []
        with closing(Database(self.path, self.schema, self.version)) as database:
            return database.rows(query, values)

    def records[Record: msgspec.Struct](
        self, shape: type[Record], query: str, values: Sequence[object] = ()
    ) -> list[Record]:
        """For a query that selects an id and a JSON body."""
        try:
            return [
                msgspec.structs.replace(msgspec.json.decode(body, type=shape), id=number)
                for number, body in self.rows(query, values)
            ]
        except (msgspec.DecodeError, UnicodeError) as error:
            advice = "Restore it from a backup, or move it away to start afresh."
            raise WhichsenseError("storage_failed", f"{self.path} is damaged: {error}. {advice}") from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with (
            closing(Database(self.path, self.schema, self.version)) as database,
            database.writing() as writer,
        ):
            # Writing to a damaged file could destroy what can still be recovered.
            if writer.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
            # What the reader deletes must not linger in free pages.
            writer.execute("PRAGMA secure_delete = ON")
            yield writer
