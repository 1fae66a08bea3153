"""Counting the collocations of each sense in SemCor and MASC."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from whichsense.corpora.document import Document
from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.store import Dictionary
from whichsense.language.lexicon import Lexicon
from whichsense.language.text import fold
from whichsense.ranking.methods import model_file
from whichsense.ranking.methods.collocations import ANYWHERE, FILE, FORMAT, collocations, keys, pack
from whichsense.training._sources import is_fully_tagged, open_wordnet, tagged_texts

# MASC's tags can name several senses. Those with less of the use than this would only swell the table.
_LEAST_SHARE = 0.3
# A word seen only once near a sense says little, and such words would be half of the table.
_LEAST_NEAR = 1.5


class _Tally(NamedTuple):
    keys: NDArray[np.uint32]
    share: float
    least: float
    """The total below which these keys are dropped."""


def train(data: Path) -> None:
    with open_wordnet() as wordnet:
        model_file.save(FILE, FORMAT, count(tqdm(tagged_texts(data), unit="document", disable=None), wordnet))


def count(documents: Iterable[Document], wordnet: Dictionary) -> model_file.Arrays:
    tallies = list(_tallies(documents, wordnet))
    sizes = [len(tally.keys) for tally in tallies]
    distinct, places = np.unique(np.concatenate([tally.keys for tally in tallies]), return_inverse=True)
    counts = np.bincount(places, np.repeat([tally.share for tally in tallies], sizes))
    least = np.zeros(len(distinct))
    least[places] = np.repeat([tally.least for tally in tallies], sizes)
    return pack(distinct[counts >= least], counts[counts >= least].astype(np.float64))


def _tallies(documents: Iterable[Document], wordnet: Dictionary) -> Iterator[_Tally]:
    lexicon = Lexicon([wordnet], forms_from=wordnet)
    senses_of = cache(wordnet.senses)

    @cache
    def is_ambiguous(word: str) -> bool:
        headwords = {word, *(base for base, _ in lexicon.bases(word))}
        return sum(len(senses_of(headword)) for headword in headwords) > 1

    for document in documents:
        tags_every_class = is_fully_tagged(document)
        for mark in document.marks:
            context = document.context(mark)
            found = collocations(context)
            if tags_every_class:
                yield _Tally(keys([mark.pos], [ANYWHERE, *found.left, *found.right])[0], 1.0, 0)
            if is_ambiguous(fold(context.word)):
                tagged = [sense for sense in senses_of(fold(mark.lemma)) if sense.id in mark.keys]
                for sense, share in _shares(tagged):
                    yield _Tally(keys([sense.id], found._replace(near=[]).flat())[0], share, 0)
                    yield _Tally(keys([sense.id], found.near)[0], share, _LEAST_NEAR)


def _shares(senses: list[Sense]) -> list[tuple[Sense, float]]:
    """One use, divided among the senses that its tag names by their frequency."""
    uses = np.array([(sense.count or 0) + 0.5 for sense in senses])
    shares = zip(senses, (uses / uses.sum()).tolist(), strict=True)
    return [(sense, share) for sense, share in shares if share >= _LEAST_SHARE]
