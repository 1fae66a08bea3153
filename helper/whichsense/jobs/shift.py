"""One spell of work on the queue."""

from contextlib import closing
from pathlib import Path

from filelock import FileLock

from whichsense.engine import Whichsense
from whichsense.errors import WhichsenseError
from whichsense.jobs.learner import Learner
from whichsense.jobs.queue import JobQueue
from whichsense.jobs.settings import SettingsStore
from whichsense.signatures.plan import UNLEARNABLE
from whichsense.web.source import SourceError

# These say nothing against the word itself.
_PASSING = ("offline", "rate_limited")


class _WithdrawnError(Exception):
    """The reader changed a setting, or cleared the queue."""


def serve_queue(home: Path) -> None:
    """Learns the words that are due, and returns when none is."""
    with (
        FileLock(home / "learning.lock"),
        Whichsense(home) as engine,
        closing(JobQueue(home)) as queue,
        closing(SettingsStore(home)) as store,
    ):
        while (settings := store.current()).can_learn and not settings.paused and (key := queue.claim()):
            _serve(key, engine, queue, store)


def _serve(key: str, engine: Whichsense, queue: JobQueue, store: SettingsStore) -> None:
    settings = store.current()

    def permit() -> None:
        if store.current() != settings or settings.paused or not queue.has(key):
            raise _WithdrawnError

    try:
        with closing(Learner(engine, settings, permit)) as learner:
            trouble = learner.fetch_entries([key])
            lesson = learner.learn(key)
        if lesson and queue.has(key):
            engine.signatures.put([lesson])
            # The next hover finds the new cards ready.
            engine.shelf.cards(key)
        if trouble:
            # The word has its signatures, and comes up again for its entry.
            queue.blame(key, trouble.message)
        else:
            queue.finish(key)
    except _WithdrawnError:
        queue.put_back(key)
    except WhichsenseError as error:
        if error.code in UNLEARNABLE:
            queue.drop([key])
            return
        if error.code in _PASSING:
            queue.put_back(key)
        else:
            queue.blame(key, error.message)
        queue.hold_all(error.message, error.wait if isinstance(error, SourceError) else 0.0)
