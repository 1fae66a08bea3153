"""Word vectors, from the words that share Wikipedia's paragraphs and from the encoder's base model."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.utils.extmath import randomized_svd
from tokenizers import Tokenizer

from whichsense.dictionaries.readers import wordnet
from whichsense.language.context import content_words
from whichsense.ranking.methods import model_file, sense_table
from whichsense.ranking.methods.word_vectors import FILE, FORMAT, WordVectors
from whichsense.training import selection
from whichsense.training._sources import BASE_MODEL, main_axes
from whichsense.vectors import Vectors, unit

_WORDS = 45_000
_COMPANY_WORDS = 12_000
_COMPANY_WIDTH = 200
_WIDTH = 96
# Kinds and wider terms, parts and wholes, derived and similar words, and subjects.
_POINTERS = ("~", "@", "%p", "#p", "%m", "#m", "%s", "+", "\\", "&", "^", "=", "$", ";c", "-c")
_MOST_NEIGHBOURS = 40


def train(data: Path) -> None:
    counter = CountVectorizer(analyzer=content_words, binary=True, max_features=_WORDS, dtype=np.float32)
    occurs = counter.fit_transform(selection.encyclopedia_paragraphs(data, random.Random(0)))
    words, paragraphs = counter.get_feature_names_out().tolist(), np.asarray(occurs.sum(axis=0))[0]
    halves = [unit(_by_company(occurs)), unit(_by_pieces(words))]
    both = np.hstack(
        [unit(half - np.average(half, 0, paragraphs**0.5).astype(np.float32)) for half in halves]
    )
    vectors = unit(both @ main_axes(both * paragraphs[:, None] ** 0.125, _WIDTH))
    arrays = {
        "words": np.frombuffer(" ".join(words).encode(), np.uint8),
        "word_vectors": sense_table.in_bytes(np.vstack([vectors, np.zeros(_WIDTH)])),
        "rarity": np.log(occurs.shape[0] / paragraphs).astype(np.float32),
    }
    neighbours = sense_table.pack(_neighbours(WordVectors(arrays)))
    model_file.save(FILE, FORMAT, {**arrays, **neighbours}, compress=False)


def _by_company(occurs: sparse.csr_matrix) -> Vectors:
    """Positive pointwise mutual information with the commonest words, cut to its main axes."""
    common = np.argsort(-np.asarray(occurs.sum(axis=0))[0])[:_COMPANY_WORDS]
    pairs = (occurs.T @ occurs[:, common]).tocoo()
    totals, company = np.asarray(pairs.sum(axis=1))[:, 0], np.asarray(pairs.sum(axis=0))[0] ** 0.75
    pairs.data = np.log(pairs.data / totals[pairs.row] / company[pairs.col] * company.sum()).clip(0)
    pairs.eliminate_zeros()
    directions, sizes, _ = randomized_svd(pairs.tocsr(), _COMPANY_WIDTH, n_iter=2, random_state=0)
    vectors: Vectors = directions * sizes**0.5
    return vectors


def _by_pieces(words: Sequence[str]) -> Vectors:
    pieces = load_file(hf_hub_download(BASE_MODEL, "model.safetensors"))["embeddings.word_embeddings.weight"]
    tokenizer = Tokenizer.from_pretrained(BASE_MODEL)
    tokenizer.no_padding()
    return np.array([pieces[tokenizer.encode(word, add_special_tokens=False).ids].mean(0) for word in words])


def _neighbours(table: WordVectors) -> dict[str, Vectors]:
    """For the senses of WordNet's ambiguous words."""
    linked = dict(wordnet.linked(wordnet.locate(), _POINTERS))
    senses = Counter(key.partition("%")[0] for key in linked)
    gists = {}
    for key, synsets in linked.items():
        lemma = key.partition("%")[0]
        if synsets and senses[lemma] > 1:
            texts = [" ".join([*names, definition]) for names, definition in synsets[:_MOST_NEIGHBOURS]]
            words = [word for text in texts for word in sorted(set(content_words(text)) - {lemma})]
            gists[key] = table.gist(table.rows(words))
    return gists
