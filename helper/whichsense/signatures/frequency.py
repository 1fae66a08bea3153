"""How common each stem is in text at large."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from whichsense.paths import MODELS
from whichsense.ranking.methods import model_file

FILE = MODELS / "word_frequencies.npz"
FORMAT = 1


def general(stems: Iterable[str]) -> NDArray[np.float64]:
    """For each stem, the share of passages that have it. One never seen counts as the rarest seen."""
    shares, least = _shares()
    return np.array([shares.get(stem, least) for stem in stems], np.float64)


@cache
def _shares() -> tuple[dict[str, float], float]:
    arrays = model_file.load(FILE, FORMAT)
    shares = arrays["counts"] / arrays["passages"]
    stems = arrays["stems"].tobytes().decode().split(" ")
    return dict(zip(stems, shares.tolist(), strict=True)), float(shares.min())
