"""The queue and the settings, in real SQLite."""

import sqlite3
import time
from collections import Counter
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commands import eventually
from whichsense import Whichsense, WhichsenseError
from whichsense.jobs.queue import JobQueue
from whichsense.jobs.settings import Settings
from whichsense.jobs.shift import serve_queue
from whichsense.jobs.supervisor import supervising
from whichsense.signatures.store import SignatureStore

from .world import add_glossary, as_json


@pytest.fixture
def queue(home):
    with closing(JobQueue(home)) as opened:
        yield opened


def learned(home):
    with closing(SignatureStore(home)) as store:
        return store.latest(-1)[::-1]


@given(st.lists(st.sampled_from(["bank", "crane", "port", "'; --"])))
def test_each_word_is_served_once_and_the_most_hovered_first(tmp_path_factory, hovers):
    with closing(JobQueue(tmp_path_factory.mktemp("queue"), hasty=True)) as queue:
        for word in hovers:
            queue.add({word: 1})
        served = []
        while word := queue.claim():
            served.append(word)
            queue.finish(word)
    assert served == [word for word, _ in Counter(hovers).most_common()]


def test_a_claimed_word_stays_and_comes_back_later_each_time(queue, monkeypatch):
    queue.add({"crane": 1})
    now, waits = time.time(), []
    monkeypatch.setattr(time, "time", lambda: now)
    for _ in range(12):
        assert (queue.claim(), queue.claim()) == ("crane", None)
        waits.append(round(queue.next_due() - now))
        now = queue.next_due()
    assert waits[:3] == [2, 8, 32] and waits[-1] == 24 * 3600


def test_a_cleared_word_leaves_no_trace_in_the_files(home, queue):
    queue.add({"haemorrhoid": 1})
    assert queue.clear() == 1
    assert not any(b"haemorrhoid" in path.read_bytes() for path in home.glob("learning.sqlite*"))


def test_a_lookup_does_not_wait_for_a_locked_queue_and_its_word_arrives_later(home, queue):
    with Whichsense(home) as engine, supervising(engine):
        with closing(sqlite3.connect(home / "learning.sqlite")) as rival:
            rival.execute("BEGIN IMMEDIATE")
            assert engine.define("crane").senses
        assert eventually(queue.jobs)[0].word == "crane"


def test_a_learned_word_is_queued_again_only_for_a_new_meaning(home, queue, cli, corpus):
    cli("learn", "crane", "--corpus", corpus)
    add_glossary(home, "games", [("crane", "A poker hand with three sevens")])
    with Whichsense(home) as engine, supervising(engine):
        engine.define("crane")
        assert queue.jobs() == []
        cli("learning", "share", "games")
        engine.define("crane")
        assert [job.word for job in queue.jobs()] == ["crane"]


def test_a_shift_learns_in_order_and_adds_wiktionary_as_a_dictionary(home, allowed, queue):
    queue.add({"port": 1, "crane": 2})
    serve_queue(home)
    assert (learned(home), queue.jobs()) == (["crane", "port"], [])
    with Whichsense(home) as engine:
        sources = [source for meaning in engine.define("crane").senses for source in meaning.sources]
    assert [each.definition for each in sources if each.dictionary != "wordnet"] == [
        "A tall wading bird of marshes."
    ]


@pytest.mark.parametrize(("status", "attempts"), [(500, 1), (429, 0)])
def test_a_failing_source_holds_the_queue_and_nothing_is_learned_until_it_mends(
    home, allowed, web, queue, status, attempts
):
    queue.add({"crane": 2, "port": 1})
    for _ in range(10):
        queue.hold_all("A long run of failures.")
    with closing(sqlite3.connect(home / "learning.sqlite")) as database, database:
        database.execute("UPDATE hold SET until = 0")
    web.meddle = lambda _: as_json({}, status, **{"Retry-After": "0"}) if len(web.seen) > 3 else None
    serve_queue(home)
    assert (learned(home), [job.attempts for job in queue.jobs()]) == ([], [attempts, 0])
    assert "127.0.0.1" in queue.hold().problem
    web.meddle = lambda _: None
    queue.retry_now()
    serve_queue(home)
    assert (learned(home), queue.jobs(), queue.hold()) == (["crane", "port"], [], None)


@pytest.mark.parametrize("command", [["deny"], ["pause"], ["queue", "--clear"]])
def test_a_word_stops_halfway_when_the_reader_says_so(home, allowed, web, queue, cli, command):
    def interrupt(_):
        if len(web.seen) == 3:
            cli("learning", *command)

    queue.add({"crane": 1})
    web.meddle = interrupt
    serve_queue(home)
    assert (len(web.seen), learned(home), queue.count()) == (3, [], int("--clear" not in command))


@pytest.mark.parametrize(
    "changes",
    [
        {"allowed": "yes"},
        {"contact": "me\r\nCookie: 1"},
        {"rate": 0},
        {"source": "searxng"},
        {"source": "searxng", "address": "file:///search"},
        {"address": "http://127.0.0.1:port/"},
        {"source": "corpus", "address": ""},
        {"source": "corpus", "address": "~nobody-here/\0"},
    ],
)
def test_a_bad_setting_is_refused(changes):
    with pytest.raises(WhichsenseError):
        Settings().changed(**changes)
