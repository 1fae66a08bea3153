"""A file of lessons, so that a class or a team learns once: gzipped JSON, a header and then a word a line."""

import gzip
import zlib
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from whichsense.errors import WhichsenseError
from whichsense.language.text import fold
from whichsense.messages import MAX_WORD
from whichsense.signatures.lesson import Lesson

FORMAT = 1
# The word with the most senses takes about 1.5 MB, and every word of a large dictionary about 10 GB.
_LONGEST_LINE = 16 * 2**20
_MOST_INFLATION = 100
_NAME = "whichsense pack"


class _Header(Struct):
    kind: str
    format: int


def may_share(lesson: Lesson, dictionaries: Collection[str]) -> bool:
    """A lesson's words are seeded from all of its senses, so one closed dictionary closes the whole."""
    return all(name in dictionaries for each in lesson.learned.signatures for name, _ in each.senses)


def write(path: Path, lessons: Iterable[Lesson]) -> int:
    """Returns how many. The file appears only once it is whole."""
    partial = path.with_name(f"{path.name}.partial")
    count = 0
    try:
        with gzip.open(partial, "wb", compresslevel=6) as file:
            file.write(msgspec.json.encode(_Header(_NAME, FORMAT)) + b"\n")
            for lesson in lessons:
                file.write(msgspec.json.encode(lesson) + b"\n")
                count += 1
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return count


def read(path: Path) -> Iterator[Lesson]:
    most_bytes = _LONGEST_LINE + _MOST_INFLATION * path.stat().st_size
    try:
        with gzip.open(path) as file:
            lines = iter(lambda: file.readline(_LONGEST_LINE), b"")
            header = msgspec.json.decode(next(lines, b""), type=_Header)
            if header.kind != _NAME:
                raise ValueError("it has no header")
            if header.format != FORMAT:
                raise WhichsenseError(
                    "newer_data", f"{path} was made by a newer Whichsense. Upgrade to use it."
                )
            for line in lines:
                if file.tell() > most_bytes:
                    raise ValueError(f"it inflates more than {_MOST_INFLATION} times")
                lesson = msgspec.json.decode(line, type=Lesson)
                if not 0 < len(lesson.key) <= MAX_WORD or lesson.key != fold(lesson.key):
                    raise ValueError("it has a word that is no headword")
                yield lesson
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, msgspec.DecodeError, RecursionError) as error:
        message = f"{path} is not a whole pack ({error}). Nothing was added. Export it again."
        raise WhichsenseError("bad_pack", message) from error
