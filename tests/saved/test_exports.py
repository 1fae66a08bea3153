"""CSV, Anki decks, and the command that writes them."""

import csv
import io
import json
import sqlite3
import tempfile
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from whichsense.cli import main
from whichsense.saved.anki import to_anki
from whichsense.saved.spreadsheet import to_csv
from whichsense.saved.words import SavedWords

from .samples import saved_word


def table(content, **dialect):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), **dialect))


def notes(deck):
    with zipfile.ZipFile(io.BytesIO(deck)) as archive, closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(archive.read("collection.anki2"))
        rows = database.execute("SELECT guid, flds FROM notes JOIN cards ON cards.nid = notes.id").fetchall()
    assert len(rows) == len(dict(rows))
    return {guid: fields.split("\x1f") for guid, fields in rows}


def test_csv_holds_the_meaning_sentence_and_page():
    content = to_csv([saved_word("café", 'a "small" restaurant, or bar')])
    row = dict(zip(*table(content), strict=True))
    assert content.startswith(b"\xef\xbb\xbf")
    assert (row["Word"], row["Definition"]) == ("café", 'a "small" restaurant, or bar')
    assert row["Sentence"] == "They fished from the banks of the river."
    assert (row["Page"], row["Address"], row["Dictionaries"]) == ("Notes", "https://reading.test/", "WordNet")


@given(st.text('=+-@＝;,"\t\r\n\x00 a1', max_size=12), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whichever_separator_is_assumed(text, separator):
    content = to_csv([saved_word(text, text, title=text, before=text)])
    assert [len(row) for row in table(content)] == [13, 13]
    for row in table(content, delimiter=separator):
        assert not any(cell.startswith(tuple("=+-@＝\t\r")) for cell in row)


def test_exporting_again_updates_a_card_and_adds_only_new_meanings():
    [(guid, _)] = notes(to_anki([saved_word()])).items()
    again = notes(
        to_anki([saved_word("bank", "a firm"), saved_word(before="Snow lay on the "), saved_word()])
    )
    assert len(again) == 2
    assert "Snow lay on the <b>banks</b>" in again[guid][2]
    assert "They fished" in again[guid][2]


def test_a_card_keeps_its_identity_between_versions():
    assert list(notes(to_anki([saved_word()]))) == ["fT+dzL:b)y"]


def test_text_stays_text_on_a_card_and_no_copy_is_left(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    markup = '<img src=x>\x1f[sound:a.mp3]"'
    word = saved_word(markup, markup, title=markup, before=markup, url='https://reading.test/"><img>')
    [fields] = notes(to_anki([word])).values()
    assert len(fields) == 8
    assert not any("<img" in field or "[sound" in field for field in fields)
    assert not list(tmp_path.iterdir())


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """Runs `whichsense saved` on two words."""
    monkeypatch.setenv("WHICHSENSE_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    SavedWords(tmp_path).add(saved_word())
    SavedWords(tmp_path).add(saved_word("yield", "a \x1b[31mreturn"))
    return lambda *arguments: CliRunner().invoke(main, ["saved", *arguments], color=True)


def test_command_lists_searches_and_deletes(saved):
    listed = saved().output
    assert listed.index("return") < listed.index("sloping land")
    assert "\x1b[31m" not in listed
    assert [word["id"] for word in json.loads(saved("list", "sloping", "--json").output)["words"]] == [1]
    assert saved("delete", "1").exit_code == 0
    assert "sloping" not in saved().output
    assert "no saved word 1" in saved("delete", "1").output


def test_command_exports_by_the_files_ending_and_spares_an_existing_file(saved, tmp_path):
    assert "2 saved words" in saved("export", "deck.apkg").output
    assert len(notes((tmp_path / "deck.apkg").read_bytes())) == 2
    (tmp_path / "words.CSV").write_text("mine")
    assert "--replace" in saved("export", "words.CSV").output
    assert (tmp_path / "words.CSV").read_text() == "mine"
    saved("export", "words.CSV", "yield", "--replace")
    assert [row[0] for row in table((tmp_path / "words.CSV").read_bytes())] == ["Word", "yield"]
    assert ".apkg" in saved("export", "words.doc").output
    assert not (tmp_path / "words.doc").exists()
