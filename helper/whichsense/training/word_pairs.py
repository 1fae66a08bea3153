"""Counting word pairs in untagged text, for the evidence `divergence`, `l1` and `confusion`."""

from array import array
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from tqdm import tqdm

from whichsense.corpora import wikipedia
from whichsense.language.context import content_words
from whichsense.ranking.methods import model_file
from whichsense.ranking.methods.vocabulary import Vocabulary
from whichsense.ranking.methods.word_pairs import FILE, FORMAT
from whichsense.training._sources import open_wordnet

_ARTICLES = 10_000
_WORDS = 16_000
_PARTNERS = 80
_LEAST_COUNT = 2
_SPAN = 4
"""Two content words are a pair when they are at most this far apart in one paragraph."""


def train(data: Path) -> None:
    articles = tqdm(islice(wikipedia.read(data), _ARTICLES), total=_ARTICLES, unit="article", disable=None)
    with open_wordnet() as wordnet:
        paragraphs = (paragraph for article in articles for paragraph in article.text.split("\n"))
        model_file.save(FILE, FORMAT, count(paragraphs, Vocabulary((wordnet,))))


def count(paragraphs: Iterable[str], vocabulary: Vocabulary) -> model_file.Arrays:
    words, text = _numbered(paragraphs, vocabulary)
    counts = sparse.csr_array((len(words), len(words)), dtype=np.int32)
    for gap in range(1, _SPAN + 1):
        first, second = text[:-gap], text[gap:]
        kept = (first >= 0) & (second >= 0) & (first != second)
        counts += sparse.csr_array((np.ones(kept.sum(), np.int32), (first[kept], second[kept])), counts.shape)
    counts += counts.T
    counts.sort_indices()
    chance = counts.sum(axis=0) / counts.sum()

    partners, seen = [], []
    for start, end in zip(counts.indptr, counts.indptr[1:], strict=False):
        others, times = counts.indices[start:end], counts.data[start:end]
        # Only so many partners fit. Keep those that are both frequent and above chance.
        worth = times * np.log(times / (times.sum() * chance[others])) * (times >= _LEAST_COUNT)
        best = np.sort(np.argsort(-worth, kind="stable")[: min(_PARTNERS, (worth > 0).sum())])
        partners.append(others[best])
        seen.append(times[best])
    return {
        "words": np.array(words),
        "sizes": np.array([len(each) for each in partners], np.uint8),
        "partners": np.concatenate(partners).astype(np.uint16),
        "counts": np.concatenate(seen).astype(np.uint32),
    }


def _numbered(paragraphs: Iterable[str], vocabulary: Vocabulary) -> tuple[list[str], NDArray[np.int32]]:
    """The commonest headwords, and the text as their numbers, with -1 for all else."""
    forms = {"": 0}
    text = array("i")
    for paragraph in paragraphs:
        text.extend(forms.setdefault(word, len(forms)) for word in content_words(paragraph))
        text.extend([0] * _SPAN)
    times = dict(zip(forms, np.bincount(text, minlength=len(forms)).tolist(), strict=True))
    bases = {form: vocabulary.base(form) for form in forms if form and times[form] >= _LEAST_COUNT}
    uses: Counter[str] = Counter()
    for form, base in bases.items():
        uses[base] += times[form]
    headwords = vocabulary.lexicon.known(uses)
    words = sorted([word for word, _ in uses.most_common() if word in headwords][:_WORDS])
    numbers = {word: number for number, word in enumerate(words)}
    return words, np.array([numbers.get(bases.get(form, ""), -1) for form in forms], np.int32)[text]
