"""Rows of numbers that are compared by their cosines."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


def unit[Float: (np.float32, np.float64)](vectors: NDArray[Float]) -> NDArray[Float]:
    """Zero stays zero."""
    scaled: NDArray[Float] = vectors / np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True) + 1e-18)
    return scaled
