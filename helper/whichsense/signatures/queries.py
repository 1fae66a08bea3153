"""What to search for. A query holds only the headword and words of its dictionary entries."""

import heapq
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, zip_longest

import numpy as np

from whichsense.dictionaries.entry import Sense
from whichsense.language.stems import stems
from whichsense.signatures.frequency import general
from whichsense.signatures.seeds import Seeds, pooled, standing
from whichsense.web.source import Query

_PAPER_QUERIES, _PAPER_PAGES = 8, 10
# Pairs grow with the square, and a glossary's entry can be an essay.
_MOST_WORDS = 100

# With the search for the headword alone and two spellings at Wiktionary, this makes 40 requests.
_REMOTE_QUERIES = 37
_LOCAL_QUERIES = 120
_PAGES = 50
# A search service gives mostly snippets, which are short and cost no further request.
_REMOTE_PAGES = 100
_HEADWORD_PAGES = 200
_KEYWORDS = 3
# Rarer words find too few pages to be worth a query.
_TOO_RARE = 3e-5
_MOST_TELLING = 7.5


@dataclass(frozen=True)
class Search:
    query: Query
    most: int
    senses: tuple[int, ...]
    """Those that it was made from."""


def for_senses(
    key: str, senses: Sequence[Sense], weights: Sequence[Mapping[str, float]], seed: int
) -> list[Search]:
    """The paper's: the headword and two words of a definition, in pages that do not quote it."""
    return [
        Search(Query((key, *pair), sense.definition), _PAPER_PAGES, (place,))
        for place, (sense, own) in enumerate(zip(senses, weights, strict=True))
        for pair in sample_pairs(own, random.Random(f"{seed} {sense.definition}"))
    ]


def sample_pairs(weights: Mapping[str, float], chance: random.Random) -> list[tuple[str, ...]]:
    """Without repetition. A pair weighs the sum of its words, which gives the 2/11 of the paper's example."""
    pairs: list[tuple[str, ...]] = list(combinations(islice(weights, _MOST_WORDS), 2))
    if len(weights) == 1:
        return [tuple(weights)]
    return heapq.nsmallest(
        _PAPER_QUERIES, pairs, key=lambda pair: chance.expovariate(sum(map(weights.__getitem__, pair)))
    )


def for_cards(
    key: str,
    senses: Sequence[Sense],
    groups: Sequence[Sequence[int]],
    seeds: Sequence[Seeds],
    is_remote: bool,
) -> list[Search]:
    """Ours: the headword alone, then a fixed budget of queries that goes first to the likeliest meanings."""
    worth: dict[tuple[str, ...], float] = {}
    askers: dict[tuple[str, ...], tuple[int, ...]] = {}
    for group in groups:
        keywords = _keywords(pooled(seeds[place] for place in group))
        # A source may never use the word in this sense and still know its topic, so half leave it out.
        turns = zip_longest([(key, word) for word in keywords], combinations(keywords, 2))
        for rank, terms in enumerate((terms for turn in turns for terms in turn if terms), 1):
            worth[terms] = max(worth.get(terms, 0), standing(senses[place] for place in group) / rank)
            askers[terms] = (*askers.get(terms, ()), *group)
    chosen = heapq.nlargest(_REMOTE_QUERIES if is_remote else _LOCAL_QUERIES, worth, key=worth.__getitem__)
    return [
        Search(Query((key,)), _HEADWORD_PAGES, ()),
        *(Search(Query(each), _REMOTE_PAGES if is_remote else _PAGES, askers[each]) for each in chosen),
    ]


def _keywords(seeds: Seeds) -> list[str]:
    shares = general(stems(list(seeds)))
    telling = np.minimum(-np.log(shares), _MOST_TELLING) * np.where(shares > _TOO_RARE, 1, 0.3)
    scores = dict(zip(seeds, telling * np.array(list(seeds.values())), strict=True))
    return heapq.nlargest(_KEYWORDS, scores, key=scores.__getitem__)
