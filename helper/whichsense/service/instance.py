"""One helper at a time for each data folder. The system frees the lock however its process ends."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from whichsense import pairing
from whichsense.errors import WhichsenseError

# Outlasts the instant for which `is_running` holds the lock.
_PATIENCE_SECONDS = 0.5
STOP_SECONDS = 20


@contextmanager
def sole(home: Path) -> Iterator[None]:
    lock, record = _lock(home), home / "helper.pid"
    try:
        lock.acquire(_PATIENCE_SECONDS)
    except Timeout as error:
        where = f"on port {port}" if (port := pairing.running_port(home)) else "or starting"
        raise WhichsenseError(
            "already_running",
            f"Whichsense is already running {where}. `whichsense pair` prints its address, "
            "and `whichsense service stop` stops it.",
        ) from error
    try:
        # On a full disk there is then no number, rather than that of a process long gone.
        record.unlink(missing_ok=True)
        with suppress(OSError):
            record.write_text(f"{os.getpid()}\n")
        yield
    finally:
        record.unlink(missing_ok=True)
        lock.release()


def is_running(home: Path) -> bool:
    return not _is_freed_within(home, 0.1)


def stop(home: Path) -> None:
    """Returns once no helper has the folder."""
    if not is_running(home):
        return
    process = process_id(home)
    if process:
        with suppress(ProcessLookupError):
            os.kill(process, signal.SIGTERM)
    if not (process and _is_freed_within(home, STOP_SECONDS)):
        which = f"process {process}" if process else "its process"
        raise WhichsenseError(
            "not_stopped", f"The helper did not stop. End {which} yourself; no data is lost."
        )


def process_id(home: Path) -> int | None:
    """To be trusted only while `is_running`."""
    with suppress(OSError, ValueError):
        # Without its line end the number may be cut short. Zero and less would name groups of processes.
        number, _ = (home / "helper.pid").read_text().split("\n")
        return max(int(number), 0) or None
    return None


def _is_freed_within(home: Path, seconds: float) -> bool:
    with suppress(Timeout), _lock(home).acquire(seconds):
        return True
    return False


def _lock(home: Path) -> FileLock:
    return FileLock(home / "helper.lock")
