"""`whichsense evaluate`"""

import importlib
from pathlib import Path

import click

from whichsense.cli.options import ranker_option
from whichsense.cli.public_data import data_option
from whichsense.corpora.document import Part
from whichsense.evaluation import reports
from whichsense.evaluation.bench import Bench
from whichsense.ranking.ranker import Ranker

_RANKING = {"all-words": reports.all_words, "targets": reports.targets, "evidence": reports.each_evidence}


@click.command()
@click.argument(
    "report", type=click.Choice([*_RANKING, "merging", "signatures", "paper", "speed"]), default="all-words"
)
@data_option
@ranker_option
@click.option("--dev", is_flag=True, help="Use the development sets: the only ones to tune on.")
def command(report: str, data: Path, ranker: str | None, dev: bool) -> None:
    """Measure the ranking on public data, and print a Markdown table.

    \b
    all-words   top 1, top 3 and mean reciprocal rank, by part of speech
    targets     every test set, with calibration
    evidence    each kind of evidence alone and left out, beside published systems
    merging     the cards against people's alignments
    signatures  each learning method, and what learning does to the other scores
    paper       tables 5 to 7 of the smart-dictionary paper
    speed       the time and memory of every interface, beside other rankers
    """
    part: Part = "dev" if dev else "test"
    if report in _RANKING:
        click.echo(_RANKING[report](Bench(data), Ranker(ranker), part), nl=False)
    elif report in ("merging", "signatures"):
        click.echo(importlib.import_module(f"whichsense.evaluation.{report}").report(data, part), nl=False)
    elif report == "speed":
        from whichsense.evaluation import speed

        click.echo(speed.report(Bench(data)), nl=False)
    else:
        from whichsense.evaluation import paper

        click.echo(paper.report(data), nl=False)
