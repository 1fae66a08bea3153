"""Fitting the chance that two senses are one: across dictionaries on MWSA, within one on Oxford's groups."""

import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from whichsense.corpora import mwsa, oxford
from whichsense.corpora.document import half_of, part_of
from whichsense.dictionaries.library import Library
from whichsense.paths import data_folder
from whichsense.ranking.encoder import shipped_encoder
from whichsense.senses import likeness
from whichsense.senses.likeness import Table

_OXFORD_WORDS = 2_000


def train(data: Path) -> None:
    (wordnet,) = Library(data_folder()).open(["wordnet"])
    encoder = shipped_encoder()
    across: list[tuple[Table, bool]] = []
    for entry in tqdm(
        [each for each in mwsa.read(data, wordnet) if half_of(each.key) == "train"], desc="MWSA"
    ):
        table = likeness.features(entry.senses, encoder.senses(entry.senses))
        pairs = np.argwhere(np.triu(~likeness.same_dictionary(entry.senses))).tolist()
        for links in (entry.first, entry.second):
            if links is not None:
                across += [(table[one, other], (one, other) in links) for one, other in pairs]

    within: list[tuple[Table, bool]] = []
    groupings = [each for each in oxford.read(data, wordnet) if part_of(each.key) == "train"]
    for grouping in tqdm(groupings[:: max(1, len(groupings) // _OXFORD_WORDS)], desc="Oxford"):
        table = likeness.features(grouping.senses, encoder.senses(grouping.senses))
        within += [(table[pair], is_same) for pair, is_same in grouping.same.items()]

    model = {"format": 1, "weights": {"across": _fit(across), "within": _fit(within)}}
    likeness.MODEL_FILE.write_text(json.dumps(model, indent=1) + "\n", encoding="utf-8")


def _fit(pairs: list[tuple[Table, bool]]) -> list[float]:
    features, labels = zip(*pairs, strict=True)
    fitted = LogisticRegression(C=30, fit_intercept=False, max_iter=1_000).fit(np.array(features), labels)
    return [round(float(weight), 3) for weight in fitted.coef_[0]]
