"""One module for each kind of evidence, found by its name.

A module has one function, `score(lookup) -> Scores`: a row for each candidate, holding one or more
log-likelihood ratios of "this sense is valid here" against "it is not". Only the differences between rows
matter, so all zeros says nothing. `whichsense train ranker` fits a weight for each column. A module
that reads the cards' vectors sets `READS_VECTORS`, since they are costly to make, and one that needs a
search source sets `SEARCHES`.
"""

import importlib
import pkgutil
from functools import cache
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from whichsense.ranking.lookup import Lookup

Scores = NDArray[np.float64]


def names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_")


def scores(name: str, lookup: Lookup) -> Scores:
    """Worked out once a lookup, however many rankers ask."""
    if name not in lookup.scores:
        lookup.scores[name] = _module(name).score(lookup).reshape(len(lookup.candidates), -1)
    return lookup.scores[name]


def offline_names() -> list[str]:
    return [name for name in names() if not hasattr(_module(name), "SEARCHES")]


def reads_vectors(name: str) -> bool:
    return hasattr(_module(name), "READS_VECTORS")


@cache
def _module(name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{name}")
