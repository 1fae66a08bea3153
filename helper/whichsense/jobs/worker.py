"""The process that serves the queue. It ends when nothing is due, and when the helper does."""

import os
import sys
import threading
from pathlib import Path

from whichsense.service import logs

# A tenth of a busy core. Any less, and a busy computer could starve it while it holds a lock.
_NICENESS = 10


def main(home: Path) -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    logs.keep(home, "worker")
    threading.Thread(target=_end_with_helper, daemon=True).start()
    # Loading these is the first heavy work, so it comes after the priority is lowered.
    from whichsense.jobs.shift import serve_queue

    serve_queue(home)


def _end_with_helper() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
