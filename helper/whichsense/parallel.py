"""Working through a stream on several cores."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue

THREADS = min(os.process_cpu_count() or 1, 4)
_AHEAD = 2 * THREADS


def in_order[Item, Result](work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Each result as soon as its turn comes, even while the next item is still awaited, as from a pipe."""
    pending: SimpleQueue[Future[Result] | None] = SimpleQueue()
    room = threading.Semaphore(_AHEAD)

    def feed() -> None:
        try:
            for item in items:
                room.acquire()
                pending.put(pool.submit(work, item))
        except BaseException as error:
            failed: Future[Result] = Future()
            failed.set_exception(error)
            pending.put(failed)
        pending.put(None)

    try:
        with ThreadPoolExecutor(THREADS) as pool:
            threading.Thread(target=feed, daemon=True).start()
            while future := pending.get():
                yield future.result()
                room.release()
    finally:
        # The closed pool refuses the feeder's next item, which ends it.
        room.release()
