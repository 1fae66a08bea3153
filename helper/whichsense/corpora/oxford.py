"""WordNet's senses as Oxford's lexicographers group them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from whichsense.corpora import masc
from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.store import Dictionary
from whichsense.language.text import fold


@dataclass(frozen=True)
class Grouping:
    """A headword's WordNet senses, and for each pair that Oxford judged, whether they are one."""

    key: str
    senses: list[Sense]
    same: dict[tuple[int, int], bool]


def read(data: Path, wordnet: Dictionary) -> Iterator[Grouping]:
    groups: defaultdict[str, set[str]] = defaultdict(set)
    for oxford, keys in masc.oxford_groups(data).items():
        for key in keys:
            groups[key].add(oxford)
    for headword in sorted({fold(key.partition("%")[0]) for key in groups}):
        senses = wordnet.senses(headword)
        judged = [(place, sense) for place, sense in enumerate(senses) if sense.id in groups]
        same = {
            (first, second): not groups[one.id].isdisjoint(groups[other.id])
            for (first, one), (second, other) in combinations(judged, 2)
            if one.pos == other.pos
        }
        if same:
            yield Grouping(headword, senses, same)
