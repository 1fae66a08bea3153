"""`whichsense pair`"""

import click

from whichsense import pairing
from whichsense.paths import data_folder


@click.command()
def command() -> None:
    """Print the address that pairs an extension with the helper. It holds the token: keep it private."""
    home = data_folder()
    token = pairing.token(home)
    port = pairing.running_port(home)
    if port is None:
        click.echo("The helper is not running. Run `whichsense serve` before opening this address.", err=True)
    click.echo(pairing.pairing_address(port or pairing.last_port(home) or pairing.DEFAULT_PORT, token))
