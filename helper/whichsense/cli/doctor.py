"""`whichsense doctor`"""

import click
from msgspec.structs import asdict

from whichsense.cli.terminal import print_json, printable
from whichsense.paths import data_folder
from whichsense.service.doctor import examine

_COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a finding.")
def command(as_json: bool) -> None:
    """Check the installation, and name the fix for each fault. The exit status is 1 if there is one."""
    has_fault = False
    for check, finding in examine(data_folder()):
        has_fault |= finding.verdict == "fault"
        if as_json:
            print_json({"check": check} | asdict(finding))
            continue
        verdict = click.style(f"{finding.verdict:6}", fg=_COLOURS[finding.verdict])
        click.echo(f"{verdict}{check:14}{printable(finding.found)}")
        if finding.fix:
            click.echo(" " * 20 + printable(finding.fix))
    click.get_current_context().exit(int(has_fault))
