"""Rate limits that every thread and process of one data folder keeps together."""

import hashlib
import math
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from whichsense.web.source import SourceError

_LONGEST_WAIT = 65.0
LONGEST_PAUSE = 24 * 3600.0


@dataclass
class Turn:
    pause: float = 0.0
    """Seconds that the server asked everyone to stay away."""


@contextmanager
def turn(home: Path, budget: str, gap: float) -> Iterator[Turn]:
    """One request at a time for each budget, and `gap` seconds from one's end to the next one's start.

    The libraries that limit rates know neither Retry-After nor a limit on requests in flight.
    """
    folder = home / "cache" / "pace"
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / hashlib.sha256(budget.encode()).hexdigest()[:16]
    with ExitStack() as stack:
        # Whoever is next holds the gate, so that a busy worker cannot take turn after turn ahead of a reader.
        with FileLock(path.with_suffix(".gate")):
            stack.enter_context(FileLock(path.with_suffix(".lock")))
        wait = _remaining(path)
        if wait > _LONGEST_WAIT:
            minutes = math.ceil(wait / 60)
            raise SourceError(
                "rate_limited", f"{budget} asked for a pause. Try again in {minutes} minutes.", wait
            )
        time.sleep(wait)
        granted = Turn()
        # Written first too, in case this process is killed during its request.
        path.write_text(f"{time.time()} {gap}")
        try:
            yield granted
        finally:
            path.write_text(f"{time.time()} {min(max(gap, granted.pause), LONGEST_PAUSE)}")


def _remaining(path: Path) -> float:
    try:
        since, seconds = map(float, path.read_text().split())
    except FileNotFoundError, ValueError:
        return 0.0
    # A clock that was set back does not lengthen the wait.
    return max(0.0, seconds - max(0.0, time.time() - since))
