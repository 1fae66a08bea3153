"""A full disk, damaged files, and files from a newer version."""

import random
import sqlite3
import sys
from contextlib import closing

import pytest

from commands import complaint, output, run
from whichsense.service.stores import STORES, with_journals

from .actions import (
    WORDS,
    choice,
    ended,
    large_glossary,
    look_up,
    save,
    saved_pages,
    start_import,
    word_counts,
)

WITHOUT_LIST = [name for name in STORES if name != "dictionaries.sqlite"]


def without_room(size):
    """Runs a command whose files cannot grow past a size: a full disk, with no rights needed to make it."""
    limit = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    return [sys.executable, "-c", f"import os, resource, sys; {limit}; os.execv(sys.argv[1], sys.argv[1:])"]


def use_every_store(helper):
    body = choice(helper)
    return [
        save(helper, body, "first"),
        helper.ask("POST", "/v1/corrections", json=body),
        helper.ask("PATCH", "/v1/learning", json={"paused": True}),
    ]


def contents(home, names):
    return {name: (home / name).read_bytes() for name in names}


def scramble(path, start):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(random.Random(0).randbytes(path.stat().st_size - start))


def make_newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


def test_on_a_full_disk_the_helper_starts_and_looks_up_and_says_what_it_cannot_keep(helper, tmp_path):
    assert all(use_every_store(helper))
    expected = look_up(helper, "crane", private=True)
    helper.stop()
    helper.start(without_room(0))
    assert look_up(helper, "crane") == expected
    for refused in use_every_store(helper):
        assert (refused.status_code, "disk" in refused.json()["error"]["message"]) == (500, True)
    for rows in (3, 50_000):
        refused = start_import(helper, large_glossary(tmp_path, rows), "terms")
        assert (refused.status_code, refused.json()["error"]["code"]) == (507, "disk_full")
    helper.stop()
    helper.start()
    assert "first" in saved_pages(helper)
    assert all(use_every_store(helper))


def test_a_disk_that_fills_during_an_import_or_a_backup_loses_nothing(home, tmp_path):
    command = [*without_room(200_000), sys.executable, "-m", "whichsense"]
    add = ["dictionaries", "add", large_glossary(tmp_path, 20_000)]
    before = output("dictionaries", "list", home=home)
    assert "Nothing was changed" in complaint(run(*add, home=home, command=command))
    assert (output("dictionaries", "list", home=home), list(home.glob("*/work/*"))) == (before, [])
    output(*add, home=home)
    (tmp_path / "backup.zip").write_text("The earlier backup")
    backing_up = run("data", "backup", tmp_path / "backup.zip", "--replace", home=home, command=command)
    assert "is full" in complaint(backing_up)
    assert (tmp_path / "backup.zip").read_text() == "The earlier backup"


@pytest.mark.parametrize("start", [0, 8192], ids=["header", "pages"])
def test_a_corrupt_cache_is_rebuilt(helper, start):
    expected = [look_up(helper, word) for word in WORDS[:4]]
    helper.stop()
    [cache] = (helper.home / "cache").glob("senses*.sqlite")
    scramble(cache, start)
    helper.start()
    assert [look_up(helper, word) for word in WORDS[:4]] == expected
    helper.stop()
    with closing(sqlite3.connect(cache)) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert database.execute("SELECT count(*) FROM unnamed").fetchone() > (0,)


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda path: scramble(path, 0), "storage_failed"),
        (lambda path: scramble(path, 4096), "storage_failed"),
        (make_newer, "newer_data"),
    ],
    ids=["header", "pages", "newer"],
)
def test_unusable_stores_are_never_overwritten_and_lookups_go_on(helper, spoil, code):
    assert all(use_every_store(helper))
    helper.stop()
    for name in WITHOUT_LIST:
        assert with_journals(helper.home / name) == [helper.home / name]
        spoil(helper.home / name)
    spoilt = contents(helper.home, WITHOUT_LIST)
    helper.start()
    assert look_up(helper, site="reading.example")["senses"]
    assert [each.json()["error"]["code"] for each in use_every_store(helper)] == [code] * 3
    found = run("doctor", home=helper.home).stdout
    assert [name for name in WITHOUT_LIST if name not in found] == []
    helper.stop()
    assert contents(helper.home, WITHOUT_LIST) == spoilt


@pytest.mark.parametrize(
    ("spoil", "advice"), [(lambda path: scramble(path, 0), "from a backup"), (make_newer, "Upgrade")]
)
def test_an_unusable_list_of_dictionaries_stops_the_helper_and_is_kept(home, spoil, advice):
    spoil(home / "dictionaries.sqlite")
    files = ["dictionaries.sqlite", *home.glob("dictionaries/*.sqlite")]
    before = contents(home, files)
    assert advice in complaint(run("serve", "--no-browser", "--port", 0, home=home))
    assert advice in output("service", "logs", home=home)
    assert contents(home, files) == before


def test_a_damaged_dictionary_is_left_out_and_can_be_added_again(helper, tmp_path):
    glossary = large_glossary(tmp_path, 3)
    ended(helper, start_import(helper, glossary, "terms"))
    helper.stop()
    scramble(next(helper.home.glob("dictionaries/terms-*.sqlite")), 0)
    helper.start()
    assert look_up(helper)["senses"]
    assert "Rebuild it" in helper.ask("GET", "/v1/dictionaries").json()["installed"][1]["problem"]
    ended(helper, start_import(helper, glossary, "terms"))
    assert (word_counts(helper)["terms"], len(look_up(helper, "term1")["senses"])) == (3, 1)
