"""Which lessons each stage takes, and how much of their text."""

from dataclasses import replace

import numpy as np

from whichsense.ranking.encoder_input import WORD_TOKENS
from whichsense.training.encoder.lessons import Array, Lessons, Source

_CUT_SHARE = 0.5
_CUT_WIDTHS = (12, WORD_TOKENS, 10)
_USES_A_SENSE = 3


def cut(lessons: Lessons) -> Lessons:
    """With some of the running text cut short, which is cheaper, and which readers meet too."""
    is_cut = np.isin(lessons.source, [Source.TAGGED_TEXT, Source.UNTAGGED_TEXT])
    is_cut &= np.random.default_rng(0).random(len(is_cut)) < _CUT_SHARE
    widths = lessons.widths.copy()
    widths[is_cut] = np.minimum(widths[is_cut], _CUT_WIDTHS)
    return replace(lessons, widths=widths)


def one_dictionary(lessons: Lessons) -> Lessons:
    """With each lesson offering only the dictionary that has its answer."""
    starts = lessons.choice_sizes.cumsum() - lessons.choice_sizes
    dictionaries = lessons.dictionary[lessons.choice_senses]
    is_kept = dictionaries == dictionaries[starts].repeat(lessons.choice_sizes)
    return replace(
        lessons,
        choice_sizes=np.add.reduceat(is_kept.astype(np.int32), starts),
        choice_senses=lessons.choice_senses[is_kept],
        choice_word=2 * lessons.choice_word + dictionaries[starts],
    )


def evened(chosen: Array, senses: Array) -> Array:
    """A few of the lessons for each of their senses, so that rare senses count as much as common ones."""
    order = np.lexsort((np.random.default_rng(0).random(len(senses)), senses))
    turn = np.arange(len(order)) - np.searchsorted(senses[order], senses[order])
    return chosen[order[turn < _USES_A_SENSE]]
