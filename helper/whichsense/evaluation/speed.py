"""Timing every interface on encyclopedia text, with three dictionaries on."""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import islice
from pathlib import Path

import msgspec
import numpy as np
import psutil

from whichsense import pairing
from whichsense.corpora import wikipedia
from whichsense.dictionaries.library import Library
from whichsense.engine import Whichsense
from whichsense.evaluation import rivals
from whichsense.evaluation.bench import THREE, Bench
from whichsense.evaluation.tables import table
from whichsense.language.context import WORD, is_content_word
from whichsense.messages import LookupRequest
from whichsense.ranking.encoder import shipped_encoder

_Row = list[str]

_COMMAND = [sys.executable, "-m", "whichsense"]
_ARTICLES = 3_000
_HOVERS = 400
_RUNNING_WORDS = 4_000
_CROSS_ENCODED = 30
_STARTS = 5
_IDLE_SECONDS = 10


def report(bench: Bench) -> str:
    chance = random.Random()
    articles = list(islice(wikipedia.read(bench.data), _ARTICLES))
    chance.shuffle(articles)
    pages = [words for each in articles if (words := list(_requests(each.name, each.text[:2_000])))]
    hovers = [chance.choice(words) for words in pages[:_HOVERS]]
    seen = {each.word.lower() for each in hovers}
    known = {
        each.word.lower(): each for words in pages[_HOVERS:] for each in words if each.word.lower() in seen
    }
    # Programs that annotate seldom have a title to give.
    running = [msgspec.structs.replace(each, topic="") for words in pages[_HOVERS:][:100] for each in words]
    with tempfile.TemporaryDirectory() as scratch:
        home = _fresh_home(bench, Path(scratch, "home"))
        rows = [
            *_over_http(home, hovers, list(known.values())),
            *_in_python(home, hovers),
            *_from_a_shell(home, running[:_RUNNING_WORDS]),
        ]
    return table(["What", "Median", "95th percentile"], rows)


def _requests(title: str, text: str) -> Iterator[LookupRequest]:
    for paragraph in text.split("\n"):
        for found in WORD.finditer(paragraph):
            if is_content_word(found.group().lower()):
                before, after = paragraph[: found.start()], paragraph[found.end() :]
                yield LookupRequest(before=before, word=found.group(), after=after, topic=title)


def _fresh_home(bench: Bench, home: Path) -> Path:
    """The three dictionaries, with nothing cached."""
    for name in THREE:
        bench.dictionary(name)
    shutil.copytree(bench.home, home, ignore=shutil.ignore_patterns("cache"))
    with closing(Library(home)) as library:
        for name in library.installed().keys() - set(THREE):
            library.remove(name)
    return home


def _over_http(home: Path, hovers: Sequence[LookupRequest], known: Sequence[LookupRequest]) -> Iterator[_Row]:
    with _helper(home) as (process, ask):
        ask(LookupRequest(word="start", before="A fresh "))
        giants = [LookupRequest(word=word, before="They ", after=" it.") for word in ("run", "set", "take")]
        yield _timed('HTTP: first lookup of "run", "set" and "take"', ask, giants)
        yield _timed(
            "HTTP: a word never seen before", ask, {each.word.lower(): each for each in hovers}.values()
        )
        yield _timed("HTTP: a known word in a new sentence", ask, known)
        long = [
            msgspec.structs.replace(each, before=(each.after + " ") * 40 + each.before) for each in hovers
        ]
        yield _timed("HTTP: a known word, after pages of text", ask, long)
        yield ["The helper's memory", f"{process.memory_info().rss / 1e6:.0f} MB", ""]
        used = sum(process.cpu_times()[:2])
        time.sleep(_IDLE_SECONDS)
        yield [
            f"Its processor time in {_IDLE_SECONDS} idle seconds",
            f"{sum(process.cpu_times()[:2]) - used:.2f} s",
            "",
        ]

    starts = []
    for request in hovers[:_STARTS]:
        began = time.perf_counter()
        with _helper(home) as (_, ask):
            ask(request)
            starts.append(time.perf_counter() - began)
    yield _row("`serve`: from start to first answer", starts)


def _in_python(home: Path, hovers: Sequence[LookupRequest]) -> Iterator[_Row]:
    with Whichsense(home) as engine:
        yield _timed("Python: a known word, read from the cache on disk", engine.lookup, hovers)
        lookups = [each for each in map(engine.prepare, hovers) if each.candidates]
    yield _timed("The bare encoder pass", lambda each: shipped_encoder().contexts([each.context]), lookups)
    yield _timed("NLTK's Lesk, handed the same senses", rivals.lesk, lookups)
    yield _timed(
        "A BERT-base cross-encoder on the same cards", rivals.cross_encoder(), lookups[:_CROSS_ENCODED]
    )


def _from_a_shell(home: Path, running: Sequence[LookupRequest]) -> Iterator[_Row]:
    def run(arguments: list[str], lines: bytes = b"") -> None:
        command = [*_COMMAND, *arguments]
        subprocess.run(command, input=lines, stdout=subprocess.DEVNULL, env=_environment(home), check=True)

    yield _timed("`define`", run, [["define", "banks", "They fished from the banks of the river."]] * _STARTS)
    lines = msgspec.json.Encoder().encode_lines(running)
    for name in ("nothing cached", "its words cached"):
        (seconds,) = _seconds(lambda text: run(["annotate"], text), [lines])
        yield [f"`annotate` on running text, {name}", f"{len(running) / seconds:.0f} words a second", ""]


@contextmanager
def _helper(home: Path) -> Iterator[tuple[psutil.Process, Callable[[LookupRequest], None]]]:
    command = [*_COMMAND, "serve", "--no-browser", "--port", "0"]
    headers = {"Authorization": f"Bearer {pairing.token(home)}", "Content-Type": "application/json"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=_environment(home), text=True) as process:
        try:
            assert process.stdout
            (port,) = re.findall(r"127\.0\.0\.1:(\d+)", process.stdout.readline())
            with closing(HTTPConnection(pairing.HOST, int(port))) as connection:

                def ask(request: LookupRequest) -> None:
                    connection.request("POST", "/v1/lookup", msgspec.json.encode(request), headers)
                    response = connection.getresponse()
                    body = response.read()
                    assert response.status == 200, body

                yield psutil.Process(process.pid), ask
        finally:
            process.terminate()


def _environment(home: Path) -> dict[str, str]:
    # Warming would hide the cost of a new word.
    return os.environ | {"WHICHSENSE_HOME": str(home), "WHICHSENSE_WARM": "0"}


def _timed[T](name: str, work: Callable[[T], object], inputs: Iterable[T]) -> _Row:
    return _row(name, list(_seconds(work, inputs)))


def _seconds[T](work: Callable[[T], object], inputs: Iterable[T]) -> Iterator[float]:
    for each in inputs:
        began = time.perf_counter()
        work(each)
        yield time.perf_counter() - began


def _row(name: str, seconds: Sequence[float]) -> _Row:
    return [name, *(f"{1000 * each:,.1f} ms" for each in np.percentile(seconds, [50, 95]))]
