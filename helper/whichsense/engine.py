"""The one lookup that HTTP, the command line and Python all call."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import TracebackType
from typing import Self

import numpy as np

from whichsense import reply
from whichsense.dictionaries.library import Library
from whichsense.dictionaries.store import Dictionary
from whichsense.language.context import Context
from whichsense.language.locate import locate
from whichsense.language.text import fold
from whichsense.language.wrapping import unwrap
from whichsense.messages import Credit, LookupReply, LookupRequest, Meaning, parse_request
from whichsense.parallel import in_order
from whichsense.paths import data_folder
from whichsense.ranking.clues import find_clues
from whichsense.ranking.encoder import shipped_encoder
from whichsense.ranking.evidence import Scores
from whichsense.ranking.evidence.correction import favoured
from whichsense.ranking.lookup import Lookup
from whichsense.ranking.ranker import Ranker
from whichsense.saved.corrections import Corrections
from whichsense.senses.cache import SenseCache
from whichsense.senses.spelling import suggest
from whichsense.shelf import Shelf
from whichsense.signatures.store import SignatureStore

_EXPLAINED = 3
_QUIET_SECONDS = 2.0


class Whichsense:
    """Ranks the meanings of words in context. Safe under threads.

    `dictionaries` names the ones to use, in order; by default those switched on, as they change.
    `ranker` is `dictionary-order`, or kinds of evidence joined by `+`.
    """

    def __init__(
        self,
        home: str | os.PathLike[str] | None = None,
        *,
        dictionaries: Sequence[str] | None = None,
        merge: bool = True,
        ranker: str | None = None,
    ) -> None:
        self.ranker = Ranker(ranker)
        self.home = data_folder(home)
        self.library = Library(self.home)
        self._names = dictionaries
        self._merge = merge
        chosen = self.library.open(dictionaries)
        self._encoder = shipped_encoder() if merge or self.ranker.needs_vectors else None
        self._cache = SenseCache(self.home)
        self.corrections = Corrections(self.home)
        self.signatures = SignatureStore(self.home)
        self._shelf = self._new_shelf(chosen)
        self._last_lookup = float("-inf")
        self.observer: Callable[[Lookup, Scores], None] | None = None
        """Told of each lookup once it is ranked. The helper queues words with it."""

    @property
    def shelf(self) -> Shelf:
        """The dictionaries as they are now."""
        shelf = self._shelf
        chosen = self.library.open(self._names)
        if chosen != shelf.dictionaries:
            shelf = self._shelf = self._new_shelf(chosen)
        return shelf

    def define(self, word: str, sentence: str = "") -> LookupReply:
        """Look up a word where it, or a form of it, first stands in the sentence."""
        before, written, after = locate(word, sentence, self.shelf.lexicon)
        return self.lookup(parse_request({"before": before, "word": written, "after": after}))

    def lookup(self, request: LookupRequest) -> LookupReply:
        self._last_lookup = time.monotonic()
        shelf = self.shelf
        lookup = self.prepare(request, shelf)
        meanings = []
        if lookup.candidates:
            probabilities = self.ranker.probabilities(lookup)
            meanings = self._meanings(lookup, probabilities)
            if self.observer:
                self.observer(lookup, probabilities)
        translated = shelf.translations(request, lookup.context)
        is_unknown = not meanings and not translated and not request.lemma and not request.pos
        used = {source.dictionary for meaning in meanings for source in meaning.sources}
        used.update(sense.dictionary for sense in translated)
        return LookupReply(
            word=request.word,
            senses=tuple(meanings),
            translations=tuple(map(reply.translation, translated)),
            suggestions=tuple(suggest(fold(request.word), shelf.dictionaries)) if is_unknown else (),
            dictionaries={
                each.name: Credit(each.title, each.credit) for each in shelf.dictionaries if each.name in used
            },
        )

    def lookup_many(self, requests: Iterable[LookupRequest]) -> Iterator[LookupReply]:
        """Replies in order, worked out on several cores. Reads a few requests ahead."""
        return in_order(self.lookup, requests)

    def prepare(self, request: LookupRequest, shelf: Shelf | None = None) -> Lookup:
        """The record that the ranker reads."""
        shelf = shelf or self.shelf
        near = Context.around(request.before, request.word, request.after)
        context = Context(*unwrap(near.before, near.word, near.after, shelf.lexicon))
        candidates = shelf.candidates(request, context)
        preferred, corrections = self.library.preferred(request.site), self.corrections.on(request.site)
        return Lookup(
            request, context, candidates, shelf.by_name, shelf.lexicon, preferred, self.home, corrections
        )

    def warm(self, stop: threading.Event) -> None:
        """Make the cards of common words ahead of their first lookup, stepping aside for real ones."""
        for key in self.shelf.common_words():
            while time.monotonic() - self._last_lookup < _QUIET_SECONDS and not stop.wait(_QUIET_SECONDS):
                pass
            if stop.is_set():
                return
            self.shelf.inventory.make(key)

    def close(self) -> None:
        self._cache.close()
        self.signatures.close()

    def _new_shelf(self, chosen: tuple[Dictionary, ...]) -> Shelf:
        return Shelf(chosen, self.library, self._encoder, self._cache, self.signatures, self._merge)

    def _meanings(self, lookup: Lookup, probabilities: Scores) -> list[Meaning]:
        order = np.argsort(-probabilities, kind="stable").tolist()
        best = order[:_EXPLAINED]
        is_explained = lookup.request.explain and "encoder" in self.ranker.kinds
        clues = dict(zip(best, find_clues(lookup, best), strict=True)) if is_explained else {}
        picks = {index: correction.id for index, correction in favoured(lookup).items()}
        return [
            reply.meaning(
                lookup.candidates[index].card,
                lookup.preferred,
                float(probabilities[index]),
                clues.get(index, ()),
                picks.get(index),
            )
            for index in order
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()
