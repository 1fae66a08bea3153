"""For each WordNet sense with tagged uses: the shift from its definition's vector towards theirs."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from tqdm import tqdm

from whichsense.corpora import examples, glosses, relatives, written
from whichsense.corpora.document import Document, part_of
from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.store import Dictionary
from whichsense.evaluation.bench import WHOLE_WIKTIONARY, Bench
from whichsense.language.context import Context
from whichsense.language.lexicon import Lexicon
from whichsense.language.text import fold
from whichsense.ranking.encoder import shipped_encoder
from whichsense.ranking.evidence.uses import FILE, FORMAT
from whichsense.ranking.methods import model_file, sense_table
from whichsense.training import selection
from whichsense.training._sources import main_axes, tagged_texts
from whichsense.vectors import Vectors, unit

_MOST_USES = 16
_WORDS_A_SIDE = 9
_SENSES_A_STEP = 100
# The definition counts as so many uses, and a synonym's use as this much of one.
_DEFINITION_WEIGHT = 2.0
_SYNONYM_WEIGHT = 0.3
_WIDTH = 192

Sums = dict[Sense, tuple[Vectors, Vectors, int]]
"""By sense: its definition's vector, the sum of its uses' vectors, and how many they are."""


def train(data: Path) -> None:
    save(encode(collect(Bench(data))))


def collect(bench: Bench) -> dict[Sense, list[Context]]:
    """The uses of each sense of an ambiguous word, held-out texts and words aside."""
    wordnet, chance = bench.dictionary("wordnet"), random.Random(0)
    by_word = defaultdict(list)
    for sense in wordnet.all_senses():
        by_word[fold(sense.lemma)].append(sense)
    senses = {sense.id: sense for own in by_word.values() if len(own) > 1 for sense in own}
    uses: dict[Sense, list[Context]] = {sense: [] for sense in senses.values()}
    for document in selection.capped(list(_documents(bench, wordnet, chance)), _MOST_USES, chance):
        for mark in document.marks:
            if len(mark.keys) == 1 and mark.keys[0] in senses:
                uses[senses[mark.keys[0]]].append(_shortened(document.paragraph_context(mark)))
    taught = {_synset(sense) for sense, own in uses.items() if own}
    return {sense: own for sense, own in uses.items() if _synset(sense) in taught}


def encode(uses: dict[Sense, list[Context]]) -> Sums:
    encoder, senses = shipped_encoder(), list(uses)

    def some(start: int) -> Sums:
        chosen = senses[start : start + _SENSES_A_STEP]
        contexts = [context for sense in chosen for context in uses[sense]]
        definitions = encoder.senses(chosen)
        vectors = encoder.contexts(contexts) if contexts else definitions[:0]
        parts = np.split(vectors, np.cumsum([len(uses[sense]) for sense in chosen[:-1]]))
        return {
            sense: (definition, part.sum(axis=0), len(part))
            for sense, definition, part in zip(chosen, definitions, parts, strict=True)
        }

    starts = range(0, len(senses), _SENSES_A_STEP)
    parts = map(some, tqdm(starts, unit=" hundred senses", disable=None))
    return {sense: sums for part in parts for sense, sums in part.items()}


def save(sums: Sums) -> None:
    synonyms = defaultdict(list)
    for sense in sums:
        synonyms[_synset(sense)].append(sense)
    shifts, trusts = [], []
    for sense, (definition, _, _) in sums.items():
        offset, uses = np.zeros_like(definition), 0.0
        for other in synonyms[_synset(sense)]:
            its_definition, total, count = sums[other]
            weight = 1.0 if other is sense else _SYNONYM_WEIGHT
            offset += weight * (total - count * its_definition)
            uses += weight * count
        shifts.append(unit(definition + offset / (uses + _DEFINITION_WEIGHT)) - definition)
        trusts.append(uses / (uses + _DEFINITION_WEIGHT))
    axes = main_axes(np.array(shifts), _WIDTH)
    vectors = np.column_stack([np.array(shifts) @ axes, trusts])
    table = sense_table.pack({sense.id: vector for sense, vector in zip(sums, vectors, strict=True)})
    about = {"axes": axes, "encoder": np.array(shipped_encoder().fingerprint)}
    model_file.save(FILE, FORMAT, {**table, **about}, compress=False)


def _documents(bench: Bench, wordnet: Dictionary, chance: random.Random) -> Iterator[Document]:
    data = bench.data
    yield from tagged_texts(data)
    yield from glosses.read(data)
    lexicon = Lexicon([wordnet], forms_from=wordnet)
    yield from written.read(wordnet, lexicon)
    own = examples.read(wordnet.all_senses(), lexicon)
    yield from (each for each in own if part_of(each.name) != "dev")
    paragraphs = selection.encyclopedia_paragraphs(data, chance)
    yield from relatives.read(paragraphs, wordnet, bench.dictionary(WHOLE_WIKTIONARY), chance)


def _shortened(context: Context) -> Context:
    before = context.before.split(" ")[-_WORDS_A_SIDE - 1 :]
    after = context.after.split(" ")[: _WORDS_A_SIDE + 1]
    return Context(" ".join(before), context.word, " ".join(after))


def _synset(sense: Sense) -> tuple[str, str, frozenset[str]]:
    return sense.pos, sense.definition, frozenset([sense.lemma, *sense.synonyms])
