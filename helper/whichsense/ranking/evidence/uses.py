"""What tagged uses of a WordNet sense show that its definition does not say."""

from functools import cache
from pathlib import Path

import numpy as np

from whichsense.errors import WhichsenseError
from whichsense.paths import MODELS
from whichsense.ranking.encoder import shipped_encoder
from whichsense.ranking.encoder_input import SCALE
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.ranking.methods import model_file
from whichsense.ranking.methods.sense_table import SenseTable
from whichsense.vectors import Vectors

READS_VECTORS = True
FILE = MODELS / "uses.npz"
FORMAT = 1


@cache
def load(file: Path = FILE) -> tuple[SenseTable, Vectors]:
    """Each sense's shift from its definition towards its uses, with their trust last; and the axes."""
    arrays = model_file.load(file, FORMAT)
    if arrays["encoder"] != shipped_encoder().fingerprint:
        raise WhichsenseError(
            "outdated_model", f"{file} is for another encoder. Reinstall, or run `whichsense train uses`."
        )
    return SenseTable(arrays), arrays["axes"]


def score(lookup: Lookup) -> Scores:
    """The fit that a card gains by its shifts, and their trust: any use is nearer a use than a definition."""
    scores = np.zeros((len(lookup.candidates), 2))
    if lookup.use is not None:
        table, axes = load()
        use = SCALE * lookup.use @ axes
        for row, candidate in zip(scores, lookup.candidates, strict=True):
            if shifts := [shift for shift in map(table.get, candidate.card.senses) if shift is not None]:
                mean = sum(shifts[1:], shifts[0]) / len(shifts)
                row[:] = mean[:-1] @ use, mean[-1]
    return scores
