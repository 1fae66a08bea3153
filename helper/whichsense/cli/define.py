"""`whichsense define`"""

import shutil
import textwrap
from collections.abc import Iterator

import click

from whichsense.cli.options import engine_options
from whichsense.cli.terminal import print_json, printable
from whichsense.engine import Whichsense
from whichsense.messages import LookupReply, Meaning

_INDENT = " " * 6


@click.command()
@click.argument("word")
@click.argument("sentence", default="")
@click.option("--json", "as_json", is_flag=True, help="Print the reply that the helper would send.")
@engine_options
def command(
    word: str, sentence: str, as_json: bool, dictionaries: list[str] | None, merge: bool, ranker: str | None
) -> None:
    """Show the meanings of WORD, with the one that fits SENTENCE first.

    \b
    whichsense define banks "They fished from the banks of the river."
    """
    with Whichsense(dictionaries=dictionaries, merge=merge, ranker=ranker) as engine:
        reply = engine.define(word, sentence)
    if as_json:
        print_json(reply)
    else:
        click.echo("\n".join(_describe(reply)))


def _describe(reply: LookupReply) -> Iterator[str]:
    for meaning in reply.senses:
        yield from _describe_meaning(meaning)
    for translation in reply.translations:
        yield _wrap(f"{translation.lemma} [{translation.dictionary}]: {translation.text}")
    if not reply.senses and not reply.translations:
        close = f" Close spellings: {', '.join(reply.suggestions)}." if reply.suggestions else ""
        yield printable(f'No dictionary has "{reply.word}".{close}')


def _describe_meaning(meaning: Meaning) -> Iterator[str]:
    sources = ", ".join(dict.fromkeys(source.dictionary for source in meaning.sources))
    notes = ", ".join(filter(None, [meaning.pos, *meaning.labels]))
    lemma = click.style(printable(meaning.lemma), bold=True)
    yield f"{meaning.probability:4.0%}  {lemma} " + printable(f"{notes} [{sources}]".lstrip())
    yield _wrap(meaning.definition)
    if meaning.example:
        yield click.style(_wrap(f'"{meaning.example}"'), dim=True)


def _wrap(text: str) -> str:
    width = min(shutil.get_terminal_size().columns, 100)
    return textwrap.fill(printable(text), width, initial_indent=_INDENT, subsequent_indent=_INDENT)
