"""How well the cards agree with people's alignments, on lemmas held out from fitting."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from whichsense.corpora import mwsa, oxford
from whichsense.corpora.document import Part, half_of, part_of
from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.library import Library
from whichsense.evaluation.tables import table
from whichsense.paths import data_folder
from whichsense.ranking.encoder import shipped_encoder
from whichsense.senses.merge import merge

Pairs = set[tuple[int, int]]


def report(data: Path, part: Part = "test") -> str:
    (wordnet,) = Library(data_folder()).open(["wordnet"])
    ours: Counter[str] = Counter()
    second: Counter[str] = Counter()
    for entry in mwsa.read(data, wordnet):
        if half_of(entry.key) == ("test" if part == "test" else "train"):
            senses = entry.senses
            links = {
                pair for pair in _links(senses) if senses[pair[0]].dictionary != senses[pair[1]].dictionary
            }
            ours += _agreement(links, set(entry.first))
            ours["accepted"] += len(links & (entry.first | (entry.second or set())))
            if entry.second is not None:
                second += _agreement(set(entry.second), set(entry.first))
    grouped: Counter[str] = Counter()
    for grouping in oxford.read(data, wordnet):
        if part_of(grouping.key) == part:
            same = {pair for pair, is_same in grouping.same.items() if is_same}
            grouped += _agreement(_links(grouping.senses) & grouping.same.keys(), same)
    return table(
        ["Links", "Made", "Precision", "Recall", "F1", "Accepted by either annotator"],
        [
            [
                "MWSA: ours against the first annotator",
                *_scores(ours),
                f"{ours['accepted'] / ours['made']:.3f}",
            ],
            ["MWSA: the second annotator against the first", *_scores(second), ""],
            ["Within WordNet: ours against Oxford's groups", *_scores(grouped), ""],
        ],
    )


def _links(senses: Sequence[Sense]) -> Pairs:
    groups = merge(senses, shipped_encoder().senses(senses), {"wordnet": "general", "webster": "historical"})
    return {pair for group in groups for pair in combinations(sorted(group), 2)}


def _agreement(made: Pairs, gold: Pairs) -> Counter[str]:
    return Counter(made=len(made), gold=len(gold), right=len(made & gold))


def _scores(counts: Counter[str]) -> list[str]:
    made, gold, right = counts["made"], counts["gold"], counts["right"]
    return [
        str(made),
        *(f"{share:.3f}" for share in (right / max(made, 1), right / gold, 2 * right / (made + gold))),
    ]
