"""Turning corpora and dictionaries into lessons, with the candidates that the product itself would offer."""

import random
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer
from tqdm import tqdm

from whichsense.corpora import examples, glosses, masc, raganato, relatives, semcor, written
from whichsense.corpora.document import Document, Mark, example_part_of, is_held_out, part_of
from whichsense.dictionaries.entry import Form, Sense
from whichsense.dictionaries.store import Dictionary
from whichsense.language.context import Context
from whichsense.language.lexicon import Lexicon
from whichsense.language.readings import Reading, find_readings
from whichsense.language.text import fold
from whichsense.ranking import encoder_input
from whichsense.ranking.encoder_input import DEFINITION_TOKENS, SIDE_TOKENS, WORD_TOKENS
from whichsense.training import selection
from whichsense.training.encoder.lessons import WIKTIONARY, WORDNET, Lessons, Source

_MOST_CANDIDATES = 300
_PHRASE_REACH = 50
_EVERY_NTH_PARAGRAPH = 3


def prepare(data: Path, wordnet: Dictionary, wiktionary: Dictionary, tokenizer: Tokenizer) -> Lessons:
    chance = random.Random(0)
    builder = _Builder(wordnet, wiktionary, tokenizer, chance)
    _add_texts(builder, data, chance)
    paragraphs = list(selection.encyclopedia_paragraphs(data, chance))
    stand_ins = relatives.read(paragraphs, wordnet, wiktionary, chance)
    builder.add("Relatives", stand_ins, Source.EXAMPLE, WORDNET)
    _add_untagged(builder, "Wikipedia", paragraphs[::_EVERY_NTH_PARAGRAPH], 1, chance)
    # Encyclopedias lack talk and stories, which the other words of an example have.
    _add_untagged(builder, "Examples", _add_examples(builder, wordnet, wiktionary), 2, chance)
    return builder.finish()


def _add_texts(builder: _Builder, data: Path, chance: random.Random) -> None:
    for name, documents, most in [("SemCor", semcor.read(data), 30), ("MASC", masc.read(data), 15)]:
        training = [document for document in documents if not is_held_out(document.name)]
        builder.add(name, selection.capped(training, most, chance), Source.TAGGED_TEXT, WORDNET)
        if name == "SemCor":
            held_out = [document for document in documents if is_held_out(document.name)]
            builder.add("SemCor dev", selection.capped(held_out, 2, chance), Source.DEV_SEMCOR, WORDNET)
    builder.add("Glosses", selection.capped(list(glosses.read(data)), 5, chance), Source.TAGGED_TEXT, WORDNET)
    builder.add("SemEval dev", raganato.read(data, "semeval2007"), Source.DEV_SEMEVAL, WORDNET)


def _add_examples(builder: _Builder, wordnet: Dictionary, wiktionary: Dictionary) -> list[str]:
    """The dictionaries' examples and ours. Gives back the sentences that are trained on."""
    sentences = []
    for number, dictionary, dev_source, trained_parts in [
        (WORDNET, wordnet, Source.DEV_WORDNET_EXAMPLES, ("train", "test")),
        (WIKTIONARY, wiktionary, Source.DEV_WIKTIONARY_EXAMPLES, ("train",)),
    ]:
        documents = list(examples.read(dictionary.all_senses(), builder.lexicon))
        training = [document for document in documents if part_of(document.name) in trained_parts]
        builder.add(dictionary.title, training, Source.EXAMPLE, number)
        dev = [each for each in documents if example_part_of(each.name) == "dev"]
        builder.add("Dev", dev, dev_source, number)
        ours = list(written.read(dictionary, builder.lexicon))
        # A sense that we wrote nothing for could only ever lose, and would be learned as unlikely.
        among = frozenset(key for document in ours for mark in document.marks for key in mark.keys)
        builder.add("Written", ours, Source.EXAMPLE, number, among)
        sentences += [document.text for document in (*training, *ours)]
    return list(dict.fromkeys(sentences))


def _add_untagged(
    builder: _Builder, name: str, texts: list[str], uses_a_sense: int, chance: random.Random
) -> None:
    marked = selection.with_sampled_marks(texts, builder.quota(uses_a_sense), chance)
    builder.add(name, marked, Source.UNTAGGED_TEXT, WORDNET)


