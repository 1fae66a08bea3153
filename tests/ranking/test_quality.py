"""Floors under the shipped models, so that a broken export or a bad fit cannot pass."""

import pytest

from whichsense.evaluation import cases, scoring
from whichsense.ranking.ranker import DICTIONARY_ORDER, Ranker


def test_the_default_ranker_beats_dictionary_order_on_everyday_sentences(wordnet_engine):
    ours, order = scoring.run(wordnet_engine, cases.everyday("dev"), [Ranker(), Ranker(DICTIONARY_ORDER)])
    assert scoring.first(ours) > max(0.6, scoring.first(order) + 0.25)


@pytest.mark.parametrize(
    ("sentence", "wording"),
    [
        ("They fished from the [banks] of the river.", "sloping land"),
        ("The [bank] refused him a loan.", "financial institution"),
        ("She [turned] the offer down.", "refuse|reject"),
        ("The old dog finally kicked the [bucket].", "pass from physical life"),
        ("A [heron] stood in the shallows.", "wading bird"),
        ("We met a [Polish] sailor.", "Poland"),
        ("[dog]", "genus Canis"),
        ("[mouse]", "rodents"),
    ],
)
def test_the_meaning_that_fits_comes_first(wordnet_engine, marked, sentence, wording):
    first = wordnet_engine.lookup(marked(sentence)).senses[0]
    assert any(part in source.definition for source in first.sources for part in wording.split("|"))
