"""The option that names the folder of public corpora."""

from pathlib import Path

import click

data_option = click.option(
    "--data",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of public corpora, laid out as docs/evaluation.md says.",
)
