"""Linux: a unit of the user's own systemd."""

import re
from pathlib import Path

from whichsense.service.instance import STOP_SECONDS
from whichsense.service.starters.starter import (
    DESCRIPTION,
    Command,
    FileStarter,
    config_folder,
    run,
    succeeds,
)

_UNIT = "whichsense.service"
_SYSTEMCTL = ("systemctl", "--user")


class Systemd(FileStarter):
    name = "systemd"

    @property
    def file(self) -> Path:
        return config_folder() / "systemd/user" / _UNIT

    def content(self, command: Command) -> str:
        # systemd refuses a program whose own path holds a quote or a backslash, but not such an argument.
        words = " ".join(map(_quoted, command))
        return f"""\
[Unit]
Description={DESCRIPTION}
StartLimitIntervalSec=120
StartLimitBurst=10

[Service]
ExecStart=/bin/sh -c 'exec "$$@"' whichsense {words}
Restart=on-failure
RestartSec=3
KillMode=mixed
TimeoutStopSec={STOP_SECONDS}
SyslogIdentifier=whichsense

[Install]
WantedBy=default.target
"""

    def is_available(self) -> bool:
        """Containers and `su` shells often have systemctl, but no user manager behind it."""
        return succeeds(*_SYSTEMCTL, "show", "--property=Version")

    def install(self, command: Command) -> None:
        super().install(command)
        run(*_SYSTEMCTL, "daemon-reload")
        run(*_SYSTEMCTL, "enable", _UNIT)

    def uninstall(self) -> None:
        # What `systemctl disable` does, but also from a shell that cannot reach the manager.
        (self.file.parent / "default.target.wants" / _UNIT).unlink(missing_ok=True)
        super().uninstall()
        succeeds(*_SYSTEMCTL, "daemon-reload")

    def start(self, command: Command) -> None:
        # A unit that failed too often is otherwise refused.
        succeeds(*_SYSTEMCTL, "reset-failed", _UNIT)
        run(*_SYSTEMCTL, "start", _UNIT)

    def stop(self) -> None:
        succeeds(*_SYSTEMCTL, "stop", _UNIT)


def _quoted(word: str) -> str:
    return '"' + re.sub(r"[%$]", r"\g<0>\g<0>", re.sub(r'["\\]', r"\\\g<0>", word)) + '"'
