"""What a hovered word can be."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whichsense import LookupRequest, WhichsenseError
from whichsense.language.text import fold


@pytest.fixture
def lemmas(wordnet_engine, marked):
    return lambda sentence: {each.lemma for each in wordnet_engine.lookup(marked(sentence)).senses}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("[geese]", {"goose"}),
        ("[went]", {"go"}),
        ("[better]", {"better", "good", "well"}),
        ("[saw]", {"saw", "see"}),
        ("[axes]", {"axis", "ax"}),
        ("[stopped]", {"stop"}),
        ("[happiest]", {"happy"}),
        ("the [dog’s] bowl", {"dog"}),
        ("the [dogs'] bowls", {"dog"}),
        ("it [doesn’t] fit", {"do"}),
        ("[won't]", {"will"}),
        ("[RIVERS]", {"river"}),
        ("[café]", {"cafe"}),
        ("[ﬁnance]", {"finance"}),
        ("[dic\u00adtionary]", {"dictionary"}),
        ("[co-operate]", {"cooperate"}),
        ("a [well]-known face", {"well-known", "well"}),
        ("[ice] cream", {"ice cream", "ice"}),
        ("two ice [creams]", {"ice cream", "cream"}),
        ("she [turned] it down", {"turn down", "turn"}),
        ("she turned the offer [down]", {"turn down", "down"}),
        ("he kicked the [bucket]", {"kick the bucket", "bucket"}),
        ("[parseHeader]", {"parse", "header"}),
    ],
)
def test_every_lemma_is_offered(lemmas, sentence, expected):
    assert expected <= lemmas(sentence)


@pytest.mark.parametrize(
    ("sentence", "wrong"),
    [
        ("[hoped]", "hop"),
        ("[number]", "numb"),
        ("[founded]", "find"),
        ("Add the [ice]. Cream comes last.", "ice cream"),
        ("[put] the book on the table", "put on"),
    ],
)
def test_lookalikes_are_not_offered(lemmas, sentence, wrong):
    found = lemmas(sentence)
    assert found and wrong not in found


def test_lemma_and_part_of_speech_narrow_the_candidates(wordnet_engine):
    senses = wordnet_engine.lookup(LookupRequest(word="saw", lemma="see", pos="verb")).senses
    assert {(each.lemma, each.pos) for each in senses} == {("see", "verb")}


@pytest.mark.parametrize(("typed", "meant"), [("recieve", "receive"), ("fotograph", "photograph")])
def test_an_unknown_word_gets_close_spellings(wordnet_engine, typed, meant):
    reply = wordnet_engine.define(typed)
    assert not reply.senses and meant in reply.suggestions


def test_undecodable_bytes_in_a_shell_argument_are_ignored(wordnet_engine):
    clean, damaged = (wordnet_engine.define(f"bank{mark}").senses for mark in ("", "\udcff"))
    assert clean and damaged == clean


def test_define_finds_a_form_of_the_word_in_the_sentence(wordnet_engine):
    assert wordnet_engine.define("goose", "Three geese flew by.").word == "geese"
    with pytest.raises(WhichsenseError, match="not in that sentence"):
        wordnet_engine.define("goose", "Three ducks flew by.")


@given(st.text("abcéÉß -_’", max_size=12))
def test_keys_ignore_letter_case(word):
    assert fold(word.upper()) == fold(word)
