"""The classic kinds of evidence: the shipped models on real lookups, and the arithmetic behind them."""

import subprocess
import sys
from collections import Counter
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whichsense import LookupRequest, Whichsense, WhichsenseError
from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.library import Library
from whichsense.language.context import Context
from whichsense.ranking import evidence
from whichsense.ranking.evidence import confusion, divergence, l1
from whichsense.ranking.lookup import Candidate
from whichsense.ranking.methods import collocations, model_file
from whichsense.ranking.methods.feature_vectors import View, feature_vectors
from whichsense.ranking.methods.vocabulary import Vocabulary
from whichsense.ranking.methods.word_pairs import WordPairs

KINDS = ["overlap", "lesk", "thesaurus", "collocation", "divergence", "l1", "confusion"]
FACTORY, ORGANISM = "plant%1:06:01::", "plant%1:03:00::"
WORKS = {"before": "Workers left the industrial manufacturing ", "after": ", a complex of factory buildings."}
GARDEN = {
    "before": "Unlike an animal, a flowering ",
    "after": " is an organism with leaves, flora and roots.",
}


@pytest.fixture(scope="module")
def engine(compiled_home):
    with Whichsense(compiled_home, merge=False, ranker="dictionary-order") as opened:
        yield opened


@pytest.fixture(scope="module")
def wordnet(compiled_home):
    with closing(Library(compiled_home)) as library:
        yield library.open()[0]


def by_id(lookup, kind):
    scores = evidence.scores(kind, lookup).sum(axis=1)
    return {each.card.lead.id: score for each, score in zip(lookup.candidates, scores, strict=True)}


def from_another_dictionary(lookup):
    def moved(card):
        return replace(card, senses=tuple(Sense(s.lemma, "", s.definition, s.id) for s in card.senses))

    return replace(
        lookup, candidates=[Candidate(moved(each.card), each.reading) for each in lookup.candidates]
    )


@pytest.mark.parametrize("kind", KINDS)
def test_context_moves_the_evidence_towards_the_right_sense(engine, kind):
    works, garden = (
        by_id(engine.prepare(LookupRequest(word="plant", **text)), kind) for text in (WORKS, GARDEN)
    )
    assert works[FACTORY] - works[ORGANISM] > garden[FACTORY] - garden[ORGANISM]


@pytest.mark.parametrize("kind", ["overlap", "lesk", "divergence", "l1", "confusion"])
def test_a_bare_definition_is_enough(engine, kind):
    scores = by_id(from_another_dictionary(engine.prepare(LookupRequest(word="plant", **WORKS))), kind)
    assert scores[FACTORY] > scores[ORGANISM]


@pytest.mark.parametrize("kind", KINDS)
def test_says_nothing_of_a_foreign_sense_with_no_context(engine, kind):
    lookup = from_another_dictionary(engine.prepare(LookupRequest(word="plant")))
    assert not evidence.scores(kind, lookup).any()


@given(st.sampled_from(["set", "geese", "up", "3"]), st.text(max_size=40), st.text(max_size=40))
def test_any_text_gives_a_finite_row_for_each_candidate(engine, word, before, after):
    lookup = engine.prepare(LookupRequest(word=word, before=f"{before} gave ", after=after))
    for kind in KINDS:
        scores = evidence.scores(kind, lookup)
        assert len(scores) == len(lookup.candidates)
        assert np.isfinite(scores).all()


@pytest.mark.parametrize(("before", "pos"), [("They will ", "verb"), ("They fed the ", "noun")])
def test_collocations_tell_the_part_of_speech(engine, before, pos):
    lookup = engine.prepare(LookupRequest(before=before, word="duck"))
    best = evidence.scores("collocation", lookup).sum(axis=1).argmax()
    assert lookup.candidates[best].card.pos == pos


def test_lookups_load_no_training_library(home):
    script = f"""
import sys, whichsense
with whichsense.Whichsense(merge=False, ranker="{"+".join(KINDS)}") as engine:
    assert engine.define("bank", "a river bank").senses
print(sorted(sys.modules.keys() & {{"sklearn", "scipy", "nltk"}}))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_feature_scores_follow_the_papers_algorithm(wordnet):
    vocabulary = Vocabulary((wordnet,))
    senses = wordnet.senses("garden")
    vectors = feature_vectors(
        senses, Context("Geese and the plants in her ", "garden", " were flowers"), vocabulary
    )

    def feature_score(sense, word):
        own = vocabulary.feature_set(sense)
        return min(8, sum(len(own & vocabulary.feature_set(other)) for other in wordnet.senses(word)))

    expected = [
        [*(feature_score(sense, word) for word in ("goose", "plant", "flower")), 0] for sense in senses
    ]
    assert View(-2, 2, 8).of(vectors)[:, 1:].tolist() == expected
    assert View(-2, 2, 1).of(vectors)[:, 1:].tolist() == np.sign(expected).tolist()
    assert vocabulary.feature_set(senses[0]) == {"garden", "plot", "ground", "plant", "cultivate"}


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("xyz")), min_size=1))
def test_packed_counts_read_back(uses):
    hashes = np.array([collocations.keys([label], [company])[0, 0] for label, company in uses])
    counts = collocations.Counts(collocations.pack(*np.unique(hashes, return_counts=True)))
    assert counts.of("abcd", "xyz").tolist() == [[Counter(uses)[a, x] for x in "xyz"] for a in "abcd"]


@given(st.lists(st.lists(st.integers(0, 9), min_size=4, max_size=4).filter(any), min_size=4, max_size=4))
def test_sparse_measures_equal_their_definitions(rows):
    counts = np.array(rows)
    seen = counts > 0
    arrays = {"sizes": seen.sum(axis=1), "partners": seen.nonzero()[1], "counts": counts[seen]}
    pairs = WordPairs({"words": np.array(list("abcd")), **arrays})
    theirs = counts / counts.sum(axis=1, keepdims=True)
    own, mean = theirs[0], (theirs[0] + theirs) / 2
    chance, frequency = counts.sum(axis=0) / counts.sum(), counts.sum(axis=1) / counts.sum()

    def to_mean(p):
        return (p * np.log(np.maximum(p, 1e-30) / np.maximum(mean, 1e-30))).sum(axis=1)

    definitions = {
        divergence: 10 ** (-divergence.BETA * (to_mean(own) + to_mean(theirs))),
        l1: (2 - abs(own - theirs).sum(axis=1)) ** l1.BETA,
        confusion: (own * theirs / np.maximum(chance, 1e-30)).sum(axis=1) * frequency,
    }
    for module, expected in definitions.items():
        np.testing.assert_allclose(pairs.weights(own, module.MEASURE), expected, rtol=1e-4, atol=1e-9)


def test_a_model_of_another_version_is_refused(tmp_path):
    model_file.save(tmp_path / "overlap.npz", 1, {})
    with pytest.raises(WhichsenseError, match="whichsense train overlap"):
        model_file.load(tmp_path / "overlap.npz", 2)
