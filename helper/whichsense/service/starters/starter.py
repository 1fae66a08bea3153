"""What the ways of starting at log-in have in common."""

import os
import subprocess
import sys
from abc import ABC, abstractmethod
from pathlib import Path

from whichsense.errors import WhichsenseError

DESCRIPTION = "Whichsense, the hover dictionary's helper"
Command = list[str]


class Starter(ABC):
    name: str

    def is_available(self) -> bool:
        return True

    @abstractmethod
    def is_installed(self) -> bool: ...

    @abstractmethod
    def install(self, command: Command) -> None: ...

    @abstractmethod
    def uninstall(self) -> None: ...

    def start(self, command: Command) -> None:
        """Where the system only acts at log-in, the helper is started as a process that outlives us."""
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        nothing = subprocess.DEVNULL
        subprocess.Popen(
            command,
            stdin=nothing,
            stdout=nothing,
            stderr=nothing,
            cwd=Path.home(),
            start_new_session=True,
            creationflags=flags,
        )

    def stop(self) -> None:  # noqa: B027  (most systems need not be told)
        """Keep the system from starting the helper again before the next log-in."""


class FileStarter(Starter):
    """For the systems that read a file."""

    @property
    @abstractmethod
    def file(self) -> Path: ...

    @abstractmethod
    def content(self, command: Command) -> str: ...

    def is_installed(self) -> bool:
        return self.file.is_file()

    def install(self, command: Command) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_text(self.content(command), "utf-8")

    def uninstall(self) -> None:
        self.file.unlink()


def config_folder() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")


def run(*command: str) -> None:
    try:
        result = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise WhichsenseError("service_failed", f"`{' '.join(command)}` failed: {error}") from error
    if result.returncode:
        reason = result.stderr.strip() or f"status {result.returncode}"
        raise WhichsenseError("service_failed", f"`{' '.join(command)}` failed: {reason}")


def succeeds(*command: str) -> bool:
    try:
        run(*command)
    except WhichsenseError:
        return False
    return True
