"""Rows of numbers that are compared by their cosines."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_Float = TypeVar("_Float", np.float32, np.float64)

Vectors = NDArray[np.float32]


def unit(vectors: NDArray[_Float]) -> NDArray[_Float]:
    """Zero stays zero."""
    scaled: NDArray[_Float] = vectors / np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True) + 1e-18)
    return scaled
