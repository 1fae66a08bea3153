"""Saving and correcting through the real helper."""

import pytest
from click.testing import CliRunner

from whichsense import Whichsense
from whichsense.cli import main
from whichsense.messages import parse_request
from whichsense.ranking import evidence

from .samples import RIVER, call, senses

ON_SITE = RIVER | {"site": "reading.test"}


def definitions(helper, request):
    return [sense["definition"] for sense in senses(helper, request)]


def pick(helper, meaning):
    return call(helper, "POST", "corrections", {"request": ON_SITE, "meaning": meaning}).json()["id"]


def test_a_saved_word_outlives_its_dictionary_and_the_helper(helper, tmp_path):
    (tmp_path / "terms.csv").write_text("term,definition\nfrobnicate,to adjust without a plan\n")
    CliRunner().invoke(main, ["dictionaries", "add", str(tmp_path / "terms.csv"), "--name", "terms"])
    request = {"before": "Stop. Do not ", "word": "frobnicate", "after": " it. Ever."}
    choice = {"request": request, "meaning": senses(helper, request)[0], "url": "https://reading.test/a"}
    assert call(helper, "POST", "saved", choice).json() == {"id": 1, "is_new": True}
    helper.process.kill()
    helper.stop()
    CliRunner().invoke(main, ["dictionaries", "remove", "terms"])
    helper.start()

    assert senses(helper, request) == []
    [word] = call(helper, "GET", "saved", q="plan").json()["words"]
    assert (word["definition"], word["url"]) == ("to adjust without a plan", "https://reading.test/a")
    assert word["before"] + word["word"] + word["after"] == "Do not frobnicate it."
    assert "to adjust without a plan" in call(helper, "GET", "saved.csv").text
    assert call(helper, "DELETE", "saved/1").ok
    assert call(helper, "GET", "saved").json() == {"total": 0, "words": []}


def test_a_pick_leads_for_that_word_on_that_site_until_undone(helper):
    original = senses(helper, ON_SITE)
    unchanged = [RIVER, RIVER | {"site": "other.test"}, ON_SITE | {"word": "shores"}]
    expected = [senses(helper, request) for request in unchanged]

    first = pick(helper, original[-1])
    for request in [ON_SITE, ON_SITE | {"site": "WWW.reading.test"}]:
        best, *rest = senses(helper, request)
        assert (best["definition"], best["correction"]) == (original[-1]["definition"], first)
        assert not any(sense["correction"] for sense in rest)
    assert [senses(helper, request) for request in unchanged] == expected

    second = pick(helper, original[1])
    assert definitions(helper, ON_SITE)[0] == original[1]["definition"]
    call(helper, "DELETE", f"corrections/{second}")
    assert definitions(helper, ON_SITE)[0] == original[-1]["definition"]

    assert "on reading.test" in CliRunner().invoke(main, ["saved", "picks"]).output
    CliRunner().invoke(main, ["saved", "picks", "--undo", str(first)])
    assert senses(helper, ON_SITE) == original


def test_damaged_corrections_are_reported_but_stop_no_lookup(helper):
    original = senses(helper, ON_SITE)
    file = helper.home / "corrections.sqlite"
    file.write_text("damaged " * 100)
    assert senses(helper, ON_SITE) == original
    refusal = call(helper, "POST", "corrections", {"request": ON_SITE, "meaning": original[1]}).json()
    assert str(file) in refusal["error"]["message"]
    assert file.read_text() == "damaged " * 100


def test_without_a_correction_the_evidence_says_nothing(home):
    with Whichsense() as engine:
        assert "correction" in engine.ranker.kinds
        scores = evidence.scores("correction", engine.prepare(parse_request(ON_SITE)))
    assert len(scores) > 1
    assert not scores.any()


@pytest.mark.parametrize(
    ("path", "change", "code"),
    [
        ("saved", {"private": True}, "private_window"),
        ("corrections", {"private": True}, "private_window"),
        ("corrections", {"site": ""}, "no_site"),
        ("corrections", {"word": "goose"}, "not_found"),
        ("saved", {"word": ""}, "bad_request"),
    ],
)
def test_a_refused_choice_writes_nothing(shared_helper, path, change, code):
    choice = {"request": ON_SITE | change, "meaning": senses(shared_helper, ON_SITE)[0]}
    before = call(shared_helper, "GET", path).json()
    assert call(shared_helper, "POST", path, choice).json()["error"]["code"] == code
    assert call(shared_helper, "GET", path).json() == before


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("DELETE", f"saved/{10**30}", 404),
        ("DELETE", f"corrections/{10**30}", 404),
        ("GET", f"saved/older-than/{10**30}", 404),
        ("GET", "saved.doc", 404),
        ("GET", "saved?q=" + "a" * 501, 400),
        ("PUT", "saved", 400),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_requests_get_a_reason(shared_helper, method, path, status):
    response = call(shared_helper, method, path)
    assert response.status_code == status
    assert response.json()["error"]["message"]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("The doc-\ntor saw a red car-\n[pet] in Lon-\ndon.", "The doctor saw a red [carpet] in London."),
        ("Two [car]-\npets for our well-\nbeing.", "Two [carpets] for our well-being."),
        ("A [car]-\nshaped cake.", "A [car]-shaped cake."),
        ("Doc-\ntors [car] doc-\ntors.", "Doctors [car] doctors."),
    ],
)
def test_words_that_a_line_end_broke_are_saved_whole(shared_helper, text, kept):
    request = dict(zip(("before", "word", "after"), text.replace("]", "[").split("["), strict=True))
    choice = {"request": request, "meaning": senses(shared_helper, request)[0]}
    number = call(shared_helper, "POST", "saved", choice).json()["id"]
    saved = call(shared_helper, "GET", "saved").json()["words"][0]
    call(shared_helper, "DELETE", f"saved/{number}")
    assert "{before}[{word}]{after}".format(**saved) == kept
