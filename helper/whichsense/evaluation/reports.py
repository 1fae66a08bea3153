"""The ranking reports of `whichsense evaluate`."""

from collections.abc import Sequence
from statistics import fmean

from whichsense.corpora import raganato, semcor
from whichsense.corpora.document import Document, Part, need
from whichsense.evaluation import cases, scoring
from whichsense.evaluation.bench import THREE, WHOLE_WIKTIONARY, WIKTIONARY, WORDNET, Bench
from whichsense.evaluation.cases import Case
from whichsense.evaluation.scoring import Outcome, first, top_three
from whichsense.evaluation.tables import percent, table
from whichsense.language.text import fold
from whichsense.ranking import evidence
from whichsense.ranking.ranker import DICTIONARY_ORDER, Ranker

_EVERY_NTH_HOVER = 10
_PUBLISHED = {
    "syntagrank": "SyntagRank",
    "glossbert": "GlossBERT",
    "ewiser": "EWISER",
    "bem": "BEM",
    "esc": "ESCHER",
}


def all_words(bench: Bench, ranker: Ranker, part: Part) -> str:
    """WordNet unmerged, lemma and part of speech given."""
    (outcomes,) = _run(bench, WORDNET, False, cases.given(_documents(bench, part)), [ranker])
    groups = {"all": outcomes, **scoring.by(outcomes, lambda each: each.case.group)}
    rows = (
        [
            str(name),
            str(len(own)),
            percent(first(own)),
            percent(top_three(own)),
            f"{fmean(each.reciprocal_rank for each in own):.3f}",
        ]
        for name, own in groups.items()
    )
    return table([ranker.name, "Items", "Top 1", "Top 3", "Mean reciprocal rank"], rows)


def targets(bench: Bench, ranker: Ranker, part: Part) -> str:
    rankers = [ranker, Ranker(DICTIONARY_ORDER)]
    documents = _documents(bench, part)
    given = _run(bench, WORDNET, False, cases.given(documents), rankers)
    rare = _rare_items(bench, [outcome.case for outcome in given[0]])
    examples = cases.held_out_examples(bench.dictionary(WHOLE_WIKTIONARY), bench.dictionary("wordnet"), part)
    results = {
        "All words, lemma given, WordNet unmerged": given,
        "Its rare senses": [[each for each in own if each.case.id in rare] for own in given],
        "All words as hovered, WordNet": _run(bench, WORDNET, True, cases.hovered(documents), rankers),
        "All words as hovered, three dictionaries": _run(
            bench, THREE, True, cases.hovered(documents), rankers
        ),
        "Held-out Wiktionary words, Wiktionary unmerged": _run(bench, WIKTIONARY, False, examples, rankers),
        "Held-out Wiktionary words, three dictionaries": _run(bench, THREE, True, examples, rankers),
        "Everyday sentences, three dictionaries": _run(bench, THREE, True, cases.everyday(part), rankers),
    }
    rows = [
        [
            name,
            str(len(ours)),
            percent(first(ours)),
            percent(top_three(ours)),
            f"{percent(first(order))} / {percent(top_three(order))}",
            f"{scoring.calibration_error(ours):.3f}",
            f"{fmean(each.wordnet_senses for each in ours):.2f}",
        ]
        for name, (ours, order) in results.items()
    ]
    coarse = _run(bench, WORDNET, False, cases.coarse(bench.data, part), rankers)
    ours, order = (percent(scoring.first_by_class(own)) for own in coarse)
    rows.append(["CoarseWSD, averaged by class", str(len(coarse[0])), ours, "", order, "", ""])
    heading = [
        "Test",
        "Items",
        "First",
        "Top 3",
        "Dictionary order",
        "Calibration error",
        "WordNet senses on the first card",
    ]
    return table(heading, rows)


def each_evidence(bench: Bench, ranker: Ranker, part: Part) -> str:
    """Each kind of evidence alone, taken from the ranker or added to it, beside the published systems."""
    names = {
        "dictionary order": DICTIONARY_ORDER,
        "the default" if ranker.is_default else ranker.name: ranker.name,
    }
    names |= {f"`{kind}` alone": kind for kind in evidence.offline_names()} | {
        "`overlap+prior`": "overlap+prior"
    }
    for kind in evidence.offline_names():
        changed = "+".join(sorted({kind}.symmetric_difference(ranker.kinds))) or DICTIONARY_ORDER
        names[f"{'without' if kind in ranker.kinds else 'with'} `{kind}`"] = changed
    rankers = [Ranker(name) for name in names.values()]

    documents = _documents(bench, part)
    given = cases.given(documents)
    rare = _rare_items(bench, given)
    # The word-pair methods are slow on merged cards.
    hovered = cases.hovered(documents)[:: _EVERY_NTH_HOVER if part == "test" else 1]
    columns = [
        _run(bench, WORDNET, False, given, rankers),
        _run(bench, THREE, True, hovered, rankers),
        _run(bench, THREE, True, cases.everyday(part), rankers),
    ]
    rows = [
        [
            name,
            *(percent(first(each)) for each in (own, [one for one in own if one.case.id in rare], *others)),
        ]
        for name, own, *others in zip(names, *columns, strict=True)
    ]
    if part == "test":
        for file, system in _PUBLISHED.items():
            answers = raganato.read_keys(need(bench.data, f"raganato/predictions/{file}.key.txt"))
            right = {case.id: _credit(answers.get(case.id, ()), case) for case in given}
            rows.append(
                [system, percent(fmean(right.values())), percent(fmean(right[id_] for id_ in rare)), "", ""]
            )
    return table(["Ranker", "Lemma given", "Rare senses", "As hovered", "Everyday"], rows)


def _credit(answers: Sequence[str], case: Case) -> float:
    return fmean(answer in case.keys for answer in answers) if answers else 0.0


def _documents(bench: Bench, part: Part) -> list[Document]:
    return raganato.read(bench.data, "ALL" if part == "test" else "semeval2007")


def _rare_items(bench: Bench, given: Sequence[Case]) -> set[str]:
    """Those with no right sense that is WordNet's first or occurs in SemCor."""
    wordnet = bench.dictionary("wordnet")
    seen = {key for document in semcor.read(bench.data) for mark in document.marks for key in mark.keys}
    rare = set()
    for case in given:
        lemma = case.request.lemma or ""
        senses = wordnet.senses(fold(lemma))
        own = [each.id for each in senses if each.pos == case.request.pos and each.lemma.lower() == lemma]
        if seen.isdisjoint(case.keys) and own[0] not in case.keys:
            rare.add(case.id)
    return rare


def _run(
    bench: Bench, names: tuple[str, ...], merge: bool, chosen: Sequence[Case], rankers: Sequence[Ranker]
) -> list[list[Outcome]]:
    hungriest = max(rankers, key=lambda ranker: ranker.needs_vectors)
    with bench.engine(names, merge=merge, ranker=hungriest.name) as engine:
        return scoring.run(engine, chosen, rankers)
