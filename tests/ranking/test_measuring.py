"""The arithmetic of scoring and of fitting weights."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whichsense import LookupRequest
from whichsense.evaluation.cases import Case
from whichsense.evaluation.scoring import Outcome, calibration_error, first_by_class, rank_chances
from whichsense.ranking.ranker import softmax
from whichsense.training.ranker import fit
from whichsense.training.trials import Trials


def outcome(first, word="", key="", confidence=0.0):
    return Outcome(Case(LookupRequest(word="x"), (key,), group=word), first=first, confidence=confidence)


@given(st.lists(st.tuples(st.integers(1, 3), st.booleans()), min_size=1, max_size=5))
def test_ties_score_as_the_average_over_every_order(candidates):
    orders = [sorted(order, key=lambda each: -each[0]) for order in permutations(candidates)]
    ranks = Counter(
        next((rank for rank, (_, right) in enumerate(order, 1) if right), None) for order in orders
    )
    scores, right = map(np.array, zip(*candidates, strict=True))
    expected = {rank: count / len(orders) for rank, count in ranks.items() if rank}
    assert rank_chances(scores / 3, right) == pytest.approx(expected)


def test_a_small_class_counts_as_much_as_a_large_one():
    outcomes = [*[outcome(1, "bass", "fish")] * 9, outcome(0, "bass", "voice"), outcome(1, "crane", "bird")]
    assert first_by_class(outcomes) == 0.75


def test_calibration_errors_of_opposite_signs_do_not_cancel():
    assert calibration_error([outcome(0, confidence=0.75), outcome(1, confidence=0.25)]) == 0.75
    assert calibration_error([outcome(0, confidence=0.5), outcome(1, confidence=0.5)]) == 0


def test_fitting_finds_the_weights_that_made_the_answers():
    chance = np.random.default_rng(0)
    telling, noise = chance.normal(size=(2, 12_000, 1))
    right = [np.arange(4) == chance.choice(4, p=softmax(1.5 * row)) for row in telling.reshape(-1, 4)]
    trials = Trials(
        "", 1.0, True, np.full(3_000, 4), np.concatenate(right), {"telling": telling, "noise": noise}
    )
    weights = fit([trials], ["telling", "noise"])
    assert weights == {"telling": [pytest.approx(1.5, abs=0.15)], "noise": [pytest.approx(0, abs=0.1)]}
