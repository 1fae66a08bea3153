"""Which lessons each stage has time for, and how much of their text."""

from dataclasses import replace

import numpy as np

from whichsense.ranking.encoder_input import WORD_TOKENS
from whichsense.training.encoder.batches import Course
from whichsense.training.encoder.lessons import Array, Lessons, Source

_FEWEST_SENSES, _MOST_SENSES = 4, 70
_FEWEST_USES = 12
_USES_A_WORD = (14, 48)
_USES_A_LIST = 3
# In tokens. Short texts are cheap, but not all should be short.
_LENGTH_JITTER = 8


def cut(lessons: Lessons, chosen: Array, before: int, after: int) -> Lessons:
    """When time is short, more lessons beat longer ones."""
    widths = lessons.widths.copy()
    widths[chosen] = np.minimum(widths[chosen], (before, WORD_TOKENS, after))
    return replace(lessons, widths=widths)


def thinned(lessons: Lessons, uses_a_sense: int) -> Lessons:
    """With the tagged uses of a sense beyond so many counted as untagged."""
    answer: dict[int, int] = dict(lessons.answers.tolist())
    seen = np.zeros(len(lessons.definitions), int)
    source = lessons.source.copy()
    for lesson in np.random.default_rng(0).permutation(np.flatnonzero(source == Source.TAGGED_TEXT)):
        seen[answer[lesson]] += 1
        if seen[answer[lesson]] > uses_a_sense:
            source[lesson] = Source.UNTAGGED_TEXT
    return replace(lessons, source=source)


def to_distil(course: Course, tokens: int) -> tuple[Array, Array]:
    """Lessons on words drawn at random, and all the senses that they offer, up to so many tokens."""
    lessons, chance = course.lessons, np.random.default_rng(0)
    lists = np.split(lessons.choice_senses, lessons.choice_sizes.cumsum()[:-1])
    is_offered = np.zeros(len(lessons.definitions), bool)
    chosen: list[int] = []
    for own in _by_word(course, chance):
        uses = own[lessons.source[own] == Source.UNTAGGED_TEXT]
        if len(uses) < _FEWEST_USES:
            continue
        most = int(np.clip(1.5 * np.median(lessons.choice_sizes[lessons.choice[uses]]), *_USES_A_WORD))
        # A phrase that is met once would cost all its definitions for one lesson.
        choices, counts = np.unique(lessons.choice[uses], return_counts=True)
        uses = uses[np.isin(lessons.choice[uses], choices[counts >= min(_USES_A_LIST, counts.max())])]
        uses = uses[np.argsort(chance.normal(course.context_lengths[uses], _LENGTH_JITTER))][:most]
        senses = np.unique(np.concatenate([lists[choice] for choice in set(lessons.choice[uses])]))
        tokens -= course.definition_lengths[senses[~is_offered[senses]]].sum()
        is_offered[senses] = True
        # Examples show the rare senses that running text seldom has.
        examples = own[lessons.source[own] == Source.EXAMPLE][: most // 3]
        taken = [*uses, *(each for each in examples if is_offered[lists[lessons.choice[each]]].all())]
        chosen += taken
        tokens -= course.context_lengths[taken].sum()
        if tokens < 0:
            break
    return np.array(chosen), np.flatnonzero(is_offered)


def _by_word(course: Course, chance: np.random.Generator) -> list[Array]:
    lessons = course.lessons
    chosen = course.of(Source.EXAMPLE, Source.UNTAGGED_TEXT)
    sizes = lessons.choice_sizes[lessons.choice[chosen]]
    chosen = chance.permutation(chosen[(sizes >= _FEWEST_SENSES) & (sizes <= _MOST_SENSES)])
    words = lessons.choice_word[lessons.choice[chosen]]
    order = np.argsort(words, kind="stable")
    groups = np.split(chosen[order], np.flatnonzero(np.diff(words[order])) + 1)
    return [groups[place] for place in chance.permutation(len(groups))]
