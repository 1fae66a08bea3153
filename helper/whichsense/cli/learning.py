"""`whichsense learning`"""

from contextlib import closing
from typing import Any, get_args

import click

from whichsense.cli.terminal import print_json, printable
from whichsense.dictionaries.library import Library
from whichsense.jobs.overview import overview
from whichsense.jobs.queue import JobQueue
from whichsense.jobs.settings import Settings, SettingsStore, SourceName
from whichsense.language.text import fold
from whichsense.paths import data_folder
from whichsense.signatures.store import SignatureStore

_STATES = {
    "not_allowed": "Learning from the web is off: nothing is sent. `whichsense learning allow` turns it on.",
    "paused": "Learning is paused. `whichsense learning resume` goes on.",
    "held": "Learning waits for its source, and will try again.",
    "learning": "Learning goes on while the helper runs.",
    "idle": "Learning is on, with nothing to do.",
}


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Allow or stop learning from the web, and see its queue. Needs no running helper."""
    if not context.invoked_subcommand:
        context.invoke(status)


@command.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def status(as_json: bool = False) -> None:
    """Show where learning stands."""
    home = data_folder()
    with (
        closing(SettingsStore(home)) as store,
        closing(JobQueue(home)) as queue,
        closing(SignatureStore(home)) as signatures,
        closing(Library(home)) as library,
    ):
        shown = overview(store.current(), queue, signatures, library)
    if as_json:
        print_json(shown)
        return
    lines = [_STATES[shown.state], *([shown.hold.problem] if shown.hold else []), _source(shown.settings)]
    lines += [f"{each.name}: {'may be sent' if each.shared else 'never sent'}" for each in shown.imported]
    click.echo("\n".join(map(printable, [*lines, f"{shown.learned:,} learned, {shown.waiting:,} waiting"])))


@command.command()
def allow() -> None:
    """Agree that headwords you look up, and words of their definitions, are sent to the source and to
    Wiktionary. Page text and addresses are not."""
    hosts = _change(allowed=True).hosts
    click.echo(printable(f"Learning from the web is on. It asks {' and '.join(hosts) or 'no one'}."))
    click.echo(
        "Sent: the headwords that you look up, and words of their definitions.\n"
        "Never sent: page text, addresses, anything from a private window, your own dictionaries' words.\n"
        "`whichsense learning deny` stops it."
    )


@command.command()
def deny() -> None:
    """Send nothing more. What was learned is kept."""
    _change(allowed=False)
    click.echo("Nothing more is sent.")


@command.command()
def pause() -> None:
    """Stop the background worker. Words are still queued."""
    _change(paused=True)
    click.echo("Paused.")


@command.command()
def resume() -> None:
    """Let the worker go on, and retry every waiting word now."""
    _change(paused=False)
    click.echo("Resumed.")


@command.command()
@click.argument("source", type=click.Choice(get_args(SourceName)))
@click.argument("address", default="")
def source(source: str, address: str) -> None:
    """Choose where pages come from. ADDRESS is a SearXNG instance, a folder, or another MediaWiki's API."""
    click.echo(printable(_source(_change(source=source, address=address))))


@command.command("set")
@click.option("--contact", help="An e-mail or web address to send with requests. Wikimedia then allows more.")
@click.option("--rate", type=int, help="The most requests a minute to the source.")
@click.option("--wiktionary/--no-wiktionary", default=None, help="Fetch each queued word's Wiktionary entry.")
def change_settings(**given: Any) -> None:
    """Change how requests are made."""
    settings = _change(**{name: value for name, value in given.items() if value is not None})
    click.echo("\n".join(f"{name}: {getattr(settings, name)}" for name in sorted(given)))


@command.command()
@click.argument("dictionary")
@click.option("--stop", is_flag=True, help="Take the permission back.")
def share(dictionary: str, stop: bool) -> None:
    """Let the words of one of your own dictionaries be sent to the web, and put in packs."""
    home = data_folder()
    with closing(Library(home)) as library, closing(SettingsStore(home)) as store:
        store.share(library.open([dictionary])[0], not stop)
    click.echo(printable(f"The words of {dictionary} {'are never' if stop else 'may be'} sent."))


@command.command("queue")
@click.option("--clear", is_flag=True, help="Empty it.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def show_queue(clear: bool, as_json: bool) -> None:
    """Show the words that wait, the next first, with how often each was looked up."""
    with closing(JobQueue(data_folder())) as queue:
        if clear:
            queue.clear()
        jobs = queue.jobs()
    if as_json:
        print_json({"queue": jobs})
    else:
        lines = [printable(f"{job.hovers:>5}  {job.word}  {job.problem}".rstrip()) for job in jobs]
        click.echo("\n".join(lines) or "No word waits.")


@command.command()
@click.argument("words", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Forget every word.")
def forget(words: tuple[str, ...], everything: bool) -> None:
    """Delete what was learned of WORDS. The next lookup queues them again."""
    if not (words or everything):
        raise click.UsageError("Name the words to forget, or give --all.")
    with closing(SignatureStore(data_folder())) as store:
        count = store.forget(store.latest(-1) if everything else filter(store.has, list(map(fold, words))))
    click.echo(f"Forgot {count:,} word{'s' * (count != 1)}.")


def _change(**changes: Any) -> Settings:
    home = data_folder()
    with closing(SettingsStore(home)) as store, closing(JobQueue(home)) as queue:
        settings = store.change(**changes)
        queue.retry_now()
    return settings


def _source(settings: Settings) -> str:
    return f"Source: {settings.source}, {settings.source_address}"
