"""Exported numbers: named arrays in one versioned file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whichsense.errors import WhichsenseError

Arrays = Mapping[str, NDArray[Any]]


def save(file: Path, version: int, arrays: Arrays, *, compress: bool = True) -> None:
    """Vectors are better left uncompressed: they shrink little, and would slow the start."""
    contents: dict[str, Any] = {"format": version, **arrays}
    draft = file.with_suffix(".draft.npz")
    (np.savez_compressed if compress else np.savez)(draft, **contents)
    draft.replace(file)


def load(file: Path, version: int) -> Arrays:
    with np.load(file, allow_pickle=False) as stored:
        if stored["format"] != version:
            raise WhichsenseError(
                "outdated_model",
                f"{file} is from another version. Reinstall, or run `whichsense train {file.stem}`.",
            )
        return dict(stored)
