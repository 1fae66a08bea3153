"""Word lists, several processes, a cluster, and packs."""

import gzip
import json
import os
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from itertools import pairwise

import psutil
import pytest

from commands import eventually, output
from whichsense.signatures.store import SignatureStore

from .world import add_glossary

WORDS = ["crane", "port", "wine", "bird", "cable", "tide", "grape", "quay"]
# Left alone, Dask finds its own address by aiming a socket at a public one.
DASK = """
import dask.cli, distributed.utils
distributed.utils._get_ip = lambda *_, **__: "127.0.0.1"
dask.cli.run_cli()
"""


def lessons(home):
    with closing(SignatureStore(home)) as store:
        return {lesson.key: lesson for lesson in store.lessons()}


def test_several_processes_learn_what_one_does(home, cli, corpus):
    cli("learn", *WORDS[:3], "--corpus", corpus, "--jobs", 1)
    alone = lessons(home)
    cli("learning", "forget", "--all")
    assert lessons(home) == {}
    output("learn", *WORDS[:3], "--corpus", corpus, "--jobs", 2, home=home)
    assert lessons(home) == alone and len(alone) == 3


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbfCranes\r\n\r\n port \r\n",
        "crane\nport".encode("utf-16"),
        b'# mine\n1;"crane";9\n2;port;3',
        b"crane, port",
        b"Week 3\n\nNote,Word\nbird,crane\nwine,port",
    ],
)
def test_a_list_is_read_as_people_save_it_and_learned_once(home, cli, corpus, tmp_path, content):
    (tmp_path / "list").write_bytes(content)
    command = ["learn", "--list", tmp_path / "list", "--corpus", corpus, "--jobs", 1]
    assert cli(*command) and not cli(*command)
    assert list(lessons(home)) == ["crane", "port"]


def test_an_unknown_word_is_named_and_not_sent_and_the_rest_are_learned(home, allowed, web, cli):
    assert "'qwzx'" in cli("learn", "qwzx", "crane", "--jobs", 1, status=1)
    assert list(lessons(home)) == ["crane"] and "qwzx" not in str(web.seen)


@pytest.fixture
def cluster(connections, tmp_path):
    """A real scheduler and two workers, on loopback."""
    file = tmp_path / "scheduler.json"
    environment = os.environ | {
        "WHICHSENSE_HOME": str(tmp_path / "worker-home"),
        "DASK_TEMPORARY_DIRECTORY": str(tmp_path),
    }
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-c", DASK, *arguments, "--host", "127.0.0.1", "--no-dashboard"]
            command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", file]
            process = stack.enter_context(
                subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        address = json.loads(
            eventually(lambda: file.exists() and file.read_text().strip().endswith("}") and file.read_text())
        )["address"]
        yield address, lambda: start("worker", "--no-nanny", "--nthreads", "1")


def test_a_cluster_loses_a_worker_but_no_word_and_keeps_one_rate(
    home, allowed, web, cli, corpus, cluster, connections
):
    address, start_worker = cluster
    cli("learning", "set", "--rate", 3_000)
    doomed = psutil.Process(start_worker().pid)
    status = ["nothing happened"]

    def sabotage():
        # Frozen, it is sure to hold an unfinished word when it is killed.
        eventually(lambda: lessons(home))
        doomed.suspend()
        eventually(lambda: any(search == WORDS[len(lessons(home)) + 1] for search in web.searches))
        start_worker()
        status[0] = len(lessons(home))
        doomed.kill()

    saboteur = threading.Thread(target=sabotage)
    saboteur.start()
    output("learn", *WORDS, "--scheduler", address, home=home)
    saboteur.join()
    assert 0 < status[0] < len(WORDS) and sorted(lessons(home)) == sorted(WORDS)
    assert min(later.at - earlier.at for earlier, later in pairwise(web.seen)) >= 60 / 3_000

    add_glossary(home, "secrets", [("crane", "Initech's chief")])
    assert "Initech" not in output("learn", "crane", "--corpus", corpus, "--scheduler", address, home=home)
    assert lessons(home)["crane"].account.source == "corpus"
    assert {each.partition(":")[0] for each in connections()} == {"127.0.0.1"}


def test_a_pack_carries_lessons_to_another_reader(home, cli, corpus, tmp_path):
    cli("learn", "crane", "port", "--corpus", corpus, "--jobs", 1)
    original = lessons(home)
    cli("packs", "export", tmp_path / "class.pack")
    assert "--replace" in cli("packs", "export", tmp_path / "class.pack", status=1)
    cli("learning", "forget", "crane")
    assert "Added 1 of 2" in cli("packs", "import", tmp_path / "class.pack")
    assert lessons(home) == original


def test_a_pack_leaves_out_the_readers_own_dictionaries_until_that_very_one_is_shared(
    home, cli, corpus, tmp_path
):
    def exported():
        cli("packs", "export", tmp_path / "team.pack", "--replace")
        return gzip.decompress((tmp_path / "team.pack").read_bytes()).decode()

    add_glossary(home, "secrets", [("crane", "Initech's chief"), ("xylo", "Layoffs")])
    cli("learn", "crane", "xylo", "port", "--corpus", corpus, "--jobs", 1)
    assert '"port"' in exported() and not any(word in exported() for word in ("initech", "xylo", "secrets"))
    cli("learning", "share", "secrets")
    assert "xylo" in exported()
    add_glossary(home, "secrets", [("xylo", "More layoffs")])
    assert "xylo" not in exported()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda packed, _: packed[:-20], "not a whole pack"),
        (lambda _, text: text, "not a whole pack"),
        (lambda _, text: gzip.compress(text.replace(b'"stems":"', b'"stems":"one more ')), "one weight"),
        (lambda _, text: gzip.compress(text.replace(b'"format":1', b'"format":2')), "newer"),
        (lambda _, text: gzip.compress(text + (b" " * 2**20 + text.splitlines(True)[1]) * 40), "inflates"),
    ],
)
def test_a_spoilt_pack_adds_nothing(home, cli, corpus, tmp_path, spoil, message):
    pack = tmp_path / "class.pack"
    cli("learn", "crane", "--corpus", corpus)
    cli("packs", "export", pack)
    cli("learning", "forget", "--all")
    pack.write_bytes(spoil(pack.read_bytes(), gzip.decompress(pack.read_bytes())))
    assert message in cli("packs", "import", pack, status=1)
    assert lessons(home) == {}
