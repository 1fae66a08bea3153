"""Opening the source that the settings name. The check for consent is here, under every request."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from whichsense.jobs.settings import Settings, SettingsStore
from whichsense.web.client import Client
from whichsense.web.corpus import Corpus
from whichsense.web.searxng import Searxng
from whichsense.web.source import Source
from whichsense.web.wikipedia import Wikipedia


def open_source(home: Path, settings: Settings, permit: Callable[[], None] = lambda: None) -> Source:
    if settings.is_local:
        return Corpus(Path(settings.address), home)
    kind = Searxng if settings.source == "searxng" else Wikipedia
    return kind(settings.source_address, open_client(home, settings, permit))


def open_client(home: Path, settings: Settings, permit: Callable[[], None] = lambda: None) -> Client:
    def permit_with_consent() -> None:
        permit()
        # Read afresh, so that withdrawing consent stops a word halfway.
        with closing(SettingsStore(home)) as store:
            store.current().demand_consent()

    settings.demand_consent()
    return Client(home, permit_with_consent, settings.contact, settings.rate)
