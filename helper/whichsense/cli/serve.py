"""`whichsense serve`"""

import logging
import os
import signal
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from whichsense import extension, pairing
from whichsense.engine import Whichsense
from whichsense.errors import WhichsenseError
from whichsense.jobs.supervisor import supervising
from whichsense.paths import data_folder
from whichsense.server.app import create_app
from whichsense.server.dictionaries import UPLOAD_LIMITS
from whichsense.server.listener import make_server
from whichsense.server.pages import Ticket
from whichsense.service import instance, logs

_log = logging.getLogger(__name__)


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=pairing.DEFAULT_PORT,
    show_default=True,
    help="The port on 127.0.0.1; 0 takes any free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the helper's page.")
@click.option("--home", "folder", metavar="FOLDER", help="The data folder, in place of WHICHSENSE_HOME.")
def command(port: int, no_browser: bool, folder: str | None) -> None:
    """Run the helper that the browser extension talks to, until Ctrl-C."""
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, signal.default_int_handler)
    home = data_folder(folder)
    with suppress(KeyboardInterrupt), instance.sole(home):
        logs.keep(home, "helper")
        try:
            _serve(home, port, opens_page=not no_browser)
        except (WhichsenseError, OSError) as error:
            # A service has no terminal to show this in.
            _log.info("%s %s", logs.NO_START, error)
            raise
        _log.info("Stopped")


def _serve(home: Path, port: int, opens_page: bool) -> None:
    token = pairing.token(home)
    # The port comes first, so that a clash is reported before the dictionaries are set up.
    with pairing.listen(port, token) as listening, Whichsense(home) as engine:
        port = listening.getsockname()[1]
        address = pairing.pairing_address(port, token)
        ticket = Ticket(address)
        app = create_app(engine, token=token, port=port, ticket=ticket)
        server = make_server(app, listening, token, UPLOAD_LIMITS)
        with suppress(OSError):  # Lookups go on with a full disk.
            pairing.record_port(home, port)
        with _warming(engine), supervising(engine):
            _log.info("Version %s started on port %s", extension.version(), port)
            click.echo(f"Whichsense is listening on http://{pairing.HOST}:{port}/. Ctrl-C stops it.")
            # Output that is not a terminal may be a log, which is no place for the token.
            shown = address if sys.stdout.isatty() else "the address that `whichsense pair` prints"
            click.echo(f"To load and pair the extension, open {shown}")
            if opens_page:
                page = f"http://{pairing.HOST}:{port}/open/{ticket.code}"
                # Opening some browsers blocks until they close.
                threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
            server.run()


@contextmanager
def _warming(engine: Whichsense) -> Iterator[None]:
    if os.environ.get("WHICHSENSE_WARM") == "0":
        yield
        return
    stop = threading.Event()
    thread = threading.Thread(target=engine.warm, args=[stop], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
