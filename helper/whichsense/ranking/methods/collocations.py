"""The company that a word keeps, and counts of the senses seen in that company."""

import zlib
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whichsense.language.context import Context
from whichsense.language.stems import stems
from whichsense.language.text import fold
from whichsense.paths import MODELS
from whichsense.ranking.methods.model_file import Arrays

FILE = MODELS / "collocation.npz"
FORMAT = 2
ANYWHERE = ""
"""The collocation that every use has: its count is the sense's total."""
_NEAR = 4
# Unseen senses keep this much of a use, and this many uses that follow the totals steady each collocation.
_UNSEEN = 0.5
_STEADYING = 15.0


class Collocations(NamedTuple):
    """The collocations of one use, by kind."""

    form: list[str]
    left: list[str]
    right: list[str]
    pairs: list[str]
    near: list[str]

    def flat(self) -> list[str]:
        return [ANYWHERE, *(each for kind in self for each in kind)]


def collocations(context: Context) -> Collocations:
    far_left, left = map(_generalise, ["", "", *context.left][-2:])
    right, far_right = map(_generalise, [*context.right, "", ""][:2])
    pairs = [(far_left, left, "_"), (left, "_", right), ("_", right, far_right)]
    own, *near = stems([fold(context.word), *chain(*context.window(_NEAR))])
    return Collocations(
        form=[f"={fold(context.word)}"],
        left=[f"{left} _"] if left else [],
        right=[f"_ {right}"] if right else [],
        pairs=[" ".join(pair) for pair in pairs if all(pair)],
        near=sorted(f"~{stem}" for stem in {*near} - {own}),
    )


def _generalise(token: str) -> str:
    return "0" if token[:1].isdigit() else token


def keys(labels: Iterable[str], company: Iterable[str]) -> NDArray[np.uint32]:
    """A hash for each label (a row) with each collocation (a column). Hashes keep the table small."""
    rows, columns = (
        np.array([zlib.crc32(name.encode(errors="replace")) for name in names], np.uint64)
        for names in (labels, company)
    )
    mixed = (rows[:, None] << np.uint64(32) | columns) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed >> np.uint64(32)).astype(np.uint32)


class Counts:
    """How often a label, which is a WordNet sense key or a part of speech, had a collocation."""

    def __init__(self, arrays: Arrays) -> None:
        self._keys = arrays["gaps"].T.copy().view("<u4").ravel()
        self._keys.cumsum(out=self._keys)
        self._quarters = arrays["quarters"]

    def of(self, labels: Sequence[str], company: Sequence[str]) -> NDArray[np.float64]:
        wanted = keys(labels, company)
        places = np.minimum(self._keys.searchsorted(wanted), len(self._keys) - 1)
        return np.where(self._keys[places] == wanted, self._quarters[places], 0) / 4


def pack(sorted_keys: NDArray[np.uint32], counts: NDArray[np.float64]) -> Arrays:
    """The arrays that `Counts` reads. Gaps between keys, byte by byte, compress far better than keys."""
    gaps = np.diff(sorted_keys, prepend=0).astype("<u4")
    quarters = (4 * counts).round().astype(np.uint32)
    return {"gaps": gaps.view(np.uint8).reshape(-1, 4).T.copy(), "quarters": quarters}


def log_ratios(counts: NDArray[np.float64], found: Collocations) -> NDArray[np.float64]:
    """For each rival (a row of counts over `found.flat()`), how much each kind raises its share."""
    shares = (counts[:, :1] + _UNSEEN) / (counts[:, :1] + _UNSEEN).sum()
    seen = counts[:, 1:]
    ratios = np.log((seen / shares + _STEADYING) / (seen.sum(axis=0) + _STEADYING))
    ends = np.cumsum([len(kind) for kind in found])
    return np.column_stack([kind.sum(axis=1) for kind in np.split(ratios, ends[:-1], axis=1)])
