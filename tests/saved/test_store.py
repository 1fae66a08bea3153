"""What is kept, and what becomes of the file when things go wrong."""

import random
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whichsense.errors import WhichsenseError
from whichsense.saved.sentence import REACH, sentence_around
from whichsense.saved.words import SavedWords, address_to_keep

from .samples import saved_word


def lemmas(words, query="", **page):
    return [word.lemma for word in words.find(query, **page).words]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("It was hot. We sat on the [bank] all day. Then it rained.", "We sat on the bank all day."),
        ("It was hot. [Banks] were shut! Why?", "Banks were shut!"),
        ("He said “Go.” We went to the [bank]. It was shut.", "We went to the bank."),
        ("Dr. J. Smith of the U.S. Treasury left the [bank], e.g. at 5.30 p.m. today. Next.", None),
        ("See Fig. 2 for the [bank] vs. Main Street. Next.", "See Fig. 2 for the bank vs. Main Street."),
        ("Salt causes hyper-\n[tension] in\nsome   people.", "Salt causes hyper-tension in some people."),
        ("Salt causes [hyper]-\ntension.", "Salt causes hyper-tension."),
        ("[bank]", "bank"),
    ],
)
def test_only_the_words_own_sentence_is_kept(text, sentence):
    before, word, after = text.replace("]", "[").split("[")
    expected = sentence or f"{before}{word}{after}".removesuffix(" Next.")
    assert "".join(sentence_around(before, word, after)) == expected


_PROSE = st.lists(st.sampled_from(["a", "The", " ", ". ", "\n", "\x1b", "\x1f", "”", "-", "x" * 200])).map(
    "".join
)


@given(_PROSE, _PROSE)
def test_any_sentence_is_short_printable_and_keeps_its_word(before, after):
    left, word, right = sentence_around(before, "bank", after)
    assert word == "bank"
    assert max(len(left), len(right)) <= REACH + 2
    assert (left + right).isprintable()


@pytest.mark.parametrize(
    ("url", "kept"),
    [
        ("https://reading.test/a?b=1#part", "https://reading.test/a?b=1#part"),
        ("https://name:secret@reading.test/a", "https://reading.test/a"),
        ("http://127.0.0.1:28734/#token=secret", "http://127.0.0.1:28734/"),
        ("file:///books/a.pdf", "file:///books/a.pdf"),
        ("javascript:alert(1)", ""),
        ("http://[", ""),
    ],
)
def test_an_address_loses_its_secrets(url, kept):
    assert address_to_keep(url) == kept


def test_search_needs_every_word_and_ignores_case_accents_and_wildcards(tmp_path):
    words = SavedWords(tmp_path)
    words.add(saved_word("café", "a small restaurant", title="Paris"))
    words.add(saved_word("yield", "a return of 5%", before="The ﬁnal ", word="yield", after="."))
    assert lemmas(words) == ["yield", "café"]
    assert lemmas(words, "CAFE paris") == lemmas(words, "fished") == ["café"]
    assert lemmas(words, "%") == lemmas(words, "final") == ["yield"]
    assert lemmas(words, "cafe return") == lemmas(words, "' OR 1=1 --") == lemmas(words, "rained") == []
    assert lemmas(words, limit=1, older_than=2) == ["café"]


def test_saving_twice_keeps_one_but_another_sentence_is_new(tmp_path):
    words = SavedWords(tmp_path)
    assert [words.add(saved_word()), words.add(saved_word())] == [(1, True), (1, False)]
    assert words.add(saved_word(before="Snow lay on the ")) == (2, True)


def test_a_deleted_word_leaves_no_trace_and_can_be_put_back(tmp_path):
    words = SavedWords(tmp_path)
    for lemma in ["first", "confidential", "last"]:
        words.add(saved_word(lemma))
    before = words.find()
    words.delete(2)
    assert not any(b"confidential" in file.read_bytes() for file in tmp_path.iterdir())
    words.add(before.words[1])
    assert words.find() == before


