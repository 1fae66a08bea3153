"""Scoring rankers on cases. A tie counts as the average over its orders, so it is blind to the answer."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import comb
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from whichsense.engine import Whichsense
from whichsense.evaluation.cases import Case
from whichsense.ranking.evidence import Scores
from whichsense.ranking.ranker import Ranker

_BINS = 10


@dataclass(frozen=True)
class Outcome:
    case: Case
    first: float = 0.0
    top_three: float = 0.0
    reciprocal_rank: float = 0.0
    confidence: float = 0.0
    wordnet_senses: int = 0
    """On the first card."""


def run(engine: Whichsense, cases: Sequence[Case], rankers: Sequence[Ranker]) -> list[list[Outcome]]:
    """For each ranker, its outcomes. All rankers share each case's lookup."""
    outcomes: list[list[Outcome]] = [[] for _ in rankers]
    for case in tqdm(cases, unit=" lookups", disable=None, leave=False):
        lookup = engine.prepare(case.request)
        places = [place for place, each in enumerate(lookup.candidates) if case.competes(each.card)]
        cards = [lookup.candidates[place].card for place in places]
        right = np.array([case.is_right(card) for card in cards])
        for ranker, own in zip(rankers, outcomes, strict=True):
            if not cards:
                own.append(Outcome(case))
                continue
            probabilities = ranker.probabilities(lookup)[places]
            chances = rank_chances(probabilities, right)
            own.append(
                Outcome(
                    case,
                    first=chances.get(1, 0.0),
                    top_three=sum(chance for rank, chance in chances.items() if rank <= 3),
                    reciprocal_rank=sum(chance / rank for rank, chance in chances.items()),
                    confidence=probabilities.max() / probabilities.sum(),
                    wordnet_senses=sum(
                        s.dictionary == "wordnet" for s in cards[probabilities.argmax()].senses
                    ),
                )
            )
    return outcomes


def rank_chances(probabilities: Scores, right: NDArray[np.bool_]) -> dict[int, float]:
    """The chance of each rank for the first right answer, if ties are shuffled."""
    if not right.any():
        return {}
    best = probabilities[right].max()
    is_tied = np.isclose(probabilities, best, rtol=1e-9, atol=0)
    ahead, tied, winners = (
        int((probabilities[~is_tied] > best).sum()),
        int(is_tied.sum()),
        int((is_tied & right).sum()),
    )
    return {
        ahead + place: comb(tied - place, winners - 1) / comb(tied, winners)
        for place in range(1, tied - winners + 2)
    }


def first(outcomes: Iterable[Outcome]) -> float:
    return fmean(outcome.first for outcome in outcomes)


def top_three(outcomes: Iterable[Outcome]) -> float:
    return fmean(outcome.top_three for outcome in outcomes)


def by(outcomes: Iterable[Outcome], key: Callable[[Outcome], Hashable]) -> dict[Hashable, list[Outcome]]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[key(outcome)].append(outcome)
    return groups


def first_by_class(outcomes: Iterable[Outcome]) -> float:
    """Accuracy per class, averaged per word and then over words."""
    words = by(outcomes, lambda each: each.case.group).values()
    return fmean(fmean(map(first, by(word, lambda each: each.case.keys).values())) for word in words)


def calibration_error(outcomes: Sequence[Outcome]) -> float:
    """The expected gap between the first card's probability and how often it is right."""
    bins = by(outcomes, lambda each: min(int(each.confidence * _BINS), _BINS - 1)).values()
    return sum(abs(sum(each.confidence - each.first for each in bin_)) for bin_ in bins) / len(outcomes)
