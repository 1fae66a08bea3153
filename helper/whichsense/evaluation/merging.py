"""How well the cards agree with people's alignments, on lemmas held out from fitting."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from whichsense.corpora import mwsa, oxford
from whichsense.corpora.document import Part, half_of, part_of
from whichsense.dictionaries.entry import Sense
from whichsense.evaluation.bench import Bench
from whichsense.evaluation.tables import table
from whichsense.ranking.encoder import shipped_encoder
from whichsense.senses.merge import merge

Pairs = set[tuple[int, int]]


def report(data: Path, part: Part = "test") -> str:
    bench = Bench(data)
    wordnet, wiktionary = bench.dictionary("wordnet"), bench.dictionary("wiktionary")
    two: Counter[str] = Counter()
    three: Counter[str] = Counter()
    second: Counter[str] = Counter()
    for entry in mwsa.read(data, wordnet):
        if half_of(entry.key) == ("test" if part == "test" else "train"):
            senses = entry.senses
            for counts, pairs in zip((two, three), _links(senses, wiktionary.senses(entry.key)), strict=True):
                links = {
                    (one, other) for one, other in pairs if senses[one].dictionary != senses[other].dictionary
                }
                counts.update(_agreement(links, set(entry.first)))
                counts["accepted"] += len(links & (entry.first | (entry.second or set())))
            if entry.second is not None:
                second += _agreement(set(entry.second), set(entry.first))
    alone: Counter[str] = Counter()
    among: Counter[str] = Counter()
    gcide = bench.dictionary("gcide")
    for grouping in oxford.read(data, wordnet):
        if part_of(grouping.key) == part:
            same = {pair for pair, is_same in grouping.same.items() if is_same}
            others = [*wiktionary.senses(grouping.key), *gcide.senses(grouping.key)]
            for counts, links in zip((alone, among), _links(grouping.senses, others), strict=True):
                counts.update(_agreement(links & grouping.same.keys(), same))
    return table(
        ["Links", "Made", "Precision", "Recall", "F1", "Accepted by either annotator"],
        [
            ["MWSA: ours against the first annotator", *_scores(two)],
            ["The same, with Wiktionary on too", *_scores(three)],
            ["MWSA: the second annotator against the first", *_scores(second)],
            ["Within WordNet: ours against Oxford's groups", *_scores(alone)],
            ["The same, with Wiktionary and Webster on too", *_scores(among)],
        ],
    )


def _links(senses: Sequence[Sense], others: Sequence[Sense]) -> Iterator[Pairs]:
    """Between the senses: merged alone, and then among the others."""
    every = [*senses, *others]
    vectors = shipped_encoder().senses(every)
    # Kinds only choose which sense leads a card.
    kinds = {sense.dictionary: "" for sense in every}
    for count in (len(senses), len(every)):
        groups = merge(every[:count], vectors[:count], kinds)
        yield {pair for group in groups for pair in combinations(sorted(group), 2) if pair[1] < len(senses)}


def _agreement(made: Pairs, gold: Pairs) -> Counter[str]:
    return Counter(made=len(made), gold=len(gold), right=len(made & gold))


def _scores(counts: Counter[str]) -> list[str]:
    made, gold, right = counts["made"], counts["gold"], counts["right"]
    return [
        str(made),
        *(f"{share:.3f}" for share in (right / max(made, 1), right / gold, 2 * right / (made + gold))),
        f"{counts['accepted'] / made:.3f}" if "accepted" in counts else "",
    ]
