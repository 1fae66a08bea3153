"""A list of words to learn: one to a line, or a column of a table."""

import re
from pathlib import Path

from whichsense.dictionaries.readers.columns import headings
from whichsense.dictionaries.readers.tables import tables
from whichsense.dictionaries.text.lines import one_line
from whichsense.dictionaries.workspace import Workspace
from whichsense.errors import WhichsenseError

_LETTER = re.compile(r"[^\W\d_]")
_MOST_TITLE_ROWS = 5


def read(path: Path) -> list[str]:
    lines = (
        [one_line(cell) for cell in row] for _, table in tables(path, Workspace(path.parent)) for row in table
    )
    rows = [
        row for row in lines if _LETTER.search("".join(row)) and not row[0].startswith(("#", "sep=", "```"))
    ]
    if heading := _heading(rows):
        number, column = heading
        words = [row[column] for row in rows[number + 1 :] if column < len(row)]
    else:
        # Further columns are counts or notes, unless the whole list was written on one line.
        words = rows[0] if len(rows) == 1 else [next(filter(_LETTER.search, row)) for row in rows]
    if not (words := list(filter(_LETTER.search, words))):
        raise WhichsenseError("bad_list", f"{path} has no words. Save it with one word on each line.")
    return words


def _heading(rows: list[list[str]]) -> tuple[int, int] | None:
    """Its row and column. In a plain list, or beside a count, "word" is a word to learn."""
    for number, row in enumerate(rows[: min(_MOST_TITLE_ROWS, len(rows) - 1)]):
        if len(row) > 1 and not any(map(str.isdigit, row)) and "word" in (named := headings(row)):
            return number, named["word"]
    return None
