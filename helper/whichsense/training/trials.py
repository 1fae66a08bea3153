"""Held-out lookups with what each kind of evidence said of them. No test set is among them."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import msgspec
import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from whichsense.corpora import raganato, semcor
from whichsense.corpora.document import Document, is_held_out
from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.store import Dictionary
from whichsense.engine import Whichsense
from whichsense.evaluation import cases
from whichsense.evaluation.bench import THREE, WHOLE_WIKTIONARY, WIKTIONARY, WORDNET, Bench
from whichsense.evaluation.cases import Case
from whichsense.language.text import clean, fold
from whichsense.ranking import evidence
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup
from whichsense.training._sources import is_fully_tagged

_MOST_CASES = 1_200
_TITLE_WORDS = 12


@dataclass(frozen=True)
class Trials:
    """Many lookups end to end, with a row for each candidate."""

    name: str
    weight: float
    is_running_text: bool
    sizes: NDArray[np.intp]
    right: NDArray[np.bool_]
    scores: dict[str, Scores]
    is_picked_by_answer: bool = False

    @cached_property
    def starts(self) -> NDArray[np.intp]:
        starts: NDArray[np.intp] = self.sizes.cumsum() - self.sizes
        return starts

    def probabilities(self, log_odds: Scores) -> Scores:
        odds = np.exp(log_odds - np.maximum.reduceat(log_odds, self.starts).repeat(self.sizes))
        shares: Scores = odds / np.add.reduceat(odds, self.starts).repeat(self.sizes)
        return shares


def collect(bench: Bench, kinds: Sequence[str]) -> Iterator[Trials]:
    """Running text teaches that common senses are common. Examples, like readers, favour rare ones."""
    texts = [each for each in semcor.read(bench.data) if is_held_out(each.name) and is_fully_tagged(each)]
    uses = {each.name: Counter(key for mark in each.marks for key in mark.keys) for each in texts}
    semeval = raganato.read(bench.data, "semeval2007")
    wordnet = bench.dictionary("wordnet")
    tagged = [replace(case, group=text.name) for text in texts for case in cases.given([text])]
    given = _sample(tagged, 2 * _MOST_CASES)
    rare = _sample([case for case in tagged if _is_rare(case, wordnet, uses[case.group])])
    hovered = _sample([case for text in texts for case in _on_a_page(text)])
    wordnet_examples = _sample(cases.held_out_examples(wordnet, wordnet, "dev"))
    examples = _sample(cases.held_out_examples(bench.dictionary(WHOLE_WIKTIONARY), wordnet, "dev"))
    everyday = [_titled(case, case.request.topic or case.group) for case in cases.everyday("dev")]

    for name, weight, is_running_text, names, merge, chosen in [
        ("lemma given", 1.0, True, WORDNET, False, given + cases.given(semeval)),
        ("hovered, WordNet", 0.5, True, WORDNET, True, hovered),
        ("hovered, three", 1.5, True, THREE, True, hovered + cases.hovered(semeval)),
        ("WordNet's examples", 0.3, False, WORDNET, False, wordnet_examples),
        ("Wiktionary's examples", 0.5, False, WIKTIONARY, False, examples),
        ("Wiktionary's examples, three", 0.7, False, THREE, True, examples),
        ("everyday", 0.5, False, THREE, True, everyday),
        ("few words around", 1.6, True, THREE, True, list(map(_cut_short, hovered))),
        ("rare senses", 0.9, False, WORDNET, False, rare),
    ]:
        with bench.engine(names, merge=merge) as engine:
            scored = _score(engine, tqdm(chosen, desc=name, unit=" lookups", disable=None), kinds, uses)
        yield Trials(name, weight, is_running_text, *scored, is_picked_by_answer=chosen is rare)


def _sample(chosen: list[Case], most: int = _MOST_CASES) -> list[Case]:
    return random.Random(0).sample(chosen, min(len(chosen), most))


def _is_rare(case: Case, wordnet: Dictionary, uses: Counter[str]) -> bool:
    """Not the first sense, and seen in no other text."""
    senses = [each for each in wordnet.senses(fold(case.request.lemma or "")) if each.pos == case.request.pos]
    return any(each.id in case.keys and (each.count or 0) <= uses[each.id] for each in senses[1:])


def _on_a_page(text: Document) -> list[Case]:
    """Titles often say little, and a text's opening words stand in for such a one."""
    title = " ".join(text.text.split()[:_TITLE_WORDS])
    return [replace(_titled(case, title), group=text.name) for case in cases.hovered([text])]


def _cut_short(case: Case) -> Case:
    """As in a caption or a short remark. Unlike an example, it was not written to show the meaning."""
    before, after = case.request.before.split(" ")[-3:], case.request.after.split(" ")[:2]
    request = msgspec.structs.replace(case.request, before=" ".join(before), after=" ".join(after), topic="")
    return replace(case, request=request)


def _titled(case: Case, title: str) -> Case:
    return replace(case, request=msgspec.structs.replace(case.request, topic=title))


def _score(
    engine: Whichsense, chosen: tqdm[Case], kinds: Sequence[str], uses: dict[str, Counter[str]]
) -> tuple[NDArray[np.intp], NDArray[np.bool_], dict[str, Scores]]:
    answers = []
    scores = defaultdict(list)
    for case in chosen:
        lookup = _unaware(engine.prepare(case.request), uses.get(case.group, Counter()))
        right = [case.is_right(each.card) for each in lookup.candidates]
        if any(right) and not all(right):
            answers.append(right)
            for kind in kinds:
                scores[kind].append(evidence.scores(kind, lookup))
    sizes = np.array([len(right) for right in answers])
    return sizes, np.concatenate(answers), {kind: np.vstack(rows) for kind, rows in scores.items()}


def _unaware(lookup: Lookup, uses: Counter[str]) -> Lookup:
    """As if the dictionary had never counted this text's senses, nor quoted this sentence."""
    sentence = lookup.request.before + lookup.request.word + lookup.request.after

    def forget(sense: Sense) -> Sense:
        return msgspec.structs.replace(
            sense,
            count=sense.count and max(sense.count - uses[sense.id], 0),
            examples=tuple(example for example in sense.examples if clean(example) != sentence),
        )

    candidates = [
        replace(each, card=replace(each.card, senses=tuple(map(forget, each.card.senses)), notes={}))
        for each in lookup.candidates
    ]
    return replace(lookup, candidates=candidates)
