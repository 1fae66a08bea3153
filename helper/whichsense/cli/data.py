"""`whichsense data`"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from whichsense.cli.terminal import printable, say
from whichsense.paths import data_folder
from whichsense.service import backup, control, instance


@click.group()
def command() -> None:
    """Back up, restore or erase saved words, picks, dictionaries, settings and what was learned."""


@command.command("backup")
@click.argument("file", type=click.Path(path_type=Path), default=".")
@click.option("--replace", is_flag=True, help="Write over FILE if it exists.")
def back_up(file: Path, replace: bool) -> None:
    """Write your data to one zip file. Given a folder, it names the file by the time."""
    if file.is_dir():
        file /= time.strftime("whichsense-%Y-%m-%d-%H%M%S.zip")
    if not file.parent.is_dir():
        raise click.ClickException(
            printable(f"There is no folder {file.parent}. Make it, or choose another.")
        )
    if file.exists() and not replace:
        raise click.ClickException(printable(f"{file} exists. Choose another name, or add --replace."))
    written, left_out = backup.back_up(data_folder(), file.absolute())
    say(f"Wrote {written}. It holds your saved sentences and their addresses, so keep it private.")
    if left_out:
        faults = " ".join(map(str, left_out))
        raise click.ClickException(
            printable(f"The backup is not complete. {faults} Run `whichsense doctor`.")
        )


@command.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put a backup in the place of your data, which is set aside and not deleted."""
    home = data_folder()
    with backup.unpacked(file, home) as unpacked, _without_helper(home):
        aside = backup.restore(unpacked, home)
        say(f"Restored {file}." + (f" What it replaced is in {aside}." if aside else ""))


@command.command()
@click.option("--yes", is_flag=True, help="Do not ask first.")
def erase(yes: bool) -> None:
    """Delete your data, the caches and the logs for good. The pairing and the service stay."""
    home = data_folder()
    if not (doomed := backup.erasable(home)):
        say(f"There is nothing to erase in {home}.")
        return
    if not yes:
        say(f"In {home}: {', '.join(str(path.relative_to(home)) for path in doomed)}")
        click.confirm("Delete these for good, with your saved words and dictionaries?", abort=True)
    with _without_helper(home):
        backup.erase(home)
        say("Your data is erased. Backups that you made are not.")


@contextmanager
def _without_helper(home: Path) -> Iterator[None]:
    runs_by_hand = instance.is_running(home) and not control.installed(home)
    with control.paused(home):
        yield
    if runs_by_hand:
        say("The helper was stopped for this. Start it again with `whichsense serve`.")
