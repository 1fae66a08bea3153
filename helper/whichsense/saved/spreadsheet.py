"""Saved words as CSV that a spreadsheet shows and never runs."""

import csv
import io
import re
from collections.abc import Callable, Iterable

from whichsense.saved.sentence import one_line
from whichsense.saved.words import SavedWord

_COLUMNS: dict[str, Callable[[SavedWord], str]] = {
    "Word": lambda word: word.lemma,
    "Part of speech": lambda word: word.pos,
    "Definition": lambda word: word.definition,
    "Sentence": lambda word: word.sentence,
    "As written": lambda word: word.word,
    "Pronunciation": lambda word: word.pronunciation,
    "Labels": lambda word: ", ".join(word.labels),
    "Example": lambda word: word.example,
    "Synonyms": lambda word: ", ".join(word.synonyms),
    "Page": lambda word: word.title,
    "Address": lambda word: word.url,
    "Dictionaries": lambda word: ", ".join(credit.title for credit in word.dictionaries),
    "Saved": lambda word: word.saved_at.astimezone().strftime("%Y-%m-%d %H:%M"),
}
# Where a comma is the decimal mark, spreadsheets split cells at semicolons instead.
_FORMULA_START = re.compile(r'(?:^|(?<=;))(?="*[=+\-@＝＋－＠])')


def to_csv(words: Iterable[SavedWord]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_ALL)
    table.writerow(_COLUMNS)
    table.writerows([inert(cell(word)) for cell in _COLUMNS.values()] for word in words)
    # Without the byte order mark, Excel guesses another encoding.
    return text.getvalue().encode("utf-8-sig")


def inert(cell: str) -> str:
    """With an apostrophe wherever a formula could begin."""
    return _FORMULA_START.sub("'", one_line(cell).strip())
