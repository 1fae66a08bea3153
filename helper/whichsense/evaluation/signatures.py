"""What learning is worth: each method's signatures on CoarseWSD, and their effect on the other scores."""

import tempfile
import threading
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from itertools import combinations, cycle
from pathlib import Path
from statistics import median, quantiles

import numpy as np
from msgspec.structs import replace
from tqdm import tqdm

from whichsense.corpora import mwsa, raganato, wikipedia
from whichsense.corpora.document import Part, half_of, need
from whichsense.dictionaries.library import Library
from whichsense.engine import Whichsense
from whichsense.evaluation import cases, mediawiki, scoring
from whichsense.evaluation.bench import THREE, WORDNET, Bench
from whichsense.evaluation.cases import Case
from whichsense.evaluation.tables import percent, table
from whichsense.jobs.queue import JobQueue
from whichsense.jobs.settings import Settings, SettingsStore
from whichsense.jobs.supervisor import supervising, unlearned
from whichsense.language.text import fold
from whichsense.paths import data_folder
from whichsense.ranking.encoder import shipped_encoder
from whichsense.ranking.evidence import Scores, signature
from whichsense.ranking.lookup import Lookup
from whichsense.ranking.ranker import Ranker, softmax
from whichsense.senses.card import Card
from whichsense.senses.merge import merge
from whichsense.signatures.lesson import Lesson
from whichsense.signatures.plan import METHODS, OURS, make_plan
from whichsense.signatures.study import gather, study
from whichsense.signatures.tagging import Tagger
from whichsense.web.client import Client
from whichsense.web.corpus import Corpus
from whichsense.web.source import Source
from whichsense.web.wikipedia import Wikipedia

_KINDS = {"wordnet": "general", "webster": "historical"}
# Learning every word of the all-words test takes an hour, so a fixed sample of its words is learned.
_MOST_WORDS = 300
_SCALES = (0.1, 0.25, 0.5, 1.0, 2.0)
_ROUNDS, _BETWEEN_LOOKUPS = 3, 0.05


class LearningBench(Bench):
    """In a folder of its own, so that no other report meets what was learned here."""

    def __init__(self, data: Path) -> None:
        super().__init__(data)
        self.home = data_folder(self.home / "learning")
        self._library = Library(self.home)


class _Queueing(Ranker):
    """The default ranker, noting the headwords that the helper would queue."""

    def __init__(self, keys: set[str]) -> None:
        super().__init__()
        self._keys = keys

    def probabilities(self, lookup: Lookup) -> Scores:
        probabilities = super().probabilities(lookup)
        self._keys |= unlearned(lookup, probabilities, Settings(source="corpus"))
        return probabilities


class _Scaled(Ranker):
    """The default ranker, as it would be with another `signature.SCALE`."""

    def __init__(self, scale: float) -> None:
        super().__init__()
        self._scale = scale

    def probabilities(self, lookup: Lookup) -> Scores:
        change = signature.at_scale(lookup, self._scale) - signature.score(lookup)
        return softmax(np.log(super().probabilities(lookup)) + change)


@dataclass(frozen=True)
class _School:
    """Learns from one source, with three dictionaries."""

    bench: Bench
    source: Source
    method: str = OURS

    def learn(self, keys: Iterable[str]) -> Iterator[tuple[Lesson, float]]:
        """With the CPU seconds that each took, once its cards were made."""
        tagger = Tagger(self.bench.dictionary("wordnet"))
        with self.bench.engine(THREE, merge=True) as engine:
            for key in tqdm(list(keys), unit=" words", disable=None, leave=False):
                cards = engine.shelf.inventory.make(key)
                started = time.process_time()
                yield self.lesson(key, cards, tagger), time.process_time() - started

    def lesson(self, key: str, cards: Sequence[Card], tagger: Tagger) -> Lesson:
        plan = make_plan(key, cards, tagger, self.method, 0, self.source.is_remote)
        return study(plan, gather(plan, self.source), self.source.name)


