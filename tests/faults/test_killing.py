"""kill -9, at random moments."""

import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import psutil
import requests

from commands import COMMAND, eventually, output
from whichsense.jobs.queue import JobQueue
from whichsense.service import doctor
from whichsense.signatures.store import SignatureStore

from .actions import (
    WORDS,
    choice,
    ended,
    import_job,
    large_glossary,
    look_up,
    save,
    saved_pages,
    start_import,
    word_counts,
)
from .scale import scaled

ROWS = 5_000


def faults(home):
    return [finding for _, finding in doctor.examine(home) if finding.verdict == "fault"]


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def child(helper, module):
    with suppress(psutil.NoSuchProcess):
        for process in psutil.Process(helper.process.pid).children():
            if module in process.cmdline():
                return process
    return None


def learn_locally(helper, folder):
    folder.mkdir()
    for word in WORDS:
        texts = [
            f"The {word} is {sense['definition']}." for sense in look_up(helper, word, private=True)["senses"]
        ]
        (folder / f"{word}.txt").write_text("\n".join(texts))
    helper.ask("PATCH", "/v1/learning", json={"source": "corpus", "address": str(folder)}).raise_for_status()


def test_nothing_acknowledged_is_lost(helper, tmp_path):
    chance, numbers = random.Random(0), count()
    glossary, chosen = large_glossary(tmp_path, ROWS), choice(helper)
    learn_locally(helper, tmp_path / "corpus")
    saved, sites, imported, hovered = set(), set(), set(), set()

    def keep():
        title = f"page{next(numbers)}"
        save(helper, chosen, title).raise_for_status()
        saved.add(title)

    def pick():
        request = {"word": "bank", "site": f"site{next(numbers)}.example"}
        helper.ask("POST", "/v1/corrections", json=chosen | {"request": request}).raise_for_status()
        sites.add(request["site"])

    def hover():
        word = WORDS[next(numbers) % len(WORDS)]
        look_up(helper, word)
        hovered.add(word)

    def add():
        job = ended(helper, start_import(helper, glossary, f"terms{next(numbers) % 3}"))
        assert job["state"] == "done"
        imported.add(job["name"])

    def until_killed(action):
        with suppress(requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            while True:
                action()
                time.sleep(0.01)

    for _ in range(scaled(3, 40)):
        with ThreadPoolExecutor(4) as pool:
            before = len(saved), len(sites)
            running = [pool.submit(until_killed, action) for action in (keep, pick, hover, add)]
            try:
                eventually(lambda before=before: len(saved) > before[0] and len(sites) > before[1])
                time.sleep(chance.uniform(0, scaled(1, 4)))
                orphans = psutil.Process(helper.process.pid).children()
            finally:
                helper.kill()
            for each in running:
                each.result()
        eventually(lambda orphans=orphans: all(map(has_ended, orphans)))
        helper.start()
        assert saved <= saved_pages(helper)
        assert sites <= {each["site"] for each in helper.ask("GET", "/v1/corrections").json()["corrections"]}
        installed = word_counts(helper)
        assert imported <= installed.keys()
        assert {words for name, words in installed.items() if name != "wordnet"} <= {ROWS}
    helper.ask("PATCH", "/v1/learning", json={"paused": True})
    queue, signatures = JobQueue(helper.home), SignatureStore(helper.home)
    assert [word for word in hovered if not (queue.has(word) or signatures.has(word))] == []
    assert faults(helper.home) == []


def test_a_killed_worker_is_replaced_and_its_word_learned(helper, tmp_path):
    learn_locally(helper, tmp_path / "corpus")
    look_up(helper, "mole")
    queue = JobQueue(helper.home)
    worker = eventually(lambda: child(helper, "whichsense.jobs.worker"))
    eventually(lambda: all(job.attempts for job in queue.jobs()))
    with suppress(psutil.NoSuchProcess):
        worker.kill()
    eventually(lambda: SignatureStore(helper.home).has("mole"))


def test_lookups_go_on_during_an_import_and_its_death_changes_nothing(helper, tmp_path):
    before = look_up(helper)
    started = start_import(helper, large_glossary(tmp_path, 300_000), "terms")
    eventually(lambda: import_job(helper, started)["senses"])
    assert look_up(helper) == before
    child(helper, "whichsense.dictionaries.background").kill()
    assert ended(helper, started)["error"]["code"] == "import_stopped"
    assert (look_up(helper), list(word_counts(helper))) == (before, ["wordnet"])


def test_a_killed_replacement_keeps_the_old_dictionary_and_the_next_import_clears_up(helper, tmp_path):
    work = helper.home / "dictionaries/work"
    add = ["dictionaries", "add", str(tmp_path / "terms.csv"), "--name", "terms"]
    large_glossary(tmp_path, 3)
    output(*add, home=helper.home)
    large_glossary(tmp_path, 300_000)
    with subprocess.Popen([*COMMAND, *add]) as importing:
        eventually(lambda: any(work.glob("*/compiled")))
        importing.kill()
    assert word_counts(helper)["terms"] == 3
    large_glossary(tmp_path, 4)
    output(*add, home=helper.home)
    assert (word_counts(helper)["terms"], list(work.iterdir())) == (4, [])
