"""`whichsense packs`"""

from contextlib import closing
from pathlib import Path

import click

from whichsense.cli.terminal import printable
from whichsense.dictionaries.library import Library
from whichsense.jobs.queue import JobQueue
from whichsense.jobs.settings import SettingsStore
from whichsense.language.text import fold
from whichsense.paths import data_folder
from whichsense.signatures import packs
from whichsense.signatures.store import SignatureStore


@click.group()
def command() -> None:
    """Share what was learned, or add what others learned."""


@command.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("words", nargs=-1)
@click.option("--replace", is_flag=True, help="Write over FILE if it exists.")
def export_pack(file: Path, words: tuple[str, ...], replace: bool) -> None:
    """Write the learned words to FILE: all, or only WORDS. A pack shows which words you looked up."""
    if file.exists() and not replace:
        raise click.ClickException(printable(f"{file} exists. Choose another name, or add --replace."))
    home = data_folder()
    with closing(Library(home)) as library, closing(SettingsStore(home)) as settings:
        names = {each.name for each in settings.current().shareable(library.open(list(library.installed())))}
    with closing(SignatureStore(home)) as store:
        keys = list(dict.fromkeys(map(fold, words))) or store.latest(-1)
        if missing := [key for key in keys if not store.has(key)]:
            raise click.ClickException(
                printable(f"Not learned yet: {', '.join(missing)}. Run `whichsense learn`.")
            )
        if not keys:
            raise click.ClickException("Nothing has been learned yet. Run `whichsense learn`.")
        lessons = filter(None, map(store.lesson, sorted(keys)))
        count = packs.write(file, (lesson for lesson in lessons if packs.may_share(lesson, names)))
    click.echo(printable(f"Wrote {count:,} of {len(keys):,} words to {file}."))
    if count < len(keys):
        click.echo(
            "The others were learned with your own dictionaries. `whichsense learning share` lets one in."
        )


@command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Prefer the pack for words that are already learned.")
def import_pack(file: Path, replace: bool) -> None:
    """Add the words in FILE, all or none."""
    home = data_folder()
    with closing(SignatureStore(home)) as store, closing(JobQueue(home)) as queue:
        keys = {lesson.key for lesson in packs.read(file)}
        new = keys if replace else keys.difference(store.latest(-1))
        store.put(lesson for lesson in packs.read(file) if lesson.key in new)
        queue.drop(new)
    click.echo(f"Added {len(new):,} of {len(keys):,} words.")
    if new != keys:
        click.echo("The others were already learned. --replace prefers the pack's.")