def report(data: Path, part: Part = "test", only: Sequence[str] = ()) -> str:
    """`only` names the tables to make. All four take about a quarter of an hour."""
    bench = LearningBench(data)
    tables = [each for each in (methods, effect, merging, slowdown) if not only or each.__name__ in only]
    with closing(Corpus(need(data, "wikipedia-en"), bench.home)) as corpus:
        return "\n".join(each(bench, corpus, part) for each in tables)


def methods(bench: Bench, corpus: Corpus, part: Part) -> str:
    coarse = cases.coarse(bench.data, part)
    rankers = [Ranker("signature"), Ranker(), _without_signatures()]

    def row(name: str, school: _School) -> list[str]:
        lessons, seconds = zip(*school.learn(dict.fromkeys(case.group for case in coarse)), strict=True)
        with _knowing(bench, WORDNET, lessons) as engine:
            scores = [percent(scoring.first_by_class(own)) for own in scoring.run(engine, coarse, rankers)]
        return [name, *scores, str(max(each.account.queries for each in lessons)), f"{median(seconds):.1f}"]

    rows = [row(name if name == OURS else f"method {name}", _School(bench, corpus, name)) for name in METHODS]
    with _mediawiki(bench) as source:
        rows.append(row("ours, through MediaWiki's API", _School(bench, source)))
    heading = [
        "Signatures alone",
        "Default ranker",
        "Without signatures",
        "Most queries a word",
        "Median CPU s",
    ]
    return table([f"CoarseWSD, {len(coarse)} sentences", *heading], rows)


def effect(bench: Bench, corpus: Corpus, part: Part) -> str:
    """The default ranker before and after learning. On `dev` it tries several scales for the evidence."""
    documents = raganato.read(bench.data, "ALL" if part == "test" else "semeval2007")
    given, hovered = cases.given(documents), cases.hovered(documents)
    sample = _sample(fold(case.request.lemma or "") for case in given)
    chosen = [place for place, case in enumerate(given) if fold(case.request.lemma or "") in sample]
    tests: dict[str, tuple[tuple[str, ...], list[Case]]] = {
        "CoarseWSD": (WORDNET, cases.coarse(bench.data, part)),
        "All words, lemma given": (WORDNET, [given[place] for place in chosen]),
        "All words as hovered": (THREE, [hovered[place] for place in chosen]),
        "Everyday sentences": (THREE, cases.everyday(part)),
    }
    keys: set[str] = set()
    before = []
    for name, (dictionaries, own) in tests.items():
        with _knowing(bench, dictionaries, []) as engine:
            before += _scores(name, scoring.run(engine, own, [_Queueing(keys)]))
    lessons = [lesson for lesson, _ in _School(bench, corpus).learn(sorted(keys))]
    scales = sorted({*_SCALES, signature.SCALE}) if part == "dev" else [signature.SCALE]
    after = []
    for name, (dictionaries, own) in tests.items():
        with _knowing(bench, dictionaries, lessons) as engine:
            after.append(_scores(name, scoring.run(engine, own, [_Scaled(scale) for scale in scales])))
    rows = [[f"Learned, scale {scale:g}", *own] for scale, *own in zip(scales, *after, strict=True)]
    return table(
        ["First", *(f"{name} ({len(own)})" for name, (_, own) in tests.items())],
        [["Before learning", *before], *rows],
    )


