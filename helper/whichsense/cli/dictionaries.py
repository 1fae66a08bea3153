"""`whichsense dictionaries`."""

import click
import msgspec

from whichsense.cli.terminal import say
from whichsense.dictionaries.library import Library
from whichsense.dictionaries.limits import GB, MB
from whichsense.dictionaries.listing import InstalledDictionary, listing
from whichsense.dictionaries.progress import Progress, terminal_bar
from whichsense.paths import data_folder


@click.group()
def command() -> None:
    """List, add, remove and arrange dictionaries. A running helper follows at once."""


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
def list_dictionaries(as_json: bool) -> None:
    """Show what is installed, in order, and what can be added by name."""
    found = listing(_library())
    if as_json:
        click.echo(msgspec.json.encode(found))
        return
    width = max(
        len(name)
        for name in [item.name for item in found.installed] + [item.name for item in found.available]
    )
    click.echo("Installed:")
    for item in found.installed:
        say(f"  {item.name:{width}}  {'on ' if item.enabled else 'off'}  {item.title} ({_details(item)})")
        if item.problem:
            say(f"  {'':{width}}       {item.problem}")
    if found.available:
        click.echo("Available, with `whichsense dictionaries add NAME`:")
    for offer in found.available:
        where = "to download" if offer.origin == "download" else "on this computer"
        details = ", ".join(filter(None, [f"{_size(offer.bytes)} {where}", offer.licence]))
        say(f"  {offer.name:{width}}       {offer.title} ({details})")


@command.command()
@click.argument("source", metavar="PATH|CATALOGUE_NAME")
@click.option(
    "--name", help="The name to install it under. An installed dictionary of that name is replaced."
)
def add(source: str, name: str | None) -> None:
    """Import a file, folder or archive, or a dictionary of the catalogue."""
    library = _library()
    last = Progress("", "reading")
    with terminal_bar() as draw:

        def report(step: Progress) -> None:
            nonlocal last
            draw(last := step)

        name = library.add(source, name, report)
    item = library.installed()[name]
    kind = "translations" if item.summary.bilingual else "senses"
    say(f"Added {name}: {last.words:,} words, {last.senses:,} {kind}. It begins:")
    for sense in last.preview:
        say(f"  {sense.lemma}{f' ({sense.pos})' if sense.pos else ''}: {sense.definition}")
    if not item.enabled:
        say(f"It is switched off. Run `whichsense dictionaries enable {name}` to use it.")


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a compiled dictionary. The file that it came from is left alone."""
    _library().remove(name)
    say(f"Removed {name}.")


@command.command()
@click.argument("name")
def enable(name: str) -> None:
    """Use a dictionary in lookups."""
    _library().enable(name)
    say(f"{name} is on.")


@command.command()
@click.argument("name")
def disable(name: str) -> None:
    """Keep a dictionary, but leave it out of lookups."""
    _library().disable(name)
    say(f"{name} is off.")


@command.command()
@click.argument("names", nargs=-1, required=True)
def order(names: tuple[str, ...]) -> None:
    """Put these dictionaries first. The others keep their order."""
    library = _library()
    library.reorder(names)
    say(f"The order is {', '.join(library.installed())}.")


@command.command()
@click.argument("name")
@click.option("--site", "sites", multiple=True, help="Only on this site and its subdomains. May be repeated.")
@click.option("--off", is_flag=True, help="Stop preferring it anywhere.")
def prefer(name: str, sites: tuple[str, ...], off: bool) -> None:
    """Let a dictionary's senses lead, everywhere or on chosen sites. This replaces its last preference."""
    if off and sites:
        raise click.UsageError("Give --site or --off, not both.")
    library = _library()
    library.prefer(name, everywhere=not (off or sites), sites=sites)
    item = library.installed()[name]
    say(f"{name} is {_preference(item.preferred, item.preferred_sites) or 'not preferred'}.")


def _library() -> Library:
    library = Library(data_folder())
    click.get_current_context().call_on_close(library.close)
    library.set_up()
    return library


def _details(item: InstalledDictionary) -> str:
    preference = _preference(item.preferred, item.preferred_sites)
    return ", ".join(filter(None, [f"{item.words:,} words", _size(item.bytes), item.licence, preference]))


def _preference(everywhere: bool, sites: tuple[str, ...]) -> str:
    return "preferred everywhere" if everywhere else f"preferred on {' and '.join(sites)}" if sites else ""


def _size(count: int) -> str:
    return f"{count / GB:.1f} GB" if count >= GB else f"{max(count / MB, 0.1):.1f} MB"
