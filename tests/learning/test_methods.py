"""Our method and the paper's three, on a small corpus."""

import json
import random
from collections import Counter
from contextlib import closing
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from scipy.sparse import csr_array

from whichsense import Whichsense
from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.library import Library
from whichsense.senses import merge
from whichsense.signatures import clustering, queries
from whichsense.signatures.plan import make_plan
from whichsense.signatures.review import review
from whichsense.signatures.tagging import Tagger

from . import world

WINE = Sense("port", "noun", "sweet dessert wine from Portugal")


@pytest.fixture(scope="module")
def tagger(compiled_home):
    with closing(Library(compiled_home)) as library:
        yield Tagger(library.open(["wordnet"])[0])


@pytest.fixture
def learn(cli, corpus):
    return lambda word, *more: json.loads(cli("learn", word, "--corpus", corpus, "--json", *more))


def meaning(lesson, wording):
    [found] = [
        each for each in lesson["senses"] if any(wording in one["definition"] for one in each["sources"])
    ]
    return found


def dictionaries(sense):
    return {source["dictionary"] for source in sense["sources"]}


def test_words_of_a_definition_get_the_papers_weights(tagger):
    sense = replace(WINE, examples=("They drank ports in the cellar",))
    expected = {"sweet": 0.5, "dessert": 1, "wine": 1, "portugal": 0.8, "drank": 0.25, "cellar": 0.5}
    assert tagger.weights(sense) == expected


def test_the_papers_example_query_comes_first_two_times_in_eleven(tagger):
    weights, chance = tagger.weights(WINE), random.Random(0)
    firsts = Counter(queries.sample_pairs(weights, chance)[0] for _ in range(20_000))
    assert firsts["wine", "portugal"] / firsts.total() == pytest.approx(2 / 11, abs=0.008)


@given(
    st.dictionaries(st.text("abc", min_size=1), st.sampled_from([0.25, 0.5, 1.0]), min_size=2), st.integers()
)
def test_up_to_eight_pairs_are_sampled_and_none_twice(weights, seed):
    pairs = queries.sample_pairs(weights, random.Random(seed))
    assert (
        len({frozenset(pair) for pair in pairs}) == len(pairs) == min(8, len(list(combinations(weights, 2))))
    )


def test_the_papers_queries_repeat_with_their_seed_and_exclude_the_definition(tagger):
    sense = replace(WINE, definition="sweet dark red dessert wine shipped in barrels from Portugal")
    once, again, other = (
        queries.for_senses("port", [sense], [tagger.weights(sense)], seed) for seed in (0, 0, 1)
    )
    assert once == again != other
    assert {(each.query.terms[0], each.query.without, each.most) for each in once} == {
        ("port", sense.definition, 10)
    }


@given(st.lists(st.lists(st.booleans(), min_size=5, max_size=5), max_size=12), st.integers(1, 6))
def test_every_page_is_in_exactly_one_of_the_clusters_asked_for(pages, count):
    clusters = clustering.cluster(csr_array(np.array(pages, float).reshape(-1, 5)), count)
    assert len(clusters) == min(count, len(pages))
    assert clusters.sum(axis=0).tolist() == [1] * len(pages)


def test_pages_cluster_by_the_words_that_they_share():
    pages = csr_array(np.array([[1, 1, 1, 0, 0], [0, 0, 0, 1, 1], [1, 1, 0, 0, 0], [0, 0, 1, 1, 1]]))
    assert sorted(np.flatnonzero(each).tolist() for each in clustering.cluster(pages, 2)) == [[0, 2], [1, 3]]


def test_a_cluster_speaks_for_a_sense_if_it_is_big_enough_and_mostly_its_own():
    clusters = np.repeat(np.eye(3, dtype=bool), [3, 2, 4], axis=1)
    found_for = np.array([[1, 1, 0, 1, 1, 1, 1, 0, 0]], bool).T
    assert np.flatnonzero(clustering.representative(clusters, found_for, [0])).tolist() == [0, 1, 2]


def test_senses_are_joined_while_they_share_enough_clusters():
    enough = clustering.JOINING_CLUSTERS
    found_for = np.ones((enough, 3), bool)
    found_for[0, 2] = False
    assert clustering.join(np.eye(enough, dtype=bool), found_for, ~np.eye(3, dtype=bool)) == [[0, 1], [2]]


