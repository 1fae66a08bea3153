"""`whichsense learn`"""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from whichsense.cli.options import dictionaries_option
from whichsense.cli.terminal import print_json, printable
from whichsense.engine import Whichsense
from whichsense.errors import WhichsenseError
from whichsense.jobs import word_list
from whichsense.jobs.batch import cluster_crew, learn_all, local_crew
from whichsense.jobs.learner import Learner
from whichsense.jobs.queue import JobQueue
from whichsense.jobs.settings import SettingsStore
from whichsense.language.text import fold
from whichsense.messages import MAX_WORD
from whichsense.shelf import Shelf
from whichsense.signatures.lesson import Lesson
from whichsense.signatures.plan import METHODS, OURS

_MOST_SHOWN_IN_FULL = 5


@click.command()
@click.argument("words", nargs=-1)
@click.option(
    "--list",
    "list_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A word on each line, or a table with a column of them. Those already learned are skipped.",
)
@click.option("--corpus", metavar="DIR", help="Learn offline, from a folder of text, HTML or JSONL files.")
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default=OURS,
    help="One of the triangulation paper's: 1 queries, 2 clusters, 3 triangles.",
)
@click.option("--seed", default=0, help="For the paper's sampling of queries.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes to use. By default, one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each word.")
@dictionaries_option
def command(
    words: tuple[str, ...],
    list_file: Path | None,
    corpus: str | None,
    method: str,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    dictionaries: list[str] | None,
) -> None:
    """Learn the topic signatures of WORDS now, from the chosen source or from a corpus."""
    if not (words or list_file):
        raise click.UsageError("Name the words to learn, or give --list FILE.")
    listed = word_list.read(list_file) if list_file else []
    with Whichsense(dictionaries=dictionaries) as engine, closing(SettingsStore(engine.home)) as store:
        settings = store.current()
        if corpus is not None:
            settings = settings.changed(source="corpus", address=corpus, wiktionary=False)
        keys = [_headword(word, engine.shelf) for word in listed]
        keys = [*(_headword(word, engine.shelf) for word in words), *_unlearned(keys, method, engine)]
        if not (keys := list(dict.fromkeys(keys))):
            click.echo("Every word of the list is already learned.", err=True)
            return
        is_over = threading.Event()

        def permit() -> None:
            if is_over.is_set():
                raise click.Abort

        size = min(jobs or os.process_cpu_count() or 1, len(keys))
        with (
            closing(Learner(engine, settings, permit, method, seed)) as learner,
            cluster_crew(scheduler) if scheduler else local_crew(size) as crew,
        ):
            try:
                if trouble := learner.fetch_entries(
                    tqdm(keys, "Wiktionary", unit="word", leave=False, disable=None)
                ):
                    click.echo(printable(f"Going on without Wiktionary's entries. {trouble}"), err=True)
                _keep(learn_all(learner, keys, crew), len(keys), engine, as_json)
            finally:
                is_over.set()


def _keep(
    outcomes: Iterator[tuple[str, Lesson | WhichsenseError]], total: int, engine: Whichsense, as_json: bool
) -> None:
    failed = 0
    with closing(JobQueue(engine.home)) as queue:
        for key, outcome in tqdm(outcomes, "Learning", total, unit="word", leave=False, disable=None):
            with tqdm.external_write_mode():
                if isinstance(outcome, WhichsenseError):
                    failed += 1
                    click.echo(printable(outcome.message), err=True)
                    continue
                engine.signatures.put([outcome])
                queue.drop([key])
                if as_json:
                    print_json(_summary(outcome, engine.shelf))
                else:
                    lines = _describe(_summary(outcome, engine.shelf), in_full=total <= _MOST_SHOWN_IN_FULL)
                    click.echo("\n".join(map(printable, lines)))
    if failed:
        raise click.ClickException(f"{failed:,} of {total:,} words could not be learned.")


def _headword(word: str, shelf: Shelf) -> str:
    key = fold(word[:MAX_WORD])
    keys = [key, *(base for base, _ in shelf.lexicon.bases(key))]
    return next((each for each in keys if any(own.senses(each) for own in shelf.dictionaries)), key)


def _unlearned(keys: Sequence[str], method: str, engine: Whichsense) -> list[str]:
    return [
        key
        for key in keys
        if not (lesson := engine.signatures.lesson(key)) or lesson.account.method != method
    ]


def _summary(lesson: Lesson, shelf: Shelf) -> dict[str, Any]:
    """The senses as the method grouped them."""
    known = {(each.name, sense.id): sense for each in shelf.dictionaries for sense in each.senses(lesson.key)}
    senses = [
        {
            "sources": [
                {"dictionary": id_[0], "id": id_[1], "definition": known[id_].definition}
                for id_ in each.senses
                if id_ in known
            ],
            "signature": each.related,
            "pages": each.pages,
            "rare": each.rare,
        }
        for each in sorted(lesson.learned.signatures, key=lambda each: -each.pages)
    ]
    account = lesson.account
    return {
        "word": lesson.key,
        "method": account.method,
        "queries": account.queries,
        "pages": account.pages,
        "senses": senses,
    }


def _describe(summary: dict[str, Any], in_full: bool) -> Iterator[str]:
    found = [each for each in summary["senses"] if each["signature"]]
    yield (
        f"{summary['word']}: {summary['queries']:,} queries, {summary['pages']:,} pages, "
        f"related words for {len(found)} of {len(summary['senses'])} meanings"
    )
    for number, each in enumerate(found if in_full else [], 1):
        yield f"  {number}. {', '.join(each['signature'])}"
        yield from (f"     {source['dictionary']}: {source['definition']}" for source in each["sources"])
