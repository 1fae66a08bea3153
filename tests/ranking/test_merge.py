"""Joining senses: the rules on made-up chances, and the shipped models on real definitions."""

from itertools import combinations

import numpy as np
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
