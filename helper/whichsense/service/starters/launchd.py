"""macOS: a launch agent."""

import os
import plistlib
from pathlib import Path

from whichsense.service.instance import STOP_SECONDS
from whichsense.service.starters.starter import Command, FileStarter, run, succeeds

_LABEL = "local.whichsense.helper"


class Launchd(FileStarter):
    name = "launchd"

    @property
    def file(self) -> Path:
        return Path.home() / "Library/LaunchAgents" / f"{_LABEL}.plist"

    def content(self, command: Command) -> str:
        agent = {
            "Label": _LABEL,
            "ProgramArguments": command,
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ExitTimeOut": STOP_SECONDS,
            # Other agents are throttled, and a reader waits for each lookup.
            "ProcessType": "Interactive",
        }
        return plistlib.dumps(agent).decode()

    def start(self, command: Command) -> None:
        # Loading starts it, and fails if it is loaded already.
        if succeeds("launchctl", "print", f"{_domain()}/{_LABEL}"):
            run("launchctl", "kickstart", f"{_domain()}/{_LABEL}")
        else:
            run("launchctl", "bootstrap", _domain(), str(self.file))

    def stop(self) -> None:
        succeeds("launchctl", "bootout", f"{_domain()}/{_LABEL}")


def _domain() -> str:
    return f"gui/{os.getuid()}"
