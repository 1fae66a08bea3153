"""Joining the senses of a headword that mean the same."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations

import numpy as np

from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.library import BUILT_IN
from whichsense.senses import likeness, register, subjects
from whichsense.senses.learned import Learned
from whichsense.senses.likeness import Mask, Table
from whichsense.vectors import Vectors

# Raise this with any change to the rules here, so that no cache serves the old cards.
_RULES = 3
# The chance of a link that two groups must reach on average, across dictionaries and within one.
ACROSS = 0.41
WITHIN = 0.65
# A pair less alike than this keeps its groups apart, so nothing is joined through a go-between.
WEAKEST = 0.2
# Twins are WordNet senses that no other dictionary tells apart. One that covers both adds to their chance.
TWINS = 0.62
_WITNESS_WEIGHT = 0.4
_FEWEST_FOR_TWINS = 3
# Pairs grow with the square. No real entry comes near.
_MOST_SENSES = 600

# Definitions that lean on the one before, or only point elsewhere.
_LEANING = re.compile(
    r"\b(such an?|the above|the same|this sense|these senses)\b|^(hence|specifically|see)\b", re.I
)
_LONG_DEFINITION = 220


@dataclass(frozen=True)
class Links:
    """For each pair of senses."""

    chances: Table
    triangulated: Mask


@cache
def fingerprint() -> str:
    return f"{_RULES}-{hashlib.sha256(likeness.MODEL_FILE.read_bytes()).hexdigest()[:16]}"


def merge(
    senses: Sequence[Sense], vectors: Vectors, kinds: Mapping[str, str], learned: Learned | None = None
) -> list[list[int]]:
    """Every sense in exactly one group; groups in dictionary order, each led by its clearest definition."""
    if len(senses) > _MOST_SENSES:
        return [[index] for index in range(len(senses))]
    groups = group(senses, find_links(senses, vectors, learned).chances)
    return [sorted(each, key=lambda index: (*_faults(senses[index], kinds), index)) for each in groups]


def find_links(senses: Sequence[Sense], vectors: Vectors, learned: Learned | None = None) -> Links:
    chances = likeness.chances(senses, vectors, likeness.shipped_weights())
    chances[_forbidden(senses)] = 0.0
    triangulated = triangulate(senses, chances)
    # A third dictionary that closes the triangle is a second witness to the link.
    chances = np.where(triangulated, 1 - (1 - chances) ** 2, chances)
    return Links(learned.adjust(senses, chances) if learned else chances, triangulated)


def triangulate(senses: Sequence[Sense], similarity: Table) -> Mask:
    """Pairs on a round trip through any three dictionaries, always to the most similar sense."""
    dictionaries = likeness.by_dictionary(senses)
    nearest = [members[similarity[:, members].argmax(axis=1)] for members in dictionaries]
    joined = np.zeros(similarity.shape, dtype=bool)
    for home, second, third in permutations(range(len(dictionaries)), 3):
        a = dictionaries[home]
        b = nearest[second][a]
        c = nearest[third][b]
        closed = (nearest[home][c] == a) & (similarity[a, b] * similarity[b, c] * similarity[c, a] > 0)
        for one, other in [(a, b), (b, c), (c, a)]:
            joined[one[closed], other[closed]] = True
    return joined | joined.T


def group(senses: Sequence[Sense], chances: Table) -> list[list[int]]:
    """Matching senses are joined. With three dictionaries, so are groups that only WordNet tells apart."""
    is_within = likeness.same_dictionary(senses)
    alone = [[index] for index in range(len(senses))]
    is_weak = chances < WEAKEST
    groups = _join(alone, chances - np.where(is_within, WITHIN, ACROSS), np.ones_like(is_within), is_weak)
    if len({sense.dictionary for sense in senses}) < _FEWEST_FOR_TWINS:
        return groups
    own = np.array([sense.dictionary == BUILT_IN for sense in senses])
    in_wordnet = is_within & own
    margins = chances - TWINS
    margins[np.ix_(own, own)] += _WITNESS_WEIGHT * _witnessed(chances[np.ix_(~own, own)])
    # A chance across dictionaries is that of being the best match, which only one of two twins can be.
    return _join(groups, margins, in_wordnet, np.where(in_wordnet, is_weak, is_within | (chances == 0)))


def _witnessed(across: Table) -> Table:
    """For each pair of columns, how surely some row's sense stands for both."""
    surest = np.zeros((across.shape[1],) * 2)
    for links in across:
        np.maximum(surest, np.minimum.outer(links, links), out=surest)
    return surest


def _join(groups: list[list[int]], margins: Table, counted: Mask, vetoed: Mask) -> list[list[int]]:
    """Surest first, while the counted pairs between two groups have a margin on average, and none a veto."""
    members = np.zeros((len(groups), len(margins)))
    for row, own in zip(members, groups, strict=True):
        row[own] = 1
    tables = members @ np.stack([margins * counted, counted, vetoed]) @ members.T
    totals, pairs, vetoes = tables
    np.fill_diagonal(vetoes, 1)
    groups = list(groups)

    def means_of(rows: int | slice) -> Table:
        means: Table = totals[rows] / pairs[rows].clip(1)
        means[(pairs[rows] == 0) | (vetoes[rows] != 0)] = -1
        return means

    means = means_of(slice(None))
    while True:
        first, second = sorted(divmod(int(means.argmax()), len(groups)))
        if means[first, second] < 0:
            return [sorted(each) for each in groups if each]
        tables[:, first] += tables[:, second]
        tables[:, :, first] += tables[:, :, second]
        tables[:, second] = tables[:, :, second] = 0
        means[first] = means[:, first] = means_of(first)
        means[second] = means[:, second] = -1
        groups[first], groups[second] = groups[first] + groups[second], []


def _forbidden(senses: Sequence[Sense]) -> Mask:
    # A dictionary that sets a name, a slur or a dead sense apart from its own plain ones has its reasons.
    standing = np.array(
        [
            (
                sense.lemma[:1].isupper(),
                register.has(sense, register.OFFENSIVE),
                register.has(sense, register.OUT_OF_USE),
            )
            for sense in senses
        ]
    )
    forbidden: Mask = likeness.same_dictionary(senses) & (standing[:, None] != standing).any(axis=-1)
    for one, other in combinations([index for index, sense in enumerate(senses) if sense.topics], 2):
        if subjects.conflict(senses[one], senses[other]):
            forbidden[one, other] = forbidden[other, one] = True
    return forbidden


def _faults(sense: Sense, kinds: Mapping[str, str]) -> tuple[bool, ...]:
    """What makes a definition a poor one to lead with, worst first."""
    return (
        kinds[sense.dictionary] == "historical",
        register.has(sense, register.OUT_OF_USE),
        _LEANING.search(sense.definition) is not None,
        len(sense.definition) > _LONG_DEFINITION or " " not in sense.definition,
    )
