"""Rotating logs that hold nothing of what the reader reads."""

import logging
import os
import sys
import threading
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

MAX_BYTES = 1_000_000
OLDER_FILES = 2
NO_START = "The helper could not start."
_WRITERS = ("helper", "worker")
_log = logging.getLogger(__name__)


class _Discreet(logging.Formatter):
    """Exceptions and other libraries quote their input, so only their kind and place are written."""

    def format(self, record: logging.LogRecord) -> str:
        is_ours = record.name.partition(".")[0] in ("whichsense", "__main__")
        text = record.getMessage() if is_ours else f"from {record.name}, {record.filename}:{record.lineno}"
        if record.exc_info and (error := record.exc_info[1]):
            text += f": {type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"
        return f"{self.formatTime(record)} {record.levelname} {text.rstrip()}"


def keep(home: Path, writer: str) -> None:
    """Send this process's log, and its uncaught exceptions, to a file. Warnings also go to the terminal."""
    if sys.stderr is None:
        # As under pythonw. Libraries do not expect it.
        sys.stdout = sys.stderr = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    handlers: list[logging.Handler] = [terminal]
    # A full disk must stop neither the process nor, with a traceback for each line, its terminal.
    logging.raiseExceptions = False
    with suppress(OSError):
        (home / "logs").mkdir(exist_ok=True)
        file = home / "logs" / f"{writer}.log"
        handlers.append(
            RotatingFileHandler(file, "a", MAX_BYTES, OLDER_FILES, "utf-8", errors="backslashreplace")
        )
    for handler in handlers:
        handler.setFormatter(_Discreet())
    logging.basicConfig(handlers=handlers, force=True)
    logging.getLogger("whichsense").setLevel(logging.INFO)
    logging.captureWarnings(True)
    sys.excepthook = lambda _kind, error, _trace: _log.critical("Stopped by an error", exc_info=error)
    threading.excepthook = lambda failure: _log.error("A thread failed", exc_info=failure.exc_value)


def files(home: Path, writer: str | None = None) -> list[Path]:
    """Each writer's oldest first."""
    endings = [*(f".{age}" for age in range(OLDER_FILES, 0, -1)), ""]
    names = [f"{each}.log{ending}" for each in ([writer] if writer else _WRITERS) for ending in endings]
    return [path for name in names if (path := home / "logs" / name).is_file()]


def tail(home: Path, writer: str, count: int) -> list[str]:
    texts = (path.read_text("utf-8", "replace") for path in files(home, writer))
    return [line for text in texts for line in text.splitlines()][-count:]
