"""Backing up, restoring and erasing."""

import sqlite3
import stat
import zipfile
from contextlib import closing

import pytest

from commands import complaint, output, run
from dictionaries import builders
from whichsense.dictionaries.library import Library
from whichsense.service.stores import STORES

SECRET = "xylophonequartz"
ROUTES = ["/v1/saved", "/v1/corrections", "/v1/learning", "/v1/dictionaries"]


@pytest.fixture
def used(helper, tmp_path):
    """A running helper with something in every store."""
    with closing(Library(helper.home)) as library:
        library.add(builders.write(tmp_path / "own.csv", f"word,definition\nbank,A slope of {SECRET}\n"))
        library.prefer("own", sites=["example.org"])
    helper.ask("PATCH", "/v1/learning", json={"paused": True}).raise_for_status()
    request = {"before": f"The {SECRET} ", "word": "bank", "site": f"{SECRET}.example"}
    choice = {
        "request": request,
        "meaning": helper.ask("POST", "/v1/lookup", json=request).json()["senses"][-1],
    }
    for route in ROUTES[:2]:
        helper.ask("POST", route, json=choice).raise_for_status()
    return helper


def state(helper):
    return [helper.ask("GET", route).json() for route in ROUTES]


def traces(home):
    return [path for path in home.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()]


def test_a_backup_of_a_running_helper_restores_over_damage_and_erasing_leaves_no_trace(used, tmp_path):
    home, file, before = used.home, tmp_path / "my backup.zip", state(used)
    output("data", "backup", file, home=home)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "--replace" in complaint(run("data", "backup", file, home=home))
    assert {path.name for path in home.glob("*.sqlite")} == STORES.keys()
    for name, store in STORES.items():
        with closing(sqlite3.connect(home / name)) as database:
            assert database.execute("PRAGMA user_version").fetchone() == (store.format,)

    used.ask("DELETE", "/v1/dictionaries/own")
    (home / "saved-words.sqlite").write_text(f"What is left of {SECRET}")
    incomplete = run("data", "backup", file, "--replace", home=home)
    assert (incomplete.returncode, "saved-words.sqlite is damaged" in incomplete.stderr) == (1, True)
    assert (tmp_path / "my backup-incomplete.zip").exists()
    assert "whichsense serve" in output("data", "restore", file, home=home)
    used.stop()
    used.start()
    assert state(used) == before
    [aside] = home.glob("before-restore-*/saved-words.sqlite")
    assert aside.read_text() == f"What is left of {SECRET}"

    (home / "notes.sqlite").write_text("Someone else's")
    assert run("data", "erase", home=home, stdin="n\n").returncode == 1
    assert traces(home)
    output("data", "erase", home=home, stdin="y\n")
    assert not traces(home)
    kept = {path.name for path in home.iterdir() if path.suffix != ".lock"}
    assert kept == {"token", "address.json", "extension", "logs", "notes.sqlite"}


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        (None, "not a backup"),
        ({"words.csv": ""}, "not a backup"),
        ({"whichsense-backup.json": '{"format": 2}'}, "newer Whichsense"),
        ({"whichsense-backup.json": '{"format": 1}', "saved-words.sqlite": "x" * 200}, "a.zip/saved-words"),
    ],
)
def test_a_bad_backup_changes_nothing(shared_helper, tmp_path, members, cause):
    file = (
        builders.zipped(tmp_path / "a.zip", members) if members else builders.write(tmp_path / "a.zip", "x")
    )
    message = complaint(run("data", "restore", file, home=shared_helper.home))
    assert cause in message
    assert "Nothing was changed" in message
    assert shared_helper.ask("GET", "/v1/status").ok


def test_a_backup_holds_no_token_and_restores_only_our_files(home, tmp_path):
    output("pair", home=home)
    output("data", "backup", tmp_path / "a.zip", home=home)
    token = (home / "token").read_text()
    with zipfile.ZipFile(tmp_path / "a.zip", "a") as archive:
        assert {name for name in archive.namelist() if not name.endswith(".sqlite")} == {
            "whichsense-backup.json"
        }
        assert "dictionaries.sqlite" in archive.namelist()
        archive.writestr("token", "0" * 64)
    output("data", "restore", tmp_path / "a.zip", home=home)
    assert (home / "token").read_text() == token


def test_erasing_spares_a_folder_that_is_not_ours(tmp_path):
    (tmp_path / "dictionaries").mkdir()
    assert "nothing to erase" in output("data", "erase", "--yes", home=tmp_path)
