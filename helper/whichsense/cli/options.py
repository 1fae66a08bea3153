"""The options that choose dictionaries, merging and ranker."""

from collections.abc import Callable
from typing import Any

import click


def _split_names(_context: click.Context, _option: click.Parameter, value: str | None) -> list[str] | None:
    if value is None:
        return None
    names = [name.strip() for name in value.split(",")]
    if not all(names):
        raise click.BadParameter("give names joined by commas, such as wordnet,wiktionary.")
    return names


dictionaries_option = click.option(
    "--dictionaries",
    metavar="A,B",
    callback=_split_names,
    help="Use these dictionaries instead of the enabled ones.",
)
merge_option = click.option(
    "--no-merge", "merge", flag_value=False, default=True, help="Keep each dictionary's senses apart."
)
ranker_option = click.option(
    "--ranker",
    metavar="NAME",
    help="dictionary-order, or kinds of evidence joined by +, as in overlap+prior.",
)


def engine_options[Command: Callable[..., Any]](command: Command) -> Command:
    """Pass a command `dictionaries`, `merge` and `ranker`, as `Whichsense` takes them."""
    return dictionaries_option(merge_option(ranker_option(command)))
