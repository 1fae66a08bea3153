"""Imports in child processes, which neither hold up the helper's lookups nor leave memory in it.

Run as a program, this is the child: it reads one `_Order` and prints a `Job` a line as it goes.
"""

import logging
import os
import secrets
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from whichsense.dictionaries.library import Library
from whichsense.dictionaries.progress import Preview, Progress
from whichsense.errors import WhichsenseError

MAX_RUNNING = 4
_KEPT = 50
_SECONDS_BETWEEN_REPORTS = 0.1
_log = logging.getLogger(__name__)


class Failure(Struct, frozen=True):
    code: str
    message: str


class Job(Struct, frozen=True):
    id: str
    name: str
    state: Literal["downloading", "reading", "done", "failed"]
    progress: float | None = None
    words: int = 0
    senses: int = 0
    preview: tuple[Preview, ...] = ()
    error: Failure | None = None

    @property
    def is_running(self) -> bool:
        return self.state in ("downloading", "reading")


class _Order(Struct, frozen=True):
    job: Job
    home: str
    source: str
    is_file: bool
    name: str | None


class Imports:
    """The imports started since the helper was."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._lock = threading.Lock()
        self._jobs: dict[str, Job] = {}

    def jobs(self) -> dict[str, Job]:
        """By id, oldest first."""
        with self._lock:
            return dict(self._jobs)

    def start(self, source: str | Path, name: str | None, downloads: bool, cleanup: ExitStack) -> Job:
        """`cleanup` is taken over, and closed when the child has ended."""
        shown = name or Path(source).name
        with self._lock:
            running = [job for job in self._jobs.values() if job.is_running]
            # A second click on "Add" joins the first.
            if isinstance(source, str) and (same := [job for job in running if job.name == shown]):
                return same[0]
            if len(running) >= MAX_RUNNING:
                raise WhichsenseError("busy", f"{MAX_RUNNING} imports are running. Wait for one to finish.")
            for old in [job for job in self._jobs.values() if not job.is_running][:-_KEPT]:
                del self._jobs[old.id]
            job = Job(secrets.token_hex(8), shown, "downloading" if downloads else "reading")
            self._jobs[job.id] = job
        order = _Order(job, str(self._home), str(source), isinstance(source, Path), name)
        threading.Thread(target=self._watch, args=(order, cleanup.pop_all()), daemon=True).start()
        return job

    def _watch(self, order: _Order, cleanup: ExitStack) -> None:
        job = order.job
        try:
            with cleanup, _spawn() as child:
                assert child.stdin and child.stdout
                with child.stdin:
                    child.stdin.write(msgspec.json.encode(order))
                for line in child.stdout:
                    job = msgspec.json.decode(line, type=Job)
                    if job.is_running:
                        self._record(job)
        except OSError, msgspec.DecodeError:
            _log.exception("An import's process could not be followed")
        if job.is_running:
            message = "The import stopped before its end, and changed nothing. Try it again."
            job = replace(job, state="failed", error=Failure("import_stopped", message))
        self._record(job)

    def _record(self, job: Job) -> None:
        with self._lock:
            self._jobs[job.id] = job


def _spawn() -> subprocess.Popen[bytes]:
    # -P keeps the working directory off the child's import path.
    command = [sys.executable, "-P", "-m", "whichsense.dictionaries.background"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _work(order: _Order) -> None:
    job = order.job
    last = 0.0

    def send() -> None:
        # If the helper has gone this raises, which ends the import and clears up after it.
        os.write(sys.stdout.fileno(), msgspec.json.encode(job) + b"\n")

    def report(step: Progress) -> None:
        nonlocal job, last
        job = Job(job.id, **asdict(step))
        if job.is_running and time.monotonic() - last > _SECONDS_BETWEEN_REPORTS:
            last = time.monotonic()
            send()

    try:
        Library(Path(order.home)).add(
            Path(order.source) if order.is_file else order.source, order.name, report
        )
    except WhichsenseError as error:
        job = replace(job, state="failed", error=Failure(error.code, error.message))
    send()


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(BrokenPipeError, KeyboardInterrupt):
        _work(msgspec.json.decode(sys.stdin.buffer.read(), type=_Order))
