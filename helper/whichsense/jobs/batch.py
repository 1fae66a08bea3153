"""Learning many words at once: on this computer's cores, or on a Dask cluster."""

import multiprocessing
import os
import secrets
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    wait,
)
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from whichsense.errors import WhichsenseError
from whichsense.jobs.learner import Learner
from whichsense.jobs.supervisor import ONE_THREAD
from whichsense.paths import data_folder
from whichsense.signatures.lesson import Lesson
from whichsense.signatures.plan import UNLEARNABLE, Plan
from whichsense.signatures.study import gather, study
from whichsense.web.corpus import Corpus

_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Crew:
    executor: Executor
    size: int
    is_elsewhere: bool = False


@contextmanager
def local_crew(size: int) -> Iterator[Crew]:
    if size == 1:
        executor: Executor = ThreadPoolExecutor(1)
    else:
        os.environ.update(ONE_THREAD)
        executor = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield Crew(executor, size)
    except BrokenExecutor as error:
        message = "A learning process was killed. What was learned is kept. Run again, with fewer --jobs."
        raise WhichsenseError("worker_lost", message) from error
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def cluster_crew(scheduler: str) -> Iterator[Crew]:
    """Dask hands a dead worker's words to another."""
    from distributed import Client, KilledWorker

    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        client.wait_for_workers(1, timeout=6 * _CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        message = f"No Dask workers answer at {scheduler}. Start `dask scheduler` and `dask worker` first."
        raise WhichsenseError("no_cluster", message) from error
    with client:
        try:
            threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
            yield Crew(client.get_executor(pure=False), threads, is_elsewhere=True)  # type: ignore[no-untyped-call]
        except (KilledWorker, CancelledError) as error:
            message = (
                f"The cluster at {scheduler} failed. What was learned is kept. See its logs, and run again."
            )
            raise WhichsenseError("worker_lost", message) from error


def learn_all(
    learner: Learner, keys: Sequence[str], crew: Crew
) -> Iterator[tuple[str, Lesson | WhichsenseError]]:
    """As each word is finished. Every request to the web is made from here, under one rate limit."""
    run = secrets.token_hex()

    def learn(key: str) -> tuple[str, Lesson | WhichsenseError]:
        try:
            plan = learner.plan(key, is_sent=crew.is_elsewhere)
        except WhichsenseError as error:
            if error.code not in UNLEARNABLE:
                raise
            return key, error
        if plan is None:
            return key, WhichsenseError("not_found", f"No dictionary that may be used has {key!r}.")
        if learner.source.is_remote:
            job = crew.executor.submit(study, plan, gather(plan, learner.source), learner.source.name)
        else:
            home = None if crew.is_elsewhere else learner.home
            job = crew.executor.submit(_study_in_corpus, plan, learner.settings.address, home, run)
        return key, job.result()

    waiting = iter(keys)
    # One more than the crew, so that the next word is planned while the others are studied.
    pool = ThreadPoolExecutor(crew.size + 1)
    try:
        running = {pool.submit(learn, key) for key in islice(waiting, crew.size + 1)}
        while running:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (each.result() for each in sorted(done, key=lambda each: bool(each.exception())))
            running |= {pool.submit(learn, key) for key in islice(waiting, len(done))}
    finally:
        pool.shutdown(wait=False)


def _study_in_corpus(plan: Plan, folder: str, home: Path | None, run: str) -> Lesson:
    corpus = _corpus(folder, home, run)
    return study(plan, gather(plan, corpus), corpus.name)


@lru_cache(maxsize=1)
def _corpus(folder: str, home: Path | None, _run: str) -> Corpus:
    """Opening checks every file for changes, so it is done once a run. Each machine has its own index."""
    return Corpus(Path(folder), home or data_folder())


def _follow_parent() -> None:
    """Ctrl-C is the parent's to handle, and a pool would outlive a parent that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
