"""The evidence that reads shipped vectors, and the text that teaches them."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whichsense import Whichsense, WhichsenseError
from whichsense.corpora import relatives
from whichsense.dictionaries.entry import Sense
from whichsense.ranking import evidence
from whichsense.ranking.encoder import shipped_encoder
from whichsense.ranking.evidence import uses
from whichsense.ranking.methods import model_file, sense_table
from whichsense.ranking.methods.word_vectors import nearness
from whichsense.ranking.ranker import Ranker
from whichsense.senses.card import Card

BIRD, MACHINE = "crane%1:05:00::", "crane%1:06:00::"
FILLER = "and then, as it so often had been the case with all of them before now, " * 2


def odds(engine, ranker, request):
    """Of the bird against the machine."""
    lookup = engine.prepare(request)
    chances = dict(
        zip(
            (each.card.lead.id for each in lookup.candidates),
            Ranker(ranker).probabilities(lookup),
            strict=True,
        )
    )
    return chances[BIRD] / chances[MACHINE]


def card(*definitions):
    return Card(tuple(Sense("crane", "noun", each) for each in definitions), (), None)


@given(st.sets(st.text("abc%:", min_size=1, max_size=4), min_size=2, max_size=8), st.integers(0, 2**16))
def test_a_table_gives_back_its_own_senses_and_no_others(keys, seed):
    absent, *present = sorted(keys)
    choices = np.random.default_rng(seed).uniform(-1, 1, (3, 5))
    vectors = {key: choices[place % 3] for place, key in enumerate(present)}
    table = sense_table.SenseTable(sense_table.pack(vectors))

    def get(key, dictionary="wordnet"):
        return table.get(Sense("word", "noun", "a meaning", id=key, dictionary=dictionary))

    assert all(get(key) == pytest.approx(vectors[key], abs=0.005) for key in present)
    assert get(absent) is None
    assert get(present[0], "mine") is None


@settings(max_examples=10)
@given(st.lists(st.sampled_from(range(5)), min_size=1, max_size=14))
def test_each_text_gets_its_own_vector_however_it_is_batched(chosen):
    texts = ["a bird", "a machine that lifts heavy loads", "money", "to stretch the neck", "land by a river"]
    alone = np.vstack([shipped_encoder().texts([text]) for text in texts])
    together = shipped_encoder().texts([texts[place] for place in chosen])
    assert ((together * alone[chosen]).sum(axis=1) > 0.98).all()


def test_a_cards_notes_do_not_carry_one_sentence_into_the_next(home, marked):
    marsh, docks = marked("A [crane] waded in the marsh."), marked("The [crane] lifted the steel.")
    with Whichsense(home) as fresh, Whichsense(home) as used:
        used.lookup(marsh)
        assert used.lookup(docks) == fresh.lookup(docks)


def test_gist_reads_words_beyond_the_encoders_window(wordnet_engine, marked):
    marsh = marked(f"Herons, storks and ducks nest in the marsh, {FILLER}there was a [crane].")
    docks = marked(f"Cargo is hoisted onto trucks with steel cables, {FILLER}there was a [crane].")
    assert odds(wordnet_engine, "encoder", marsh) == odds(wordnet_engine, "encoder", docks)
    assert odds(wordnet_engine, "gist", marsh) > 1 > odds(wordnet_engine, "gist", docks)


def test_the_title_decides_where_the_sentence_does_not(wordnet_engine, marked):
    birds, machines = (
        odds(wordnet_engine, None, marked("We saw a [crane].", topic=title))
        for title in ("Wading birds of the marshes", "Lifting heavy loads safely")
    )
    assert birds > 1 > machines


def test_a_title_that_only_names_the_word_says_nothing(wordnet_engine, marked):
    lookup = wordnet_engine.prepare(marked("We saw two [cranes].", topic="Crane"))
    assert not evidence.scores("topic", lookup).any()


def test_a_card_scores_the_same_among_any_rivals_even_those_with_no_known_word():
    cards = [card("zzqx"), card("a wading bird", "qqzv"), card("of the"), card("a machine for lifting")]
    words = {"heron": 1.0, "marsh": 0.5, "xqzz": 1.0}
    together = nearness(cards, words)
    assert together == pytest.approx(np.vstack([nearness([each], words) for each in cards]), abs=1e-6)
    assert not together[[0, 2]].any()
    assert (together[1] > together[3]).all()


def test_uses_from_another_encoder_are_refused(tmp_path):
    stale = {**model_file.load(uses.FILE, uses.FORMAT), "encoder": np.array("another")}
    model_file.save(tmp_path / "uses.npz", uses.FORMAT, stale, compress=False)
    with pytest.raises(WhichsenseError, match="train uses"):
        uses.load(tmp_path / "uses.npz")


def test_a_word_stands_in_for_its_unambiguous_relatives(wordnet_engine):
    (wordnet,) = wordnet_engine.shelf.dictionaries
    paragraphs = ["A whooping crane nested here.", "The davit swung out.", "A goshawk flew by."]
    lessons = relatives.read(paragraphs, wordnet, wordnet, random.Random(0))
    assert {
        (each.text, each.text[mark.start : mark.end], *mark.keys) for each in lessons for mark in each.marks
    } == {("a crane nested here.", "crane", BIRD), ("The crane swung out.", "crane", MACHINE)}
