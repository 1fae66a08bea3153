"""Shipped vectors for WordNet's senses, a byte to a number."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from whichsense.dictionaries.entry import Sense, digest
from whichsense.dictionaries.library import BUILT_IN
from whichsense.ranking.methods.model_file import Arrays
from whichsense.vectors import Vectors

STEP = np.float32(1 / 127)


class SenseTable:
    def __init__(self, arrays: Arrays) -> None:
        self._keys, self._rows, self._vectors = arrays["keys"], arrays["rows"], arrays["sense_vectors"]

    def get(self, sense: Sense) -> Vectors | None:
        if sense.dictionary != BUILT_IN:
            return None
        key = _key(sense.id)
        place = self._keys.searchsorted(key) % len(self._keys)
        return self._vectors[self._rows[place]] * STEP if self._keys[place] == key else None


def pack(vectors: Mapping[str, Vectors]) -> Arrays:
    """The arrays that `SenseTable` reads, from vectors by sense key. Equal vectors are kept once."""
    ids = sorted(vectors, key=_key)
    distinct, rows = np.unique(
        in_bytes(np.array([vectors[each] for each in ids])), axis=0, return_inverse=True
    )
    return {"keys": np.array(list(map(_key, ids))), "rows": rows.astype(np.int32), "sense_vectors": distinct}


def in_bytes(vectors: Vectors) -> NDArray[np.int8]:
    """For numbers from -1 to 1."""
    rounded: NDArray[np.int8] = (vectors.clip(-1, 1) / STEP).round().astype(np.int8)
    return rounded


def _key(sense_key: str) -> np.uint64:
    return np.uint64(int(digest(sense_key.encode()), 16))
