"""The running helper: what it sends, and the life of its worker."""

import json
import re
import threading
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest

from commands import eventually
from whichsense.dictionaries.library import Library
from whichsense.language.context import WORD
from whichsense.language.text import fold

from .world import add_glossary

PAGE = {
    "before": "Quentin's biopsy: a ",
    "after": " near Zanzibar.",
    "topic": "Oncology",
    "site": "clinic.test",
}


@pytest.fixture
def stalled(web):
    """Set once the worker is in the middle of a word, where the server keeps it until `stalled.go` is set."""
    reached = threading.Event()
    reached.go = threading.Event()

    def stall(request):
        if "srsearch" in request.args:
            reached.set()
            reached.go.wait(120)

    web.meddle = stall
    yield reached
    reached.go.set()


def look_up(helper, word, **more):
    return helper.ask("POST", "/v1/lookup", json={"word": word, **more}).json()["senses"]


def overview(helper):
    return helper.ask("GET", "/v1/learning").json()


def waiting(helper):
    return [job["word"] for job in overview(helper)["queue"]]


def workers(helper):
    return [each for each in psutil.Process(helper.process.pid).children() if not has_ended(each)]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def ask_wiktionary(helper, word, **more):
    return helper.ask("POST", "/v1/learning/wiktionary", json={"word": word, **more}).json()


def test_only_headwords_and_their_definitions_leave_and_only_after_consent(
    connections, web, home, helper, cli
):
    add_glossary(
        home,
        "secrets",
        [("nightjar", "Merger with Initech"), ("xylo", "Layoffs"), ("crane", "Initech's chief")],
    )
    assert look_up(helper, "cranes", **PAGE)
    assert (
        look_up(helper, "xylo", **PAGE)
        and look_up(helper, "port", private=True)
        and not look_up(helper, "rizz")
    )
    assert ask_wiktionary(helper, "rizz")["error"]["code"] == "no_consent"
    assert "learning allow" in cli("learn", "crane", status=1)
    assert "learning allow" in cli("define", "crane", "They saw a crane.", "--ranker", "hits", status=1)
    assert (overview(helper)["state"], waiting(helper)) == ("not_allowed", ["crane"])
    assert (workers(helper), connections(), web.seen) == ([], [], [])

    helper.ask("PATCH", "/v1/learning", json={"allowed": True, "rate": 60_000})
    assert ask_wiktionary(helper, "rizz", private=True)["error"]["code"] == "private_window"
    eventually(lambda: overview(helper)["state"] == "idle" and not workers(helper))
    assert overview(helper)["latest"] == ["crane"]
    assert set(connections()) == {urlsplit(web.url).netloc}
    sent = json.dumps([[each.path, each.query, each.headers] for each in web.seen])
    assert not re.search(
        "quentin|biopsy|zanzibar|oncology|clinic|xylo|layoffs|initech|rizz|cranes", sent, re.I
    )
    assert {each.path for each in web.seen} == {
        "/w/api.php",
        "/api/rest_v1/page/definition/crane",
        "/api/rest_v1/page/definition/Crane",
    }
    with closing(Library(home)) as library:
        entries = [each.senses("crane") for each in library.open(["wordnet", "wiktionary-online"])]
    assert set(WORD.findall(" ".join(web.searches))) <= set(WORD.findall(fold(str(entries))))
    assert any(sense["related"] for sense in look_up(helper, "crane"))

    helper.ask("PUT", "/v1/learning/dictionaries/secrets", json={"shared": True})
    look_up(helper, "xylo")
    eventually(lambda: "xylo layoffs" in web.searches)


def test_a_click_fetches_an_unknown_word_from_wiktionary(allowed, web, helper):
    helper.ask("PATCH", "/v1/learning", json={"paused": True})
    assert (ask_wiktionary(helper, "Rizzes"), ask_wiktionary(helper, "qwzx")) == (
        {"found": True},
        {"found": False},
    )
    assert ask_wiktionary(helper, "crane") == {"found": True}
    [sense] = look_up(helper, "rizzes")
    assert (sense["lemma"], sense["definition"], sense["labels"]) == (
        "rizz",
        "Charm or skill in flirting.",
        ["slang"],
    )


def test_a_killed_worker_is_restarted_and_ends_once_the_queue_is_empty(allowed, stalled, helper):
    assert look_up(helper, "crane")
    assert stalled.wait(120)
    [worker] = workers(helper)
    assert worker.nice() > psutil.Process(helper.process.pid).nice() or worker.nice() == 19
    assert look_up(helper, "crane")
    worker.kill()
    stalled.go.set()
    eventually(lambda: overview(helper)["latest"] == ["crane"] and not workers(helper))
    lesson = helper.ask("GET", "/v1/learning/lesson?word=Crane").json()
    assert lesson["account"]["arcs"] and any(
        "feathers" in each["signature"] or "nest" in each["signature"] for each in lesson["senses"]
    )


def test_killing_the_helper_ends_its_worker_and_loses_no_word(allowed, stalled, helper):
    look_up(helper, "crane")
    assert stalled.wait(120)
    [worker] = workers(helper)
    look_up(helper, "port")
    helper.kill()
    eventually(lambda: has_ended(worker))
    stalled.go.set()
    helper.start()
    eventually(lambda: sorted(overview(helper)["latest"]) == ["crane", "port"])


def test_being_offline_is_waited_out(helper, cli, corpus):
    """The default source, in tests, is a port of ours that never answers."""
    look_up(helper, "crane")
    cli("learning", "allow")
    assert "cannot be reached" in eventually(lambda: overview(helper)["hold"])["problem"]
    assert waiting(helper) == ["crane"]
    cli("learning", "source", "corpus", corpus)
    eventually(lambda: overview(helper)["latest"] == ["crane"])


def test_the_queue_can_be_cleared_and_bad_requests_change_nothing(helper):
    look_up(helper, "crane")
    for body in ({"allowed": 1}, {"shared": {}}, {"allowed": True, "source": "bing"}, ["allowed"]):
        assert helper.ask("PATCH", "/v1/learning", json=body).status_code == 400
    assert helper.ask("GET", "/v1/learning/lesson?word=crane").status_code == 404
    after = helper.ask("DELETE", "/v1/learning/queue").json()
    assert (after["state"], after["queue"]) == ("not_allowed", [])
