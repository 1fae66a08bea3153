"""Windows: a value under the user's Run key. A scheduled task would need administrator rights."""

import subprocess
from pathlib import PureWindowsPath

from whichsense.errors import WhichsenseError
from whichsense.service.starters.starter import Command, Starter, run, succeeds

_VALUE = (r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run", "/v", "Whichsense")
_LONGEST_COMMAND = 260


class RunKey(Starter):
    name = "the Run key"

    def is_installed(self) -> bool:
        return succeeds("reg", "query", *_VALUE)

    def install(self, command: Command) -> None:
        python, *arguments = command
        # pythonw opens no console window.
        line = subprocess.list2cmdline([PureWindowsPath(python).with_name("pythonw.exe"), *arguments])
        if len(line) > _LONGEST_COMMAND:
            raise WhichsenseError(
                "service_failed",
                f"At log-in, Windows starts commands of up to {_LONGEST_COMMAND} characters. This one "
                f"has {len(line)}: {line}. Install Whichsense in a folder with a shorter path.",
            )
        run("reg", "add", *_VALUE, "/t", "REG_SZ", "/d", line, "/f")

    def uninstall(self) -> None:
        run("reg", "delete", *_VALUE, "/f")
