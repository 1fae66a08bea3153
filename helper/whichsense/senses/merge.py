"""Joining the senses of a headword that mean the same."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations

import numpy as np

from whichsense.dictionaries.entry import Sense
from whichsense.senses import likeness, register, subjects
from whichsense.senses.card import Vectors
from whichsense.senses.learned import Learned
from whichsense.senses.likeness import Mask, Table

# Raise this with any change to the rules here, so that no cache serves the old cards.
_RULES = 2
# The chance of a link that two groups must reach on average, across dictionaries and within one.
ACROSS = 0.41
WITHIN = 0.65
# No two senses on a card may be less alike than this, so nothing is joined through a go-between.
WEAKEST = 0.2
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
    dictionaries = [np.flatnonzero(row) for row in np.unique(likeness.same_dictionary(senses), axis=0)]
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
    """Average linkage, surest first, with a veto for any weak pair."""
    margins = chances - np.where(likeness.same_dictionary(senses), WITHIN, ACROSS)
    margins[chances < WEAKEST] = -np.inf
    groups = [[index] for index in range(len(senses))]
    while True:
        first, second = sorted(divmod(int(margins.argmax()), len(senses)))
        if margins[first, second] < 0:
            return [sorted(each) for each in groups if each]
        sizes = len(groups[first]), len(groups[second])
        margins[first] = margins[:, first] = (sizes[0] * margins[first] + sizes[1] * margins[second]) / sum(
            sizes
        )
        margins[second] = margins[:, second] = -np.inf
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
