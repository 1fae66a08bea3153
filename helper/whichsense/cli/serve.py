"""`whichsense serve`"""

import logging
import os
import signal
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from whichsense import pairing
from whichsense.engine import Whichsense
from whichsense.paths import data_folder
from whichsense.server.app import create_app
from whichsense.server.dictionaries import UPLOAD_LIMITS
from whichsense.server.listener import listen, make_server


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=pairing.DEFAULT_PORT,
    show_default=True,
    help="The port on 127.0.0.1; 0 takes any free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the helper's page.")
def command(port: int, no_browser: bool) -> None:
    """Run the helper that the browser extension talks to, until Ctrl-C."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, signal.default_int_handler)
    home = data_folder()
    token = pairing.token(home)
    # The port comes first, so that a clash is reported before the dictionaries are set up.
    with suppress(KeyboardInterrupt), listen(port, token) as listening, Whichsense(home) as engine:
        port = listening.getsockname()[1]
        app = create_app(engine, token=token, port=port)
        server = make_server(app, listening, token, UPLOAD_LIMITS)
        pairing.record_port(home, port)
        address = pairing.pairing_address(port, token)
        click.echo(f"Whichsense is listening on http://{pairing.HOST}:{port}/. Ctrl-C stops it.")
        # Output that is not a terminal may be a log, which is no place for the token.
        shown = address if sys.stdout.isatty() else "the address that `whichsense pair` prints"
        click.echo(f"To load and pair the extension, open {shown}")
        if not no_browser:
            # Opening some browsers blocks until they close.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with _warming(engine):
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
