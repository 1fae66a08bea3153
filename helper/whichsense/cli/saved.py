"""`whichsense saved`"""

from pathlib import Path

import click

from whichsense.cli.terminal import print_json, printable
from whichsense.paths import data_folder
from whichsense.saved.corrections import Corrections
from whichsense.saved.exports import export
from whichsense.saved.words import SavedWords


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List, export and delete saved words, and undo picked meanings. Needs no running helper."""
    if not context.invoked_subcommand:
        context.invoke(list_words)


@command.command("list")
@click.argument("search", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print the words as JSON.")
def list_words(search: tuple[str, ...] = (), as_json: bool = False) -> None:
    """Show the saved words, newest first: all, or those that hold every word of SEARCH."""
    found = SavedWords(data_folder()).find(" ".join(search or ()))
    if as_json:
        print_json(found)
    elif not found.words:
        click.echo("No saved word matches." if search else "No words are saved. Save one from its card.")
    else:
        for word in found.words:
            page = " · ".join(filter(None, [word.title, word.url]))
            _show(
                word.id, word.lemma, word.pos, word.definition, word.sentence and f"“{word.sentence}”", page
            )


@command.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("search", nargs=-1)
@click.option("--replace", is_flag=True, help="Write over FILE if it exists.")
def export_words(file: Path, search: tuple[str, ...], replace: bool) -> None:
    """Write the words to FILE: a spreadsheet if it ends in .csv, an Anki deck if in .apkg."""
    found = SavedWords(data_folder()).find(" ".join(search))
    content = export(found.words, file.suffix[1:])
    if not found.words:
        raise click.ClickException("There are no saved words to export. `whichsense saved` lists them.")
    if file.exists() and not replace:
        raise click.ClickException(printable(f"{file} exists. Choose another name, or add --replace."))
    file.write_bytes(content)
    click.echo(printable(f"Wrote {found.total:,} saved word{'s' * (found.total != 1)} to {file}."))


@command.command()
@click.argument("numbers", type=int, nargs=-1, required=True)
def delete(numbers: tuple[int, ...]) -> None:
    """Delete saved words, by the numbers that `list` shows."""
    SavedWords(data_folder()).delete(*numbers)
    click.echo("Deleted.")


@command.command()
@click.option("--undo", type=int, metavar="NUMBER", help="Stop favouring the meaning with this number.")
def picks(undo: int | None) -> None:
    """Show the meanings that you picked as the right ones, and their sites."""
    corrections = Corrections(data_folder())
    if undo is not None:
        corrections.delete(undo)
        click.echo("Undone.")
    elif picked := corrections.all():
        for pick in picked:
            _show(pick.id, pick.lemma, pick.pos, pick.definition, f"on {pick.site}")
    else:
        click.echo("No meanings are picked.")


def _show(number: int, lemma: str, pos: str, definition: str, *details: str) -> None:
    word_class = f" ({pos})" if pos else ""
    click.echo(
        f"{number:>4}  {click.style(printable(lemma), bold=True)}{printable(f'{word_class}: {definition}')}"
    )
    for detail in filter(None, details):
        click.echo(f"      {printable(detail)}")
