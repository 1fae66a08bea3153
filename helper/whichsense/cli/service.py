"""`whichsense service`"""

import click

from whichsense import pairing
from whichsense.cli.terminal import say
from whichsense.paths import data_folder
from whichsense.service import control, instance, logs

# As init scripts have it.
_NOT_RUNNING = 3


@click.group()
def command() -> None:
    """Run the helper in the background from log-in, for this user and without administrator rights."""


@command.command()
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    help=f"The port on 127.0.0.1. By default the one last used, or {pairing.DEFAULT_PORT}.",
)
def install(port: int | None) -> None:
    """Start the helper now, and at every log-in. Run it again after moving Whichsense."""
    home = data_folder()
    # An extension is paired with a port.
    service = control.install(home, port or pairing.last_port(home) or pairing.DEFAULT_PORT)
    say(f"The helper will start at log-in, through {service.starter.name}.")
    say(f"It is running on port {control.start(home)}. `whichsense pair` prints its address.")


@command.command()
def uninstall() -> None:
    """Stop the service and remove it. Your data stays."""
    say("The service is removed. Your data stays." if control.uninstall() else "No service is installed.")


@command.command()
def start() -> None:
    """Start the service, and wait until it answers."""
    say(f"The helper is running on port {control.start(data_folder())}.")


@command.command()
def stop() -> None:
    """Stop the helper, however it was started. The service comes back at the next log-in."""
    say("The helper has stopped." if control.stop(data_folder()) else "The helper is not running.")


@command.command()
def status() -> None:
    """Say whether the helper runs. The exit status is 0 if it answers, and 3 if not."""
    home = data_folder()
    if port := pairing.running_port(home):
        say(f"The helper is running on port {port}, as process {instance.process_id(home) or 'unknown'}.")
    else:
        say(
            "The helper is starting, or is stuck."
            if instance.is_running(home)
            else "The helper is not running."
        )
    if service := control.installed(home):
        say(f"It starts at log-in, through {service.starter.name}.")
    elif service := control.installed():
        say(f"The service serves another data folder, {service.installation.home}.")
    else:
        say("It does not start at log-in. `whichsense service install` changes that.")
    say(f"Its data is in {home}.")
    click.get_current_context().exit(0 if port else _NOT_RUNNING)


@command.command("logs")
@click.option("-n", "--lines", type=click.IntRange(1), default=50, show_default=True, help="How many lines.")
@click.option("--worker", is_flag=True, help="Show the learning worker's log instead.")
def show_logs(lines: int, worker: bool) -> None:
    """Show the end of the helper's log. It holds no page text."""
    for line in logs.tail(data_folder(), "worker" if worker else "helper", lines) or ["The log is empty."]:
        say(line)