class _InMemory:
    """A dictionary that answers millions of questions faster than its store."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._senses: defaultdict[str, list[Sense]] = defaultdict(list)
        self._forms: defaultdict[str, list[Form]] = defaultdict(list)
        for sense in dictionary.all_senses():
            self._senses[fold(sense.lemma)].append(sense)
        for form in dictionary.all_forms():
            self._forms[fold(form.form)].append(form)
        self._keys = {*self._senses, *self._forms}

    def known(self, keys: Iterable[str]) -> set[str]:
        return self._keys.intersection(keys)

    def bases(self, key: str) -> Sequence[Form]:
        return self._forms.get(key, ())

    def senses(self, key: str) -> Sequence[Sense]:
        return self._senses.get(key, ())


class _Builder:
    def __init__(
        self, wordnet: Dictionary, wiktionary: Dictionary, tokenizer: Tokenizer, chance: random.Random
    ) -> None:
        self._dictionaries = [_InMemory(wordnet), _InMemory(wiktionary)]
        self.lexicon = Lexicon(self._dictionaries, forms_from=self._dictionaries[WORDNET], memory=None)
        self._tokenizer = tokenizer
        self._chance = chance
        self._text = array("H")
        self._rows = array("i")
        self._answers: list[tuple[int, int]] = []
        self._senses: dict[tuple[int, str, str], tuple[int, Sense]] = {}
        self._choices: list[tuple[str, list[int]]] = []
        self._choice = cache(self._new_choice)

    def quota(self, uses_a_sense: int) -> Callable[[str], int]:
        def uses(word: str) -> int:
            readings = find_readings(Context("", word, ""), self.lexicon)
            most = max(len(self._offered(readings, number, True)) for number in (WORDNET, WIKTIONARY))
            return uses_a_sense * min(most + 4, 60) if most > 1 else 0

        return uses

    def add(
        self,
        name: str,
        documents: Iterable[Document],
        source: Source,
        dictionary: int,
        among: frozenset[str] = frozenset(),
    ) -> None:
        """`dictionary` has the answers, and with `among` only the senses with those ids compete in it.

        Training lessons offer the other dictionary's senses too, for a teacher to rank.
        """
        for document in tqdm(documents, desc=name, unit=" texts", mininterval=5):
            if document.marks:
                self._add(document, source, dictionary, among)

    def finish(self) -> Lessons:
        rows = np.array(self._rows).reshape(-1, 6)
        senses = [sense for _, sense in self._senses.values()]
        definitions = np.zeros((len(senses), DEFINITION_TOKENS + 2), np.uint16)
        for number, sense in enumerate(senses):
            tokens = self._tokenizer.encode(encoder_input.describe(sense), add_special_tokens=False).ids
            framed = encoder_input.frame_definition(tokens)
            definitions[number, : len(framed)] = framed
        return Lessons(
            text=np.array(self._text),
            start_steps=np.diff(rows[:, 0], prepend=0).astype(np.int32),
            widths=rows[:, 1:4].astype(np.uint8),
            source=rows[:, 4].astype(np.uint8),
            choice=rows[:, 5],
            answers=np.array(self._answers, np.int32),
            choice_sizes=np.array([len(senses) for _, senses in self._choices], np.int32),
            choice_senses=np.array([sense for _, senses in self._choices for sense in senses], np.int32),
            choice_word=np.unique([word for word, _ in self._choices], return_inverse=True)[1].astype(
                np.int32
            ),
            definitions=definitions,
            dictionary=np.array([dictionary for dictionary, _, _ in self._senses], np.uint8),
            unknown_pos=np.array(self._tokenizer.token_to_id(encoder_input.UNKNOWN_POS)),
        )

    def _add(self, document: Document, source: Source, dictionary: int, among: frozenset[str]) -> None:
        text = document.text
        encoded = self._tokenizer.encode(text, add_special_tokens=False)
        starts = [start for start, _ in encoded.offsets]
        base = len(self._text)
        self._text.extend(encoded.ids)
        for whole in sorted(document.marks, key=lambda mark: mark.start):
            mark = selection.one_word(document, whole, self._chance) if whole.keys else whole
            choice, ids = self._choice(
                self._readings(text, mark, source), dictionary, among, source < Source.DEV_SEMEVAL
            )
            right = [ids[key] for key in mark.keys if key in ids]
            first, last = bisect_left(starts, mark.start), bisect_left(starts, mark.end)
            if choice < 0 or (mark.keys and not right) or first == last:
                continue
            # Pages give no context beyond the word's paragraph.
            opening = bisect_right(starts, text.rfind("\n", 0, mark.start))
            closing = bisect_left(starts, text.find("\n", mark.end) % (len(text) + 1))
            width = min(last - first, WORD_TOKENS)
            sides = min(first - opening, SIDE_TOKENS), min(closing - first - width, SIDE_TOKENS)
            self._answers += [(len(self._rows) // 6, sense) for sense in right]
            self._rows.extend([base + first, sides[0], width, sides[1], source, choice])

    def _readings(self, text: str, mark: Mark, source: Source) -> tuple[Reading, ...]:
        if source == Source.DEV_SEMEVAL:
            return (Reading(fold(mark.lemma), mark.pos, "word"),)
        before = text[max(0, mark.start - _PHRASE_REACH) : mark.start]
        context = Context(before, text[mark.start : mark.end], text[mark.end : mark.end + _PHRASE_REACH])
        return tuple(find_readings(context, self.lexicon))

    def _offered(self, readings: Sequence[Reading], dictionary: int, is_training: bool) -> list[Sense]:
        senses = (
            sense
            for reading in readings
            if dictionary == WORDNET or not is_training or part_of(reading.key) == "train"
            for sense in self._dictionaries[dictionary].senses(reading.key)
            if reading.allows(sense.pos)
        )
        return list(dict.fromkeys(senses))

    def _new_choice(
        self, readings: tuple[Reading, ...], dictionary: int, among: frozenset[str], is_training: bool
    ) -> tuple[int, dict[str, int]]:
        """The number of a list of competing senses (-1 if none compete), and those senses' numbers by id."""
        offered = [
            (number, sense)
            for number in ((dictionary, 1 - dictionary) if is_training else (dictionary,))
            for sense in self._offered(readings, number, is_training)
            if not among or number != dictionary or sense.id in among
        ]
        if not 1 < len(offered) <= _MOST_CANDIDATES:
            return -1, {}
        numbers = {
            sense.id: self._senses.setdefault((number, sense.lemma, sense.id), (len(self._senses), sense))[0]
            for number, sense in offered
        }
        keys = [fold(sense.lemma) for _, sense in offered]
        self._choices.append((max(dict.fromkeys(keys), key=keys.count), list(numbers.values())))
        return len(self._choices) - 1, numbers
