"""`whichsense train`"""

import importlib
from pathlib import Path

import click

from whichsense.cli.public_data import data_option

_QUICK_MODELS = (
    "uses",
    "merger",
    "ranker",
    "gist",
    "overlap",
    "collocation",
    "word-pairs",
    "word-frequencies",
)


@click.command()
@click.argument("model", type=click.Choice(["encoder", *_QUICK_MODELS]))
@data_option
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the encoder's checkpoints go. By default, `training` in the data folder.",
)
@click.option(
    "--student",
    help="The BERT to start from: a hub name, shared_models/encoder, or `trained` in an earlier --work.",
)
@click.option("--teacher", help="A larger BERT to train and then learn from: a model hub name or a folder.")
@click.option(
    "--teacher-minutes", type=click.FloatRange(min=0, min_open=True), help="How long the teacher trains."
)
@click.option(
    "--student-minutes",
    type=click.FloatRange(min=0),
    help="How long the encoder trains alone.",
)
@click.option(
    "--distil-minutes",
    type=click.FloatRange(min=0, min_open=True),
    help="How long it learns from the teacher.",
)
def command(model: str, data: Path, work: Path | None, **recipe: str | float | None) -> None:
    """Fit MODEL again, and replace it in shared_models.

    Run the same command again to resume the encoder. After it, fit uses, merger and ranker, in that order.
    """
    chosen = {name: value for name, value in recipe.items() if value is not None}
    if model == "encoder":
        importlib.import_module("whichsense.training.encoder.run").train(data, work, **chosen)
    elif chosen or work:
        raise click.UsageError("Only the encoder takes options other than --data. Leave them out.")
    else:
        importlib.import_module(f"whichsense.training.{model.replace('-', '_')}").train(data)
