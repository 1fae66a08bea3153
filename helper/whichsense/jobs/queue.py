"""The words that wait to be learned. A word leaves only once its lesson is stored, so a crash loses none."""

import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import Struct

from whichsense.database import Database

FORMAT = 1
_SCHEMA = """
CREATE TABLE jobs (
    key TEXT PRIMARY KEY,
    hovers INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    due_at REAL NOT NULL DEFAULT 0,
    problem TEXT NOT NULL DEFAULT ''
);
CREATE INDEX jobs_by_hovers ON jobs (hovers DESC);
CREATE INDEX jobs_by_time ON jobs (due_at);
CREATE TABLE hold (
    id INTEGER PRIMARY KEY, failures INTEGER NOT NULL, until REAL NOT NULL, problem TEXT NOT NULL
)
"""
_ADD = (
    "INSERT INTO jobs (key, hovers) VALUES (?, ?) ON CONFLICT DO UPDATE SET hovers = hovers + excluded.hovers"
)
_FIRST_WAIT = 2.0
_LONGEST_RETRY = 24 * 3600.0
# The longest that learning stays asleep after the network has come back.
_LONGEST_HOLD = 15 * 60.0


class Job(Struct, frozen=True):
    word: str
    hovers: int
    attempts: int
    problem: str


class Hold(Struct, frozen=True):
    """The source failed, so every word waits."""

    until: float
    problem: str


class JobQueue:
    """A `hasty` queue is for the hover path: it fails rather than wait for a lock, and leaves syncing to
    the next checkpoint. What it wrote survives the death of the process."""

    def __init__(self, home: Path, *, hasty: bool = False) -> None:
        self._database = Database(home / "learning.sqlite", _SCHEMA, FORMAT, synced=not hasty)
        # Words that were cleared must not linger in the file.
        self._database.rows("PRAGMA secure_delete = ON")
        if hasty:
            self._database.rows("PRAGMA busy_timeout = 0")

    def add(self, hovers: Mapping[str, int]) -> None:
        with self._database.writing() as connection:
            connection.executemany(_ADD, hovers.items())

    def claim(self) -> str | None:
        """The most hovered word that is due. Its retry is booked at once, in case it kills the worker."""
        now = time.time()
        with self._database.writing() as connection:
            if (hold := self.hold()) and hold.until > now:
                return None
            select = "SELECT key, attempts FROM jobs WHERE +due_at <= ? ORDER BY hovers DESC, rowid LIMIT 1"
            for key, attempts in connection.execute(select, [now]).fetchall():
                due_at = now + _back_off(2 * attempts, _LONGEST_RETRY)
                connection.execute(
                    "UPDATE jobs SET attempts = ?, due_at = ? WHERE key = ?", [attempts + 1, due_at, key]
                )
                return str(key)
        return None

    def has(self, key: str) -> bool:
        return bool(self._database.rows("SELECT 1 FROM jobs WHERE key = ?", [key]))

    def finish(self, key: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM jobs WHERE key = ?", [key])
            connection.execute("DELETE FROM hold")

    def drop(self, keys: Iterable[str]) -> None:
        with self._database.writing() as connection:
            connection.executemany("DELETE FROM jobs WHERE key = ?", ([key] for key in keys))

    def put_back(self, key: str) -> None:
        """The attempt does not count against the word."""
        with self._database.writing() as connection:
            connection.execute(
                "UPDATE jobs SET attempts = max(attempts - 1, 0), due_at = 0 WHERE key = ?", [key]
            )

    def blame(self, key: str, problem: str) -> None:
        with self._database.writing() as connection:
            connection.execute("UPDATE jobs SET problem = ? WHERE key = ?", [problem, key])

    def hold_all(self, problem: str, at_least: float = 0.0) -> None:
        """Longer each time, until a word succeeds."""
        with self._database.writing() as connection:
            (failures,) = connection.execute("SELECT coalesce(max(failures), 0) FROM hold").fetchone()
            until = time.time() + max(at_least, _back_off(failures, _LONGEST_HOLD))
            connection.execute("REPLACE INTO hold VALUES (1, ?, ?, ?)", [failures + 1, until, problem])

    def hold(self) -> Hold | None:
        return next((Hold(*row) for row in self._database.rows("SELECT until, problem FROM hold")), None)

    def retry_now(self) -> None:
        with self._database.writing() as connection:
            connection.execute("UPDATE jobs SET due_at = 0 WHERE due_at > 0")
            connection.execute("DELETE FROM hold")

    def next_due(self) -> float | None:
        """When there is next something to claim, or None if no word waits."""
        ((due_at,),) = self._database.rows("SELECT min(due_at) FROM jobs")
        hold = self.hold()
        return None if due_at is None else max(due_at, hold.until if hold else 0.0)

    def count(self) -> int:
        return int(self._database.rows("SELECT count(*) FROM jobs")[0][0])

    def jobs(self, most: int = -1) -> list[Job]:
        select = "SELECT key, hovers, attempts, problem FROM jobs ORDER BY hovers DESC, rowid LIMIT ?"
        return [Job(*row) for row in self._database.rows(select, [most])]

    def clear(self) -> int:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM hold")
            cleared = connection.execute("DELETE FROM jobs").rowcount
        self._database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        return cleared

    def close(self) -> None:
        self._database.close()


def _back_off(doublings: int, longest: float) -> float:
    return min(_FIRST_WAIT * 2.0 ** min(doublings, 32), longest)
