"""The cards of each headword, for one choice of dictionaries: made on first use, then cached."""

import base64
import threading
from collections import Counter, OrderedDict
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.store import Dictionary
from whichsense.senses import merge as merging
from whichsense.senses.cache import SenseCache
from whichsense.senses.card import Card
from whichsense.senses.learned import Learned
from whichsense.vectors import Vectors

# About 20 MB of vectors and text.
_SENSES_IN_MEMORY = 8_000


class SenseEncoder(Protocol):
    fingerprint: str

    def senses(self, senses: Sequence[Sense]) -> Vectors: ...


class Inventory:
    """Safe under threads. Without an encoder, cards have no vectors and cannot be merged."""

    def __init__(
        self, dictionaries: Sequence[Dictionary], encoder: SenseEncoder | None, cache: SenseCache, merge: bool
    ) -> None:
        self._dictionaries = dictionaries
        self._encoder = encoder
        self._cache = cache
        self._merge = merge
        self._recent: OrderedDict[str, tuple[str, list[Card]]] = OrderedDict()
        self._senses_held = 0
        self._lock = threading.Lock()

    def cards(self, key: str, *, private: bool = False, learned: Learned | None = None) -> list[Card]:
        """In dictionary order. A private call leaves no trace on disk."""
        with self._lock:
            stamp, cards = self._recent.get(key, ("", []))
        if not cards or stamp != _stamp(learned):
            cards = self.make(key, private=private, learned=learned)
        if cards:
            self._keep(key, _stamp(learned), cards)
        return [replace(card, learned=learned) for card in cards] if learned else cards

    def make(self, key: str, *, private: bool = False, learned: Learned | None = None) -> list[Card]:
        """Like `cards`, but keeps nothing in memory, and the cards carry no signatures."""
        entries = [(each, senses) for each in self._dictionaries if (senses := each.senses(key))]
        if not entries:
            return []
        senses = [sense for _, found in entries for sense in found]
        vectors = np.concatenate([self._vectors(key, each, found, private) for each, found in entries])
        places = _places(senses)
        return [
            Card(tuple(senses[i] for i in group), tuple(places[i] for i in group), vectors[group])
            for group in self._groups(key, [each for each, _ in entries], senses, vectors, private, learned)
        ]

    def _keep(self, key: str, stamp: str, cards: list[Card]) -> None:
        with self._lock:
            _, earlier = self._recent.pop(key, ("", []))
            self._recent[key] = stamp, cards
            self._senses_held += _size(cards) - _size(earlier)
            while self._senses_held > _SENSES_IN_MEMORY:
                _, (_, oldest) = self._recent.popitem(last=False)
                self._senses_held -= _size(oldest)

    def _vectors(self, key: str, dictionary: Dictionary, senses: list[Sense], private: bool) -> Vectors:
        if self._encoder is None:
            return np.empty((len(senses), 0), np.float32)
        cache_key = f"vectors/{dictionary.name}/{key}"
        stamp = f"{self._encoder.fingerprint[:16]} {dictionary.fingerprint}"
        packed = self._cache.get(cache_key, stamp)
        if packed is None:
            packed = base64.b64encode(self._encoder.senses(senses).astype("<f2").tobytes()).decode()
            if not private:
                self._cache.put(cache_key, stamp, packed)
        # Fresh vectors are unpacked too, so that the first answer equals every later one.
        return np.frombuffer(base64.b64decode(packed), "<f2").reshape(len(senses), -1).astype(np.float32)

    def _groups(
        self,
        key: str,
        dictionaries: list[Dictionary],
        senses: list[Sense],
        vectors: Vectors,
        private: bool,
        learned: Learned | None,
    ) -> list[list[int]]:
        if not self._merge or self._encoder is None or len(senses) == 1:
            return [[index] for index in range(len(senses))]
        sources = [f"{each.name}={each.fingerprint}" for each in dictionaries]
        stamp = " ".join([self._encoder.fingerprint[:16], merging.fingerprint(), _stamp(learned), *sources])
        # The learner asks without what it learned before, so both answers are kept.
        cache_key = f"{'relearned' if learned else 'merged'}/{key}"
        groups: list[list[int]] | None = self._cache.get(cache_key, stamp)
        if groups is None:
            groups = merging.merge(senses, vectors, {each.name: each.kind for each in dictionaries}, learned)
            if not private:
                self._cache.put(cache_key, stamp, groups)
        return groups


def _stamp(learned: Learned | None) -> str:
    return learned.stamp if learned else ""


def _size(cards: list[Card]) -> int:
    return sum(len(card.senses) for card in cards)


def _places(senses: Sequence[Sense]) -> list[int]:
    seen: Counter[tuple[str, str]] = Counter()
    places = []
    for sense in senses:
        seen[sense.dictionary, sense.pos] += 1
        places.append(seen[sense.dictionary, sense.pos])
    return places
