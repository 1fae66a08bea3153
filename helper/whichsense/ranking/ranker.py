"""Naive Bayes over several kinds of evidence, each weighted because they are not independent."""

import json
from collections.abc import Iterable

import numpy as np

from whichsense.errors import WhichsenseError
from whichsense.paths import MODELS
from whichsense.ranking import evidence
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup

FORMAT = 1
DICTIONARY_ORDER = "dictionary-order"
WEIGHTS_FILE = MODELS / "ranker.json"

Weights = dict[str, list[float]]


class Ranker:
    """`name` is `dictionary-order`, kinds of evidence joined by `+`, or None for the default."""

    def __init__(self, name: str | None = None) -> None:
        model = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
        self.name: str = model["default"] if name is None else name
        self.is_default = name is None
        self.kinds = [] if self.name == DICTIONARY_ORDER else _parse(self.name)
        self._weights = {kind: _nearest_weights(kind, self.kinds, model["fits"]) for kind in self.kinds}

    @property
    def needs_vectors(self) -> bool:
        return any(evidence.reads_vectors(kind) for kind in self.kinds)

    def probabilities(self, lookup: Lookup) -> Scores:
        """For each candidate, the chance that it is the one meant."""
        count = len(lookup.candidates)
        if not self.kinds or count == 1:
            return softmax(-np.log(np.arange(1.0, count + 1)))
        log_odds = np.zeros(count)
        for kind, weights in self._weights.items():
            log_odds += (evidence.scores(kind, lookup) * weights).sum(axis=1)
        return softmax(log_odds)


def softmax(log_odds: Scores) -> Scores:
    odds = np.exp(log_odds - log_odds.max())
    shares: Scores = odds / odds.sum()
    return shares


def _parse(name: str) -> list[str]:
    kinds = list(dict.fromkeys(kind.strip() for kind in name.lower().split("+")))
    known = evidence.names()
    for kind in kinds:
        if kind not in known:
            raise WhichsenseError(
                "unknown_ranker",
                f"There is no evidence called {kind!r}. Use {DICTIONARY_ORDER}, or join any of "
                f"{', '.join(known)} with +.",
            )
    return kinds


def _nearest_weights(kind: str, kinds: Iterable[str], fits: list[Weights]) -> Scores:
    """From the fitted combination most like this one. Evidence never fitted counts at face value."""
    chosen = set(kinds)

    def likeness(fit: Weights) -> tuple[bool, float]:
        # The encoder changes the other weights more than anything else does.
        return ("encoder" in fit) == ("encoder" in chosen), len(chosen & fit.keys()) / len(
            chosen | fit.keys()
        )

    nearest = max((fit for fit in fits if kind in fit), key=likeness, default={kind: [1.0]})
    return np.array(nearest[kind])
