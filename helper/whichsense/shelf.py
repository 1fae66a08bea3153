"""One choice of dictionaries, and what they offer for a word in its context."""

import heapq
from collections import Counter
from collections.abc import Sequence

from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.library import Library
from whichsense.dictionaries.store import Dictionary
from whichsense.errors import WhichsenseError
from whichsense.language.context import Context
from whichsense.language.lexicon import Lexicon
from whichsense.language.readings import Reading, find_readings
from whichsense.language.text import clean, fold
from whichsense.messages import LookupRequest
from whichsense.ranking.lookup import Candidate
from whichsense.senses.cache import SenseCache
from whichsense.senses.card import Card
from whichsense.senses.inventory import Inventory, SenseEncoder
from whichsense.signatures.store import SignatureStore

_COMMON_WORDS = 1_500


class Shelf:
    def __init__(
        self,
        dictionaries: tuple[Dictionary, ...],
        library: Library,
        encoder: SenseEncoder | None,
        cache: SenseCache,
        signatures: SignatureStore,
        merge: bool,
    ) -> None:
        self.dictionaries = dictionaries
        self.by_name = {each.name: each for each in dictionaries}
        self._signatures = signatures
        self._bilingual = [each for each in dictionaries if each.bilingual]
        # WordNet's irregular forms serve every dictionary, even with WordNet switched off.
        (self._wordnet,) = library.open(["wordnet"])
        self.lexicon = Lexicon(dictionaries, forms_from=self._wordnet)
        self.inventory = Inventory(
            [each for each in dictionaries if not each.bilingual], encoder, cache, merge
        )

    def cards(self, key: str, *, private: bool = False) -> list[Card]:
        try:
            learned = self._signatures.get(key)
        except WhichsenseError:
            # The dictionaries still answer; `doctor` names the damage.
            learned = None
        return self.inventory.cards(key, private=private, learned=learned)

    def candidates(self, request: LookupRequest, context: Context) -> list[Candidate]:
        """In dictionary order, each card once."""
        found: dict[tuple[str, str], Candidate] = {}
        for reading in self._readings(request, context):
            for card in self.cards(reading.key, private=request.private):
                if reading.allows(card.pos) and (not request.pos or card.pos in (request.pos, "")):
                    found.setdefault((card.lead.dictionary, card.lead.id), Candidate(card, reading))
        candidates = list(found.values())
        if request.lemma:
            # "make-up" and "make up" share a key, but a caller who names one does not mean the other.
            return [each for each in candidates if _is_spelt(each.card, request.lemma)] or candidates
        return candidates

    def translations(self, request: LookupRequest, context: Context) -> list[Sense]:
        readings = self._readings(request, context) if self._bilingual else []
        senses = (
            sense
            for reading in readings
            for dictionary in self._bilingual
            for sense in dictionary.senses(reading.key)
            if reading.allows(sense.pos) and (not request.pos or sense.pos in (request.pos, ""))
        )
        return list(dict.fromkeys(senses))

    def common_words(self) -> Sequence[str]:
        """The words that readers meet most and that are slowest to encode."""
        uses: Counter[str] = Counter()
        senses: Counter[str] = Counter()
        for sense in self._wordnet.all_senses():
            if sense.count:
                uses[fold(sense.lemma)] += sense.count
                senses[fold(sense.lemma)] += 1
        return heapq.nlargest(_COMMON_WORDS, uses, key=lambda key: uses[key] * senses[key] ** 2)

    def _readings(self, request: LookupRequest, context: Context) -> list[Reading]:
        if request.lemma:
            return [Reading(fold(request.lemma), "", "word")]
        return find_readings(context, self.lexicon)


def _is_spelt(card: Card, lemma: str) -> bool:
    wanted = clean(lemma).casefold()
    return any(sense.lemma.casefold() == wanted for sense in card.senses)
