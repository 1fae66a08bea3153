"""The one lookup, with real dictionaries, models and cache."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from whichsense import LookupRequest, Whichsense, WhichsenseError
from whichsense.cli import main
from whichsense.dictionaries.entry import Sense
from whichsense.ranking import evidence
from whichsense.reply import meaning
from whichsense.senses.card import Card

RIVER = "They fished from the [banks] of the river."
SHORE = ("bank", "noun", "The sloping land beside a body of water")


def ids(reply):
    return [source.id for each in reply.senses for source in each.sources]


def cached_keys(home):
    with closing(sqlite3.connect(next((home / "cache").glob("senses-*.sqlite")))) as cache:
        return [key for (key,) in cache.execute("SELECT key FROM unnamed")]


@settings(max_examples=40)
@given(st.text(max_size=60), st.sampled_from(["bank", "saw", "Polish", "down"]), st.text(max_size=60))
def test_any_context_gives_ordered_probabilities(wordnet_engine, before, word, after):
    reply = wordnet_engine.lookup(LookupRequest(before=before, word=word, after=after, topic=after))
    probabilities = [each.probability for each in reply.senses]
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) == pytest.approx(1)


def test_merging_drops_no_sense(home, marked, add_glossary):
    with Whichsense(home) as merged, Whichsense(home, merge=False) as apart:
        add_glossary(merged, "mine", SHORE)
        together, alone = merged.lookup(marked(RIVER)), apart.lookup(marked(RIVER))
    assert sorted(ids(together)) == sorted(ids(alone))
    assert len(together.senses) < len(alone.senses) == len(ids(alone))


def test_a_change_of_dictionaries_never_serves_old_cards(home, marked, add_glossary):
    def own_wordings(engine):
        senses = engine.lookup(marked(RIVER)).senses
        return [
            (source.definition, len(each.sources) > 1)
            for each in senses
            for source in each.sources
            if source.dictionary == "mine"
        ]

    with Whichsense(home) as engine:
        assert own_wordings(engine) == []
        add_glossary(engine, "mine", SHORE)
        assert own_wordings(engine) == [(SHORE[2], True)]
        engine.library.remove("mine")
        add_glossary(engine, "mine", ("bank", "noun", "A tropical fruit with purple seeds"))
        assert own_wordings(engine) == [("A tropical fruit with purple seeds", False)]


def test_a_preferred_dictionary_leads_on_its_sites_only(home, marked, add_glossary):
    with Whichsense(home) as engine:
        add_glossary(
            engine, "clinic", ("culture", "noun", "A sample of germs grown to find the cause of an infection")
        )
        engine.library.prefer("clinic", sites=["clinic.example"])
        here, elsewhere = (
            engine.lookup(marked("What is a [culture]?", site=site)).senses[0]
            for site in ("clinic.example", "news.example")
        )
        arts = marked("Opera, poetry and painting are high [culture].", site="clinic.example")
        assert "germs" not in engine.lookup(arts).senses[0].definition
    assert here.definition.startswith("A sample of germs")
    assert all(source.dictionary == "wordnet" for source in elsewhere.sources)


def test_a_card_warns_of_offence_whichever_dictionary_says_so():
    plain = Sense("oaf", "noun", "a clumsy person", dictionary="a")
    labelled = Sense("oaf", "noun", "a fool", labels=("countable", "derogatory"), dictionary="b")
    assert meaning(Card((plain, labelled), (1, 1), None), frozenset(), 1.0, (), None).labels == (
        "derogatory",
    )


def test_a_private_lookup_caches_nothing(home):
    with Whichsense(home) as engine:
        engine.lookup(LookupRequest(word="syphilis", private=True))
        engine.lookup(LookupRequest(word="bank"))
    keys = cached_keys(home)
    assert any("bank" in key for key in keys)
    assert not any("syphilis" in key for key in keys)


def test_the_answer_is_the_same_fresh_cached_and_after_damage_to_the_cache(home, marked):
    def answer():
        with Whichsense(home) as engine:
            return engine.lookup(marked(RIVER))

    fresh = answer()
    assert answer() == fresh
    next((home / "cache").glob("senses-*.sqlite")).write_bytes(b"not a database" * 500)
    assert answer() == fresh
    assert cached_keys(home)


def test_threads_get_the_answers_of_one(home, marked):
    requests = [
        marked(f"She saw the [{word}] by the river.") for word in ("bank", "crane", "seal", "mill")
    ] * 5
    with Whichsense(home) as engine, ThreadPoolExecutor(4) as pool:
        together = list(pool.map(engine.lookup, requests))
        assert together == [engine.lookup(each) for each in requests]


def test_dictionary_order_ignores_the_sentence(home, marked):
    with Whichsense(home, merge=False, ranker="dictionary-order") as engine:
        assert ids(engine.lookup(marked("Pay it into the [bank].")))[:2] == [
            "bank%1:17:01::",
            "bank%1:14:00::",
        ]


def test_an_unknown_ranker_lists_the_kinds_of_evidence(home):
    with pytest.raises(WhichsenseError) as refusal:
        Whichsense(home, ranker="prior+luck")
    assert all(name in str(refusal.value) for name in ["luck", *evidence.names()])


def test_senses_says_why_it_joined(home, add_glossary):
    with Whichsense(home) as engine:
        add_glossary(engine, "mine", SHORE)
    cards = json.loads(CliRunner().invoke(main, ["senses", "banks", "--json"]).stdout)["senses"]
    (shore,) = (card for card in cards if any(each["dictionary"] == "mine" for each in card["sources"]))
    assert shore["sources"][0]["id"] == "bank%1:17:01::"
    assert shore["links"][0]["chance"] > 0.5
    assert "likely the same" in CliRunner().invoke(main, ["senses", "bank"]).stdout
