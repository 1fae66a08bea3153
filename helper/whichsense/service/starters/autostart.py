"""Linux without a user systemd: an entry that the desktop runs at log-in."""

import re
from pathlib import Path

from whichsense.service.starters.starter import DESCRIPTION, Command, FileStarter, config_folder


class Autostart(FileStarter):
    name = "an autostart entry"

    @property
    def file(self) -> Path:
        return config_folder() / "autostart/whichsense.desktop"

    def content(self, command: Command) -> str:
        # Desktops look for the program before they undo the doubling of % in its path.
        words = " ".join(map(_quoted, ["/bin/sh", "-c", 'exec "$@"', "whichsense", *command]))
        return f"""\
[Desktop Entry]
Type=Application
Name=Whichsense
Comment={DESCRIPTION}
Exec={words}
Terminal=false
"""


def _quoted(word: str) -> str:
    """Escaped twice: as an argument, then as a value of the file."""
    argument = re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%")
    return '"' + argument.replace("\\", "\\\\") + '"'
