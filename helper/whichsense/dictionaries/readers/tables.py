"""The rows of a CSV, TSV or xlsx file, as text."""

import csv
import io
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

from charset_normalizer import from_bytes

from whichsense.dictionaries.limits import MAX_PART
from whichsense.dictionaries.readers import damaged
from whichsense.dictionaries.streams import bounded_lines, check_inflation, check_size, open_inflated
from whichsense.dictionaries.workspace import Workspace
from whichsense.errors import WhichsenseError

Row = list[str]
Table = tuple[str, Iterator[Row]]
"""What separated the cells, if anything did, and the rows."""

# In order of trust: definitions are full of commas and semicolons, but hold no tabs.
_SEPARATORS = "\t|;,"
_SAMPLE = 200
_WIDEST = 100


def tables(path: Path, workspace: Workspace) -> Iterator[Table]:
    return _sheets(path, workspace) if path.suffix.lower() == ".xlsx" else _delimited(path, workspace)


def _delimited(path: Path, workspace: Workspace) -> Iterator[Table]:
    with io.TextIOWrapper(open_inflated(path, workspace), _encoding(path), newline="") as text:
        lines = (line.removeprefix("\ufeff") for line in bounded_lines(path, text))
        sample = list(islice(lines, _SAMPLE))
        separator = max(_SEPARATORS, key=lambda candidate: _agreement(sample, candidate))
        # Tab-separated files are often written with no quoting, so that a quotation mark is just text.
        cells = [cell.strip() for line in sample for cell in line.split(separator)]
        is_quoted = separator != "\t" or all(_is_well_quoted(cell) for cell in cells)
        yield separator, _rows(path, chain(sample, lines), separator, is_quoted)


def _encoding(path: Path) -> str:
    with open_inflated(path) as stream:
        content = stream.read(MAX_PART + 1)
    check_size(path, "contents", len(content), MAX_PART)
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"]).best()
    if match is None:
        raise WhichsenseError(
            "bad_glossary", f"{path.name} is not text that can be read. Save it as CSV UTF-8."
        )
    return match.encoding


def _is_well_quoted(cell: str) -> bool:
    return not cell.startswith('"') or '"' not in cell[1:].replace('""', "").removesuffix('"')


def _agreement(sample: list[str], separator: str) -> float:
    """How many rows this separator cuts up, counting in full those that get the usual number of cells."""
    try:
        rows = list(csv.reader(sample, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return 0
    widths = Counter(len(row) for row in rows if sum(bool(cell.strip()) for cell in row) > 1)
    return max(widths.values(), default=0) + widths.total()


def _rows(path: Path, lines: Iterable[str], separator: str, is_quoted: bool) -> Iterator[Row]:
    reader = csv.reader(
        (line.rstrip(" \r\n") + "\n" for line in lines),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    start = 1
    try:
        for row in reader:
            yield row
            start = reader.line_num + 1
    except csv.Error as error:
        raise WhichsenseError(
            "bad_glossary",
            f"{path.name} cannot be read as a table from line {start:,}: {error}. "
            "If it is a glossary, look there for a quotation mark that is not closed, "
            'or not doubled ("") inside a quoted cell.',
        ) from error


def _sheets(path: Path, workspace: Workspace) -> Iterator[Table]:
    import openpyxl

    # openpyxl lets through whatever its zip and XML parsers raise.
    failures = (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        SyntaxError,
        LookupError,
        ValueError,
        TypeError,
        OSError,
    )

    def rows(cells: Iterable[tuple[object, ...]]) -> Iterator[Row]:
        try:
            for row in cells:
                yield ["" if cell is None else str(cell) for cell in row]
        except failures as error:
            raise damaged(path, f"one of its sheets is corrupt ({error})") from error

    with path.open("rb") as file, warnings.catch_warnings():
        # It warns about styles and extensions, which hold no words.
        warnings.filterwarnings("ignore", module="openpyxl")
        try:
            with zipfile.ZipFile(file) as archive:
                sizes = {member.filename: member.file_size for member in archive.infolist()}
            check_inflation(path, path.stat().st_size, sum(sizes.values()))
            held = sum(
                size for name, size in sizes.items() if name.endswith(".xml") and "worksheets/" not in name
            )
            check_size(path, "text", held, MAX_PART)
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        except failures as error:
            raise damaged(path, f"it is not an xlsx workbook, or has a password ({error})") from error
        with closing(book):
            for done, sheet in enumerate(book.worksheets):
                workspace.fraction = done / len(book.worksheets) if done else None
                if sheet.sheet_state == "visible":
                    # Some programs record a wrong size for the sheet.
                    sheet.reset_dimensions()
                    yield "", rows(row[:_WIDEST] for row in sheet.iter_rows(values_only=True))
