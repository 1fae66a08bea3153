"""Which lessons each stage has time for, and how much of their text."""

from dataclasses import replace

import numpy as np

from whichsense.ranking.encoder_input import WORD_TOKENS
from whichsense.training.encoder.batches import Course
from whichsense.training.encoder.lessons import Array, Lessons, Source

_CUT_WIDTHS = (12, WORD_TOKENS, 10)
_FEWEST_SENSES = 4
_USES_A_LIST = 3
# A word's definitions cost as much for one lesson as for many.
_FEWEST_LESSONS, _LESSONS_A_SENSE = 10, 0.5
# How many lessons of each source a word gets for each of its senses.
_SHARES = {Source.EXAMPLE: 2.0, Source.TAGGED_TEXT: 0.3, Source.UNTAGGED_TEXT: 1.2}
_MOST_SENSES_COUNTED = 60
# In tokens. Short texts are cheap, but not all should be short.
_LENGTH_JITTER = 6


def cut(lessons: Lessons, chosen: Array) -> Lessons:
    """When time is short, more lessons beat longer ones."""
    widths = lessons.widths.copy()
    widths[chosen] = np.minimum(widths[chosen], _CUT_WIDTHS)
    return replace(lessons, widths=widths)


def one_dictionary(lessons: Lessons) -> Lessons:
    """With each lesson offering only the dictionary that has its answer."""
    starts = lessons.choice_starts()
    dictionaries = lessons.dictionary[lessons.choice_senses]
    is_kept = dictionaries == dictionaries[starts].repeat(lessons.choice_sizes)
    return replace(
        lessons,
        choice_sizes=np.add.reduceat(is_kept.astype(np.int32), starts),
        choice_senses=lessons.choice_senses[is_kept],
        choice_word=2 * lessons.choice_word + dictionaries[starts],
    )


def to_distil(course: Course) -> tuple[Array, Array]:
    """Lessons on each word that has enough of them, and all the senses that they offer. Both are sorted."""
    lessons, chance = course.lessons, np.random.default_rng(0)
    sizes = lessons.choice_sizes[lessons.choice]
    lists = np.split(lessons.choice_senses, lessons.choice_starts()[1:])
    usable = course.of(*_SHARES)
    # A phrase that is met once would cost all its definitions for one lesson.
    is_met = np.bincount(lessons.choice[usable])[lessons.choice[usable]] >= _USES_A_LIST
    usable = usable[(sizes[usable] >= _FEWEST_SENSES) & (is_met | (lessons.source[usable] == Source.EXAMPLE))]
    usable, words = course.by_word(usable, chance)
    chosen = []
    for own in np.split(usable, np.flatnonzero(np.diff(words)) + 1):
        senses = min(sizes[own].max(), _MOST_SENSES_COUNTED)
        shortest = own[np.argsort(chance.normal(course.context_lengths[own], _LENGTH_JITTER))]
        by_source = {source: own[lessons.source[own] == source] for source in _SHARES}
        by_source[Source.UNTAGGED_TEXT] = shortest[lessons.source[shortest] == Source.UNTAGGED_TEXT]
        taken = np.concatenate([by_source[each][: round(share * senses)] for each, share in _SHARES.items()])
        if len(taken) >= max(_FEWEST_LESSONS, _LESSONS_A_SENSE * senses):
            chosen.append(taken)
    every = np.sort(np.concatenate(chosen))
    return every, np.unique(np.concatenate([lists[choice] for choice in np.unique(lessons.choice[every])]))
