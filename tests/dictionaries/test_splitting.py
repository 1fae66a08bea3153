"""An entry that is one block of text or HTML, split into its senses."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whichsense.dictionaries.entry import Form, Sense
from whichsense.dictionaries.text.lines import text_lines
from whichsense.dictionaries.text.senses import split_senses


def split(text):
    return list(split_senses(Sense("bank", "", ""), text_lines(text)))


@pytest.mark.parametrize(
    "text",
    [
        "1. a slope 2. a firm",
        "1) a slope; 2) a firm",
        "(1) a slope (2) a firm",
        "① a slope ② a firm",
        "1 a slope\n2 a firm",
        "a. a slope\nb. a firm",
        "bank\n• a slope\n• a firm\nSee also: shore",
        "<b>1.</b> a slope<br><b>2.</b> a&nbsp;firm",
        "<style>b {}</style><ol><li>a slope<li>a firm</ol><script>x()</script>",
        '<span class="sense">a slope</span><span class="sense">a firm</span>',
    ],
)
def test_ways_of_numbering(text):
    assert [sense.definition for sense in split(text)] == ["a slope", "a firm"]


@pytest.mark.parametrize(
    "text", ["As in figure 2. It slopes", "A gain of 1.5 or 2.5 times", "(of a river) steep", "The <div> tag"]
)
def test_what_only_looks_numbered_or_labelled_stays_whole(text):
    assert [sense.definition for sense in split(text)] == [text]


def test_word_class_sound_labels_and_examples_are_taken_out():
    slope, tilt = split(
        "<b>bank</b> /bæŋk/<br><i>noun</i>"
        "<ol><li>(obs.) a slope<div class='example'>a steep bank</div></li></ol>"
        "<i>verb</i><ol><li>(aviation) to tilt. “The plane banked.”</li></ol>"
    )
    sound = {"pronunciation": "/bæŋk/"}
    assert slope == Sense(
        "bank", "noun", "a slope", labels=("obsolete",), examples=("a steep bank",), **sound
    )
    assert tilt == Sense(
        "bank", "verb", "to tilt.", topics=("aviation",), examples=("The plane banked.",), **sound
    )


@pytest.mark.parametrize(
    ("text", "marginal"),
    [
        ("Plural of goose.", False),
        ("simple past and past participle of goose", False),
        ("Alternative spelling of goose", False),
        ("Obsolete form of goose.", True),
        ("Misspelling of goose, found chiefly in old letters.", True),
    ],
)
def test_pointers_become_forms(text, marginal):
    assert split(text) == [Form("bank", "goose", "", marginal)]


@pytest.mark.parametrize(
    "text", ["A form of government.", "The plural of a noun.", "The past of one's family"]
)
def test_definitions_that_resemble_pointers_stay(text):
    assert split(text) == [Sense("bank", "", text)]


PHRASES = st.lists(st.sampled_from(["steep", "river", "money", "holds", "3.5", "R&D", "é"]), min_size=2)


@given(
    st.lists(PHRASES.map(" ".join), min_size=2, max_size=12),
    st.sampled_from(["{}. {} ", "{}) {}\n", "<p><b>{}.</b> {}</p>", "<li value={}>{}</li>"]),
)
def test_numbered_senses_come_back_as_written(definitions, pattern):
    text = "".join(pattern.format(*numbered) for numbered in enumerate(definitions, 1))
    assert [sense.definition for sense in split(text)] == definitions
