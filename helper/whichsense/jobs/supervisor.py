"""The helper's side of learning: it queues hovered words, and keeps a worker running while there is work."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from whichsense.engine import Whichsense
from whichsense.errors import WhichsenseError
from whichsense.jobs.queue import JobQueue
from whichsense.jobs.settings import Settings, SettingsStore
from whichsense.language.context import FUNCTION_WORDS
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup

# While words wait, another process may allow or resume learning at any time.
_POLL_SECONDS = 2.0
_LONGEST_RESTART = 300.0
_SHOWN = 3
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
_log = logging.getLogger(__name__)


@contextmanager
def supervising(engine: Whichsense) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            supervisor = stack.enter_context(closing(Supervisor(engine)))
        except WhichsenseError as error:
            _log.warning("Lookups work, but learning does not: %s", error)
        else:
            engine.observer = supervisor.observe
            stack.callback(setattr, engine, "observer", None)
        yield


def unlearned(lookup: Lookup, probabilities: Scores, settings: Settings) -> set[str]:
    """The headwords of a lookup that may be learned, and that have a sense which never was."""
    if lookup.request.private:
        return set()
    studied = {each.name for each in settings.studied(lookup.dictionaries.values())}
    # A far-fetched reading, such as "cran" for "crane", is not what the reader looked up.
    shown = {lookup.candidates[place].reading.key for place in (-probabilities).argsort()[:_SHOWN]}
    return {
        each.reading.key
        for each in lookup.candidates
        if each.reading.key in shown
        for sense in each.card.senses
        if sense.dictionary in studied and not (each.card.learned and each.card.learned.knows(sense))
    } - FUNCTION_WORDS


class Supervisor:
    def __init__(self, engine: Whichsense) -> None:
        self._home = home = engine.home
        self._settings = SettingsStore(home)
        self._queue = JobQueue(home)
        self._hasty_queue = JobQueue(home, hasty=True)
        self._unwritten: SimpleQueue[str] = SimpleQueue()
        self._wake = threading.Event()
        self._is_closed = False
        self._worker: subprocess.Popen[bytes] | None = None
        self._crashes = 0
        self._restart_at = 0.0
        self._thread = threading.Thread(target=self._run, name="learning", daemon=True)
        self._thread.start()

    def observe(self, lookup: Lookup, probabilities: Scores) -> None:
        """Called on the hover path, so it never waits and never fails."""
        with suppress(WhichsenseError):
            if keys := unlearned(lookup, probabilities, self._settings.current()):
                try:
                    self._hasty_queue.add(Counter(keys))
                except WhichsenseError:
                    for key in keys:
                        self._unwritten.put(key)
                self._wake.set()

    def close(self) -> None:
        self._is_closed = True
        self._wake.set()
        self._thread.join()
        if self._worker:
            self._worker.kill()
            self._worker.communicate()
        for each in (self._settings, self._queue, self._hasty_queue):
            each.close()

    def _run(self) -> None:
        while True:
            self._wake.clear()
            is_last = self._is_closed
            try:
                self._write_late()
                wait = None if is_last else self._tend()
            except (WhichsenseError, OSError) as error:
                _log.warning("Learning is held up: %s", error)
                wait = _LONGEST_RESTART
            if is_last:
                return
            self._wake.wait(wait)

    def _write_late(self) -> None:
        hovers: Counter[str] = Counter()
        with suppress(Empty):
            while True:
                hovers[self._unwritten.get_nowait()] += 1
        if hovers:
            self._queue.add(hovers)

    def _tend(self) -> float | None:
        """Returns how long to sleep: for ever when there is nothing to wait for."""
        if self._worker:
            if self._worker.poll() is None:
                return _POLL_SECONDS
            self._bury(self._worker)
        due_at = self._queue.next_due()
        if due_at is None:
            return None
        settings = self._settings.current()
        is_due = due_at <= time.time() and self._restart_at <= time.monotonic()
        if is_due and settings.can_learn and not settings.paused:
            self._worker = _start_worker(self._home)
        return _POLL_SECONDS

    def _bury(self, worker: subprocess.Popen[bytes]) -> None:
        worker.communicate()
        self._worker = None
        self._crashes = self._crashes + 1 if worker.returncode else 0
        if self._crashes:
            _log.warning("The learning worker ended with status %s. It will be restarted.", worker.returncode)
            self._restart_at = time.monotonic() + min(2 ** (self._crashes - 1), _LONGEST_RESTART)


def _start_worker(home: Path) -> subprocess.Popen[bytes]:
    """The worker ends when its standard input closes, which the system does if the helper is killed."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "whichsense.jobs.worker", home],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        env=os.environ | ONE_THREAD,
        creationflags=flags,
        # Ctrl-C is for the helper. A session of its own would escape the low priority, on Linux.
        process_group=0,
    )
