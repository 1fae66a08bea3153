"""Adding and arranging dictionaries, as the options page and the command line do it."""

import json

import pytest

from commands import complaint, output, run
from faults.actions import ended

from . import builders


def upload(helper, *paths, **fields):
    files = [("files", (path.name, path.read_bytes())) for path in paths]
    started = helper.ask("POST", "/v1/imports", files=files, data=fields)
    assert started.status_code == 202, started.text
    return ended(helper, started)


def sources(helper, word):
    reply = helper.ask("POST", "/v1/lookup", json={"word": word}).json()
    return {source["dictionary"] for sense in reply["senses"] for source in sense["sources"]}


def test_every_change_on_the_options_page_applies_at_once(helper, tmp_path):
    builders.stardict(tmp_path)
    job = upload(helper, *tmp_path.iterdir())
    assert (job["state"], job["name"], job["words"], job["senses"]) == ("done", "words", 3, 4)
    assert job["preview"][0] == {"lemma": "bank", "pos": "noun", "definition": "Sloping land beside water"}
    assert sources(helper, "bank") == {"wordnet", "words"}
    assert upload(helper, *tmp_path.iterdir())["error"]["code"] == "name_taken"
    assert len(helper.ask("GET", "/v1/imports").json()["imports"]) == 2

    helper.ask("PUT", "/v1/dictionary-order", json={"names": ["words"]})
    sites = {"preferred_sites": ["https://www.Example.org/a", "*.bücher.example"]}
    first, _ = helper.ask("PATCH", "/v1/dictionaries/words", json=sites).json()["installed"]
    assert (first["name"], first["preferred_sites"]) == ("words", ["example.org", "xn--bcher-kva.example"])

    helper.ask("PATCH", "/v1/dictionaries/wordnet", json={"enabled": False})
    assert sources(helper, "bank") == {"words"}
    helper.ask("DELETE", "/v1/dictionaries/words")
    assert sources(helper, "bank") == set()
    assert [path.name[:7] for path in (helper.home / "dictionaries").rglob("*.*") if path.stat().st_size] == [
        "wordnet"
    ]


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("DELETE", "/v1/dictionaries/wordnet", None, 400, "built_in"),
        ("DELETE", "/v1/dictionaries/absent", None, 404, "not_found"),
        ("PATCH", "/v1/dictionaries/wordnet", {"enable": False}, 400, "bad_request"),
        (
            "PATCH",
            "/v1/dictionaries/wordnet",
            {"enabled": False, "preferred_sites": ["a b"]},
            400,
            "bad_site",
        ),
        ("PUT", "/v1/dictionary-order", {"names": ["absent"]}, 404, "not_found"),
        ("POST", "/v1/imports", {"catalogue": __file__}, 404, "not_found"),
        ("GET", "/v1/imports/absent", None, 404, "not_found"),
    ],
)
def test_a_refused_change_changes_nothing(shared_helper, method, path, body, status, code):
    before = shared_helper.ask("GET", "/v1/dictionaries").json()
    response = shared_helper.ask(method, path, json=body)
    assert (response.status_code, response.json()["error"]["code"]) == (status, code)
    assert shared_helper.ask("GET", "/v1/dictionaries").json() == before


def test_one_click_adds_a_dictionary_of_the_catalogue(helper, tmp_path, monkeypatch):
    builders.dictd(tmp_path, name="jargon")
    monkeypatch.setenv("WHICHSENSE_DICTD_PATH", str(tmp_path))
    helper.stop()
    helper.start()
    started = helper.ask("POST", "/v1/imports", json={"catalogue": "jargon"})
    assert ended(helper, started)["state"] == "done"
    assert "jargon" in sources(helper, "kedge anchor")


def test_a_running_helper_follows_the_command_line(helper, tmp_path):
    def command(*arguments):
        return output("dictionaries", *arguments, home=helper.home)

    assert "Added Ward-terms: 3 words" in command("add", builders.glossary(tmp_path), "--name", "Ward terms")
    assert "Ward-terms" in sources(helper, "café")
    command("prefer", "Ward-terms", "--site", "example.org")
    command("disable", "Ward-terms")
    assert "Ward-terms" not in sources(helper, "café")
    _, added = json.loads(command("list", "--json"))["installed"]
    assert (added["enabled"], added["preferred_sites"]) == (False, ["example.org"])
    assert "Installed: wordnet, Ward-terms" in complaint(run("dictionaries", "remove", "x", home=helper.home))
