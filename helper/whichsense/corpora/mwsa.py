"""MWSA: WordNet's senses aligned with Webster's of 1913, by two annotators."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from whichsense.corpora.document import need
from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.store import Dictionary
from whichsense.language.text import fold

Pairs = frozenset[tuple[int, int]]

_LINKS = ("exact", "narrower", "broader")


@dataclass(frozen=True)
class Alignment:
    """One headword in one part of speech. A link pairs a WordNet sense with a Webster one, by place."""

    key: str
    senses: list[Sense]
    first: Pairs
    second: Pairs | None
    """None where the second annotator did not have this entry."""


def read(data: Path, wordnet: Dictionary) -> Iterator[Alignment]:
    first, second = (
        json.loads(need(data, f"mwsa/EN_NUIG_MWSA_{number}.json").read_text(encoding="utf-8"))["body"]
        for number in (1, 2)
    )
    seconds = {(entry["lemma"], entry["part-of-speech_tag"]): entry for entry in second}
    for entry in first:
        lemma, pos = entry["lemma"], entry["part-of-speech_tag"]
        # Its ids are WordNet 3.1's, so our senses, with their synonyms, are found by their text.
        ours = {sense.definition: sense for sense in wordnet.senses(fold(lemma)) if sense.pos == pos}
        left, right = (
            list(dict.fromkeys(each["#text"] for each in entry[f"resource_{n}_senses"])) for n in (1, 2)
        )
        senses = [
            *(ours.get(text) or Sense(lemma, pos, text, dictionary=wordnet.name) for text in left),
            *(Sense(lemma, pos, text.strip(" ;."), dictionary="webster") for text in right),
        ]
        other = seconds.get((lemma, pos))
        yield Alignment(
            fold(lemma),
            senses,
            _pairs(entry["alignment"], left, right),
            _pairs(other["alignment"], left, right) if other else None,
        )


def _pairs(links: list[dict[str, str]], left: list[str], right: list[str]) -> Pairs:
    return frozenset(
        (left.index(link["sense_source"]), len(left) + right.index(link["sense_target"]))
        for link in links
        if link["semantic_relationship"] in _LINKS
        and link["sense_source"] in left
        and link["sense_target"] in right
    )