def merging(bench: Bench, corpus: Corpus, part: Part) -> str:
    """Only links across dictionaries, since pages give no verdict within one."""
    wordnet = bench.dictionary("wordnet")
    school, tagger = _School(bench, corpus), Tagger(wordnet)
    half = "test" if part == "test" else "train"
    entries = [entry for entry in mwsa.read(bench.data, wordnet) if half_of(entry.key) == half]
    gold = {(number, *pair) for number, entry in enumerate(entries) for pair in entry.first}
    links: dict[str, set[tuple[int, int, int]]] = {"Before learning": set(), "After": set()}
    for number, entry in enumerate(tqdm(entries, unit=" words", disable=None, leave=False)):
        senses = [replace(sense, id=str(place)) for place, sense in enumerate(entry.senses)]
        vectors = shipped_encoder().senses(senses)
        before = merge(senses, vectors, _KINDS)
        cards = [Card(tuple(senses[place] for place in each), tuple(each), vectors[each]) for each in before]
        after = merge(senses, vectors, _KINDS, school.lesson(entry.key, cards, tagger).learned)
        for made, groups in zip(links.values(), (before, after), strict=True):
            pairs = (pair for group in groups for pair in combinations(sorted(group), 2))
            made |= {(number, a, b) for a, b in pairs if senses[a].dictionary != senses[b].dictionary}
    rows = (
        [
            name,
            str(len(made)),
            *(
                f"{len(made & gold) / total:.3f}"
                for total in (len(made), len(gold), (len(made) + len(gold)) / 2)
            ),
        ]
        for name, made in links.items()
    )
    return table(["MWSA", "Links", "Precision", "Recall", "F1"], rows)


def slowdown(bench: Bench, _corpus: Corpus, part: Part) -> str:
    """Lookups of words already seen, in turns: with no learning, queueing only, and with the worker busy."""
    requests = [case.request for case in cases.everyday(part)]
    times: dict[str, list[float]] = {"No learning": [], "Queueing": [], "Worker busy": []}
    with (
        _knowing(bench, THREE, []) as engine,
        closing(SettingsStore(bench.home)) as settings,
        closing(JobQueue(bench.home)) as queue,
    ):
        settings.change(source="corpus", address=str(bench.data / "wikipedia-en"))
        list(map(engine.lookup, requests))
        for name in [*times] * _ROUNDS:
            settings.change(paused=name != "Worker busy")
            learned = engine.signatures.count()
            with nullcontext() if name == "No learning" else supervising(engine):
                for number, request in enumerate(cycle(requests)):
                    if number >= len(requests) and (
                        name != "Worker busy" or engine.signatures.count() > learned
                    ):
                        break
                    time.sleep(_BETWEEN_LOOKUPS)
                    started = time.perf_counter()
                    engine.lookup(request)
                    times[name].append(1000 * (time.perf_counter() - started))
        queue.clear()
    rows = (
        [name, str(len(own)), f"{median(own):.1f}", f"{quantiles(own, n=20)[-1]:.1f}"]
        for name, own in times.items()
    )
    return table(["Lookups", "Count", "Median ms", "95th percentile ms"], rows)


def _scores(test: str, outcomes: list[list[scoring.Outcome]]) -> list[str]:
    return [
        percent((scoring.first_by_class if test == "CoarseWSD" else scoring.first)(own)) for own in outcomes
    ]


def _sample(keys: Iterable[str]) -> set[str]:
    return set(sorted(set(keys), key=lambda key: zlib.crc32(key.encode()))[:_MOST_WORDS])


def _without_signatures() -> Ranker:
    return Ranker("+".join(kind for kind in Ranker().kinds if kind != "signature"))


@contextmanager
def _knowing(bench: Bench, names: tuple[str, ...], lessons: Iterable[Lesson]) -> Iterator[Whichsense]:
    with bench.engine(names, merge=names == THREE) as engine:
        engine.signatures.forget(engine.signatures.latest(-1))
        engine.signatures.put(lessons)
        yield engine


@contextmanager
def _mediawiki(bench: Bench) -> Iterator[Source]:
    texts = ((article.name, article.text) for article in wikipedia.read(bench.data))
    with (
        closing(mediawiki.Articles(str(bench.home / "cache" / "articles.sqlite"), texts)) as articles,
        mediawiki.Server(articles) as server,
        tempfile.TemporaryDirectory() as scratch,
        closing(Wikipedia(server.address, Client(Path(scratch), lambda: None, "", 60_000))) as source,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield source
        finally:
            server.shutdown()
