"""Counting stems in untagged text: the general frequencies that signatures are scored against."""

from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whichsense.corpora import wikipedia
from whichsense.language.context import content_words
from whichsense.language.stems import stems
from whichsense.ranking.methods import model_file
from whichsense.signatures.frequency import FILE, FORMAT
from whichsense.web.corpus import passages

_EVERY_NTH_PASSAGE = 3
_LEAST_COUNT = 4


def train(data: Path) -> None:
    texts = (text for article in wikipedia.read(data) for text in passages(article.text))
    counts: Counter[str] = Counter()
    total = 0
    for text in islice(texts, 0, None, _EVERY_NTH_PASSAGE):
        counts.update(set(stems(content_words(text))))
        total += 1
    kept = sorted(stem for stem, count in counts.items() if count >= _LEAST_COUNT and " " not in stem)
    arrays: dict[str, NDArray[Any]] = {
        "stems": np.frombuffer(" ".join(kept).encode(), np.uint8),
        "counts": np.array([counts[stem] for stem in kept], np.uint32),
        "passages": np.array(total),
    }
    model_file.save(FILE, FORMAT, arrays)
