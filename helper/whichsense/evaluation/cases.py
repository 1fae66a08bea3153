"""Lookups with known answers."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from whichsense.corpora import coarsewsd, examples
from whichsense.corpora.document import Document, Mark, Part, example_part_of, half_of
from whichsense.dictionaries.store import Dictionary
from whichsense.language.context import WORD, is_content_word
from whichsense.language.lexicon import Lexicon
from whichsense.messages import LookupRequest, PartOfSpeech
from whichsense.senses.card import Card

_FEWEST_SENSES = 3


@dataclass(frozen=True)
class Case:
    request: LookupRequest
    keys: tuple[str, ...] = ()
    """A card with any of these sense ids is right."""
    wording: re.Pattern[str] | None = None
    """So is one whose definition has this."""
    group: str = ""
    id: str = ""
    rivals: frozenset[str] = frozenset()
    """If given, only cards with these sense ids compete."""

    def is_right(self, card: Card) -> bool:
        if self.wording:
            return any(self.wording.search(sense.definition) for sense in card.senses)
        return any(sense.id in self.keys for sense in card.senses)

    def competes(self, card: Card) -> bool:
        return not self.rivals or any(sense.id in self.rivals for sense in card.senses)


def given(documents: Iterable[Document]) -> list[Case]:
    """With the lemma and part of speech given, as research systems are tested."""
    return [
        Case(_request(document, mark, lemma=mark.lemma, pos=mark.pos), mark.keys, group=mark.pos, id=mark.id)
        for document in documents
        for mark in document.marks
    ]


def hovered(documents: Iterable[Document]) -> list[Case]:
    """With nothing given, and the pointer on a phrase's first content word."""
    cases = []
    for document in documents:
        for mark in document.marks:
            words = list(WORD.finditer(document.text, mark.start, mark.end))
            word = next((each for each in words if is_content_word(each.group().lower())), None)
            place = Mark(*word.span(), mark.keys) if word else mark
            cases.append(Case(_request(document, place), mark.keys, group=mark.pos, id=mark.id))
    return cases


def held_out_examples(dictionary: Dictionary, wordnet: Dictionary, part: Part) -> list[Case]:
    """Examples of words with three or more senses. The lemma is given; every word class competes."""
    lexicon = Lexicon([dictionary], forms_from=wordnet)
    senses = (sense for sense in dictionary.all_senses() if sense.examples)
    return [
        Case(_request(document, mark, lemma=document.name), mark.keys)
        for document in examples.read(senses, lexicon)
        if example_part_of(document.name) == part and len(dictionary.senses(document.name)) >= _FEWEST_SENSES
        for mark in document.marks
    ]


def coarse(data: Path, part: Part) -> list[Case]:
    documents = list(coarsewsd.read(data, part))
    classes = {(document.name, key) for document in documents for mark in document.marks for key in mark.keys}
    return [
        Case(
            _request(document, mark, lemma=document.name, pos="noun"),
            mark.keys,
            group=document.name,
            rivals=frozenset(key for noun, key in classes if noun == document.name),
        )
        for document in documents
        for mark in document.marks
    ]


def everyday(part: Part) -> list[Case]:
    """Our own sentences, model-labelled, halved by word into `dev` and `test`."""
    cases = []
    with Path(__file__).with_name("everyday.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            before, word, after = re.split(r"[\[\]]", row["sentence"])
            if (half_of(word.lower()[:4]) == "test") == (part == "test"):
                request = LookupRequest(before=before, word=word, after=after, topic=row["title"])
                cases.append(
                    Case(request, wording=re.compile(row["wording"], re.IGNORECASE), group=row["field"])
                )
    return cases


def _request(
    document: Document, mark: Mark, lemma: str | None = None, pos: PartOfSpeech | None = None
) -> LookupRequest:
    context = document.paragraph_context(mark)
    return LookupRequest(before=context.before, word=context.word, after=context.after, lemma=lemma, pos=pos)