@pytest.mark.parametrize("method", ["ours", "1", "2", "3"])
def test_each_method_learns_words_that_no_definition_has(home, learn, method, monkeypatch):
    # As the paper found, the threshold depends on the pages, and here they are few.
    monkeypatch.setattr(clustering, "JOINING_CLUSTERS", 6)
    world.add_glossaries(home)
    lesson = learn("crane", "--method", method)
    bird, hoist = (meaning(lesson, world.GLOSSARIES["first"][topic]) for topic in ("bird", "hoist"))
    assert "feathers" in bird["signature"] and "girder" not in bird["signature"]
    assert "girder" in hoist["signature"] and "feathers" not in hoist["signature"]
    assert dictionaries(bird) == ({"first"} if method == "1" else {"wordnet", "first", "second"})


def test_triangulation_drops_a_sense_that_one_dictionary_lacks_unless_a_fourth_has_it(home, learn):
    world.add_glossary(
        home, "first", [("port", world.GLOSSARIES["first"][each]) for each in ("wine", "harbour")]
    )
    world.add_glossary(home, "second", [("port", world.GLOSSARIES["second"]["harbour"])])
    assert meaning(learn("port", "--method", "3"), "A sweet red")["rare"]
    world.add_glossary(home, "third", [("port", world.GLOSSARIES["second"]["wine"])])
    assert dictionaries(meaning(learn("port", "--method", "3"), "A sweet red")) == {
        "wordnet",
        "first",
        "third",
    }


def test_triangulation_says_that_it_needs_three_dictionaries(cli, corpus):
    assert "three dictionaries" in cli("learn", "crane", "--corpus", corpus, "--method", "3", status=1)


def test_with_one_dictionary_signatures_rank_and_reach_the_card(home, learn):
    assert learn("crane") == learn("cranes")
    with Whichsense(home, ranker="signature") as engine:
        bird = engine.define("crane", "An egret left its nest, and then a crane.").senses[0]
        hoist = engine.define("crane", "The foreman saw the girder and the crane.").senses[0]
    assert "bird" in bird.definition and "lifts" in hoist.definition
    assert set(bird.related) & set(world.TOPICS["bird"][2].split())


def test_a_sense_that_no_page_uses_is_rare_and_has_no_related_words(home, learn):
    lesson = learn("crane")
    assert (meaning(lesson, "constellation")["rare"], meaning(lesson, "constellation")["signature"]) == (
        True,
        [],
    )
    assert not meaning(lesson, "wading bird")["rare"]


def test_a_word_that_no_page_has_gets_no_rare_senses(learn):
    lesson = learn("violin")
    assert lesson["senses"] and not any(each["rare"] or each["signature"] for each in lesson["senses"])


@pytest.mark.parametrize(
    ("chance", "agreement", "effect"),
    [(merge.ACROSS - 0.01, 1.0, "added"), (merge.ACROSS + 0.01, -0.5, "undone"), (0.9, 1.0, "confirmed")],
)
def test_pages_tip_a_doubtful_merge_either_way(home, tagger, monkeypatch, chance, agreement, effect):
    world.add_glossary(home, "one", [("zork", "A wading bird")])
    world.add_glossary(home, "other", [("zork", "A bird of the marshes")])
    pair = 1 - np.eye(2)
    monkeypatch.setattr(merge.likeness, "chances", lambda *_: chance * pair)
    with Whichsense(home) as engine:
        plan = make_plan("zork", engine.shelf.cards("zork"), tagger, "ours", 0, False)
    reviewed = review(plan, agreement * pair)
    assert [change.effect for change in reviewed.changes] == [effect]
    assert len(reviewed.groups) == 1 + (effect == "undone")


def test_through_mediawiki_a_word_of_many_senses_takes_forty_requests_at_most(allowed, web, cli):
    cli("learn", "run")
    assert 30 < len(web.seen) <= 40


def test_hit_counts_favour_the_sense_whose_synonyms_meet_the_verb(home, cli, tmp_path):
    (tmp_path / "sea.txt").write_text("They build a breakwater.")
    (tmp_path / "spies.txt").write_text("They arrested the counterspy.")
    cli("learning", "source", "corpus", tmp_path)
    with Whichsense(home, ranker="hits") as engine:
        assert "spy" in engine.define("mole", "The police arrest the mole.").senses[0].definition
        assert "concrete" in engine.define("mole", "They had built a mole.").senses[0].definition
