"""The process that serves the queue. It ends when nothing is due, and when the helper does."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path

from whichsense.service import logs


def main(home: Path) -> None:
    _step_aside()
    logs.keep(home, "worker")
    threading.Thread(target=_end_with_helper, daemon=True).start()
    # Loading these is the first heavy work, so it comes after stepping aside.
    from whichsense.jobs.shift import serve_queue

    serve_queue(home)


def _step_aside() -> None:
    if sys.platform != "win32":
        os.nice(19)
    if sys.platform == "linux":
        # Even at the lowest niceness a lookup would wait for the end of a time slice.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _end_with_helper() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
