"""One module for each way in which a system starts a program at log-in."""

import sys

from whichsense.service.starters.autostart import Autostart
from whichsense.service.starters.launchd import Launchd
from whichsense.service.starters.run_key import RunKey
from whichsense.service.starters.starter import Starter
from whichsense.service.starters.systemd import Systemd


def for_this_system() -> list[Starter]:
    """The best first. The last is always available."""
    systems: dict[str, list[Starter]] = {"darwin": [Launchd()], "win32": [RunKey()]}
    return systems.get(sys.platform) or [Systemd(), Autostart()]
