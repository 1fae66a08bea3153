"""Joining senses: the rules on made-up chances, and the shipped models on real definitions."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whichsense.dictionaries.entry import Sense
from whichsense.ranking.encoder import shipped_encoder
from whichsense.senses import merge

KINDS = {"a": "general", "b": "general", "c": "general", "old": "historical"}
SHORE = "sloping land beside a river or lake"


def sense(dictionary, definition="a meaning", pos="noun", **fields):
    return Sense("bank", pos, definition, dictionary=dictionary, **fields)


def cards(*senses):
    return merge.merge(senses, shipped_encoder().senses(senses), KINDS)


@given(st.lists(st.sampled_from("abc"), min_size=1, max_size=12), st.integers(0, 2**16))
def test_every_sense_is_on_one_card_and_none_through_a_go_between(dictionaries, seed):
    upper = np.triu(np.random.default_rng(seed).random((len(dictionaries),) * 2), 1)
    chances = upper + upper.T
    groups = merge.group([sense(name) for name in dictionaries], chances)
    assert sorted(index for group in groups for index in group) == list(range(len(dictionaries)))
    assert all(chances[pair] >= merge.WEAKEST for group in groups for pair in combinations(group, 2))


def linked(dictionaries, links):
    chances = np.full((len(dictionaries),) * 2, 0.05)
    for (one, other), value in links.items():
        chances[one, other] = chances[other, one] = value
    return merge.group([sense(name) for name in dictionaries], chances)


TWINS = {(0, 1): 0.58, (0, 2): 0.8, (1, 2): 0.45, (1, 3): 0.8}


def test_senses_that_only_wordnet_tells_apart_share_a_card():
    assert linked(["wordnet", "wordnet", "a", "b"], TWINS) == [[0, 1, 2, 3]]


@pytest.mark.parametrize(
    ("dictionaries", "changes"),
    [
        pytest.param(["wordnet", "wordnet", "a", "a", "b"], {}, id="another dictionary tells them apart"),
        pytest.param(["wordnet", "wordnet", "a", "b"], {(1, 2): 0.05}, id="no sense covers both"),
        pytest.param(["wordnet", "wordnet", "a", "b"], {(2, 3): 0.0}, id="a pair is forbidden"),
        pytest.param(["c", "c", "a", "b"], {}, id="the split is not WordNet's"),
    ],
)
def test_other_near_senses_keep_their_own_cards(dictionaries, changes):
    assert linked(dictionaries, TWINS | changes)[:2] == [[0, 2], [1, 3]]


def test_only_a_closed_round_trip_is_triangulated():
    senses = [sense(name) for name in "aabbcc"]
    similarity = np.full((6, 6), 0.1)
    for one, other, value in [
        (0, 2, 0.9),
        (2, 4, 0.9),
        (4, 0, 0.9),
        (1, 3, 0.8),
        (3, 4, 0.7),
        (1, 5, 0.8),
        (5, 2, 0.7),
    ]:
        similarity[one, other] = similarity[other, one] = value
    joined = np.argwhere(np.triu(merge.triangulate(senses, similarity))).tolist()
    assert joined == [[0, 2], [0, 4], [2, 4]]


def test_paraphrases_share_a_card_led_by_the_modern_wording():
    assert cards(
        sense("old", "The margin of a watercourse; the rising ground bordering a lake or river."),
        sense("old", "An establishment for the custody, loan or exchange of money."),
        sense("a", "a business that keeps and lends money"),
        sense("a", SHORE),
        sense("a", "a row of similar switches or lights"),
    ) == [[3, 0], [2, 1], [4]]


def test_the_same_words_stay_apart_across_word_classes_and_subjects():
    assert len(cards(sense("a", SHORE), sense("b", SHORE))) == 1
    assert len(cards(sense("a", SHORE), sense("b", SHORE, pos="verb"))) == 2
    assert len(cards(sense("a", SHORE, topics=("geology",)), sense("b", SHORE, topics=("mining",)))) == 1
    assert len(cards(sense("a", SHORE, topics=("geology",)), sense("b", SHORE, topics=("law",)))) == 2