def test_one_wrong_number_deletes_nothing(tmp_path):
    words = SavedWords(tmp_path)
    words.add(saved_word())
    with pytest.raises(WhichsenseError, match=f"no saved word {10**30}"):
        words.delete(1, 10**30)
    assert lemmas(words) == ["bank"]


def test_reading_creates_no_file(tmp_path):
    assert SavedWords(tmp_path).find("bank").total == 0
    assert not list(tmp_path.iterdir())


def test_threads_lose_nothing(tmp_path):
    def save_and_find(number):
        SavedWords(tmp_path).add(saved_word(f"word{number}x"))
        return lemmas(SavedWords(tmp_path), f"word{number}x")

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(save_and_find, range(30))) == [[f"word{number}x"] for number in range(30)]


def _run(file, *statements):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        for statement in statements:
            database.execute(statement)


def _overwrite_a_page(file):
    content = file.read_bytes()
    file.write_bytes(content[: -3 * 4096] + b"\xff" * 4096 + content[-2 * 4096 :])


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda file: file.write_text("Not a database. " * 100), "storage_failed"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "storage_failed"),
        (_overwrite_a_page, "storage_failed"),
        (lambda file: _run(file, "PRAGMA user_version = 0"), "storage_failed"),
        (lambda file: _run(file, "PRAGMA journal_mode = DELETE", "PRAGMA user_version = 2"), "newer_data"),
    ],
    ids=["text", "cut short", "one page", "not ours", "newer"],
)
def test_a_file_that_cannot_be_trusted_is_named_and_left_alone(tmp_path, damage, code):
    words = SavedWords(tmp_path)
    for number in range(12):
        words.add(saved_word(f"word{number}", "long " * 200))
    [file] = tmp_path.iterdir()
    damage(file)
    content = file.read_bytes()
    for action in [words.find, lambda: words.add(saved_word()), lambda: words.delete(1)]:
        with pytest.raises(WhichsenseError) as refusal:
            action()
        assert refusal.value.code == code
        assert str(file) in refusal.value.message
    assert file.read_bytes() == content


def test_the_first_format_is_still_read(tmp_path):
    """Spelt out, so that a change to the format fails here before it costs anyone their words."""
    body = """{"id": 0, "lemma": "bank", "pos": "noun", "definition": "sloping land", "labels": [],
        "pronunciation": "", "example": "", "synonyms": [], "dictionaries": [{"title": "W", "credit": ""}],
        "before": "A ", "word": "bank", "after": ".", "url": "", "title": "",
        "saved_at": "2027-01-01T00:00:00Z"}"""
    _run(
        tmp_path / "saved-words.sqlite",
        "CREATE TABLE words (id INTEGER PRIMARY KEY AUTOINCREMENT, identity UNIQUE, searchable, body)",
        f"INSERT INTO words VALUES (7, x'00', 'bank', '{body}')",
        "PRAGMA user_version = 1",
    )
    words = SavedWords(tmp_path)
    assert [(word.id, word.sentence) for word in words.find("bank").words] == [(7, "A bank.")]
    assert words.add(saved_word()) == (8, True)


_SAVE_FOR_EVER = """
import itertools, pathlib, sys
from saved.samples import saved_word
from whichsense.saved.words import SavedWords
words = SavedWords(pathlib.Path(sys.argv[1]))
for number in itertools.count():
    words.add(saved_word(lemma := f"{sys.argv[2]}-{number}"))
    print(lemma, flush=True)
"""


def test_every_confirmed_word_survives_a_kill(tmp_path):
    moments = random.Random(1)
    confirmed = set()
    for round_name in "abc":
        command = [sys.executable, "-c", _SAVE_FOR_EVER, tmp_path, round_name]
        with subprocess.Popen(
            command, cwd=Path(__file__).parents[1], stdout=subprocess.PIPE, text=True
        ) as saver:
            first = saver.stdout.readline()
            time.sleep(moments.uniform(0, 0.1))
            saver.kill()
            confirmed |= set((first + saver.stdout.read()).split("\n")[:-1])
        assert f"{round_name}-0" in confirmed
        assert confirmed <= set(lemmas(SavedWords(tmp_path)))
