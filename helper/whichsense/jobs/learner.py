"""Learning words under the reader's settings: what may be sent, and to where."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from whichsense.dictionaries.store import Dictionary
from whichsense.engine import Whichsense
from whichsense.jobs import fetched_entries
from whichsense.jobs.settings import Settings
from whichsense.jobs.sources import open_client, open_source
from whichsense.ranking.encoder import shipped_encoder
from whichsense.senses.cache import SenseCache
from whichsense.senses.inventory import Inventory
from whichsense.signatures.lesson import Lesson
from whichsense.signatures.plan import OURS, Plan, make_plan
from whichsense.signatures.study import gather, study
from whichsense.signatures.tagging import Tagger
from whichsense.web.source import SourceError


class Learner:
    """`permit` is called before each request, and raises to stop it. Safe under threads."""

    def __init__(
        self,
        engine: Whichsense,
        settings: Settings,
        permit: Callable[[], None],
        method: str = OURS,
        seed: int = 0,
    ) -> None:
        self.settings = settings
        self.source = open_source(engine.home, settings, permit)
        self.home: Path = engine.home
        self._engine = engine
        self._cache = SenseCache(engine.home)
        self._permit = permit
        self._method = method
        self._seed = seed
        self._tagger = Tagger(engine.library.open(["wordnet"])[0])

    def fetch_entries(self, keys: Iterable[str]) -> SourceError | None:
        """Adds Wiktionary's entries. Learning can do without them, so a failure is returned."""
        library = self._engine.library
        if not (self.settings.allowed and self.settings.wiktionary and fetched_entries.are_wanted(library)):
            return None
        shareable = self.settings.shareable(self._engine.shelf.dictionaries)
        spellings = (
            spelling
            for key in keys
            for spelling in _spellings(key, shareable)
            if not fetched_entries.has(library, key)
        )
        client = open_client(self.home, self.settings, self._permit)
        try:
            fetched_entries.fetch(library, client, self.settings.wiktionary_address, spellings)
        except SourceError as error:
            return error
        finally:
            client.close()
        return None

    def plan(self, key: str, *, is_sent: bool = False) -> Plan | None:
        """None for a word that may not be learned. `is_sent` says that the plan leaves this computer."""
        choose = self.settings.shareable if is_sent else self.settings.studied
        dictionaries = choose(self._engine.shelf.dictionaries)
        cards = Inventory(dictionaries, shipped_encoder(), self._cache, merge=True).make(key)
        if not cards:
            return None
        return make_plan(key, cards, self._tagger, self._method, self._seed, self.source.is_remote)

    def learn(self, key: str) -> Lesson | None:
        plan = self.plan(key)
        return study(plan, gather(plan, self.source), self.source.name) if plan else None

    def close(self) -> None:
        self.source.close()
        self._cache.close()


def _spellings(key: str, dictionaries: Iterable[Dictionary]) -> list[str]:
    """Wiktionary tells "Polish" from "polish". The two with the most senses are worth a request."""
    senses = Counter(sense.lemma for each in dictionaries for sense in each.senses(key))
    return [spelling for spelling, _ in senses.most_common(2)]
