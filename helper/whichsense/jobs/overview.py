"""Where learning stands, as the options page and the command line show it."""

from typing import Literal

from msgspec import Struct

from whichsense.dictionaries.library import Library
from whichsense.jobs.queue import Hold, Job, JobQueue
from whichsense.jobs.settings import Settings
from whichsense.signatures.store import SignatureStore

_MOST_LISTED = 50

State = Literal["not_allowed", "paused", "held", "learning", "idle"]


class Imported(Struct, frozen=True):
    name: str
    title: str
    shared: bool


class Overview(Struct, frozen=True):
    state: State
    settings: Settings
    hosts: list[str]
    """Who is asked, once that is allowed."""
    imported: list[Imported]
    hold: Hold | None
    waiting: int
    queue: list[Job]
    """The first in line."""
    learned: int
    latest: list[str]


def overview(settings: Settings, queue: JobQueue, signatures: SignatureStore, library: Library) -> Overview:
    imported = [
        Imported(name, item.summary.title, settings.shared.get(name) == item.summary.fingerprint)
        for name, item in library.installed().items()
        if item.summary.imported and not item.summary.bilingual
    ]
    hold, waiting = queue.hold(), queue.count()
    state: State = "idle" if not waiting else "held" if hold else "learning"
    state = "not_allowed" if not settings.can_learn else "paused" if settings.paused else state
    jobs, latest = queue.jobs(_MOST_LISTED), signatures.latest(_MOST_LISTED)
    return Overview(
        state, settings, settings.hosts, imported, hold, waiting, jobs, signatures.count(), latest
    )
