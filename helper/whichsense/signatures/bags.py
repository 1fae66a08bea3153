"""Pages as a table of the stems that each has."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from whichsense.language.context import content_words
from whichsense.language.stems import stems
from whichsense.senses.likeness import Mask, Table
from whichsense.signatures.frequency import general
from whichsense.signatures.plan import Plan
from whichsense.web.source import Page

# In content words from the headword.
_HALF_WEIGHT_AT = 15
# Longer strings of letters are addresses and checksums.
_LONGEST_WORD = 30


@dataclass(frozen=True)
class Bags:
    """Rows are pages, best ranked first. Columns are stems, sorted, with the headword's left empty."""

    stems: list[str]
    spellings: list[str]
    """How each stem is most often written."""
    shares: Table
    """How common each stem is in text at large."""
    counts: csr_array
    nearness: csr_array
    """From 0 to 1, by the distance from the headword. All 1 in a page without it."""
    documents: NDArray[np.int64]
    """The same number for pages with the same title."""
    has_headword: Mask
    found_for: Mask
    """For each page, the senses whose queries found it."""
    seeds: Table
    """For each sense, the weight of each stem in its entry."""


def make_bags(plan: Plan, results: Sequence[Sequence[Page]]) -> Bags:
    """`results` are those of the plan's searches."""
    finders: dict[str, set[int]] = defaultdict(set)
    for rank in range(max(map(len, results), default=0)):
        for search, pages in zip(plan.searches, results, strict=True):
            if rank < len(pages):
                finders[pages[rank].text].update(search.senses)
    texts = [[word for word in content_words(text) if len(word) <= _LONGEST_WORD] for text in finders]
    own = content_words(plan.key) or plan.key.split(" ")
    words = [word for word, _ in Counter(chain(own, *texts, *plan.seeds)).most_common()]
    stem_of = dict(zip(words, stems(words), strict=True))
    spellings = {stem_of[word]: word for word in reversed(words)}
    columns = {stem: column for column, stem in enumerate(sorted(spellings))}
    column_of = {word: columns[stem] for word, stem in stem_of.items()}

    headword = np.unique([column_of[word] for word in own])
    rows = [_row(np.array([column_of[word] for word in text], int), headword) for text in texts]
    found_for = np.zeros((len(texts), len(plan.senses)), bool)
    for row, senses in enumerate(finders.values()):
        found_for[row, list(senses)] = True
    seeds = np.zeros((len(plan.senses), len(columns)))
    for row, weights in enumerate(plan.seeds):
        seeds[row, [column_of[word] for word in weights]] = list(weights.values())

    def table(values: list[NDArray[np.generic]]) -> csr_array:
        indices = np.concatenate([np.zeros(0, int), *(each.columns for each in rows)])
        starts = np.cumsum([0, *map(len, values)])
        return csr_array((np.concatenate([np.zeros(0), *values]), indices, starts), (len(rows), len(columns)))

    return Bags(
        stems=list(columns),
        spellings=[spellings[stem] for stem in columns],
        shares=general(columns),
        counts=table([each.counts for each in rows]),
        nearness=table([each.nearness for each in rows]),
        documents=np.unique(
            [text.partition("\n")[0][:100] or text[:100] for text in finders], return_inverse=True
        )[1],
        has_headword=np.array([each.has_headword for each in rows], bool),
        found_for=found_for,
        seeds=seeds,
    )


@dataclass(frozen=True, slots=True)
class _Row:
    columns: NDArray[np.int64]
    counts: NDArray[np.int64]
    nearness: Table
    has_headword: bool


def _row(text: NDArray[np.int64], headword: NDArray[np.int64]) -> _Row:
    matches = text[:, None] == headword
    has_headword, is_own = bool(matches.any(axis=0).all()), matches.any(axis=1)
    distances: NDArray[np.intp] = np.zeros(len(text), np.intp)
    if has_headword:
        places, marks = np.arange(len(text)), np.flatnonzero(is_own)
        following = np.minimum(np.searchsorted(marks, places), len(marks) - 1)
        distances = np.minimum(abs(marks[following] - places), abs(marks[following - 1] - places))
    text, distances = text[~is_own], distances[~is_own]
    nearest_first = np.argsort(distances)
    columns, firsts, counts = np.unique(text[nearest_first], return_index=True, return_counts=True)
    return _Row(columns, counts, 1 / (1 + distances[nearest_first][firsts] / _HALF_WEIGHT_AT), has_headword)
