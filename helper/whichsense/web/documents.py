"""The text in a folder of text, HTML and JSONL files."""

import codecs
import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec
from charset_normalizer import from_bytes

from whichsense.errors import WhichsenseError

# Ten times the longest novels.
MAX_DOCUMENT_BYTES = 32 * 2**20

_NAME = re.compile(r"[^.].*\.(txt|text|md|html?|xhtml|jsonl|ndjson)(\.gz)?", re.IGNORECASE)


class Document(msgspec.Struct):
    text: str
    title: str | None = None


def find_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise WhichsenseError("not_found", f"{folder} is not a folder. Name one that holds your documents.")
    files = sorted(path for path in folder.rglob("*") if _NAME.fullmatch(path.name) and path.is_file())
    if not files:
        message = f"{folder} has no .txt, .md, .html or .jsonl files, plain or gzipped. Name another folder."
        raise WhichsenseError("bad_corpus", message)
    return files


def read(path: Path) -> Iterator[Document]:
    name = path.name.lower()
    try:
        with gzip.open(path) if name.endswith(".gz") else path.open("rb") as file:
            if "json" in (ending := Path(name.removesuffix(".gz")).suffix):
                lines = iter(lambda: file.readline(MAX_DOCUMENT_BYTES + 1), b"")
                for number, line in enumerate(lines, 1):
                    if line := _bounded(path, line).removeprefix(codecs.BOM_UTF8).strip():
                        yield _record(path, number, line)
            else:
                content = _bounded(path, file.read(MAX_DOCUMENT_BYTES + 1))
                yield Document(main_text(content) if "htm" in ending else _as_text(path, content))
    except (OSError, EOFError, zlib.error) as error:
        raise WhichsenseError("bad_corpus", f"{path} cannot be read: {error}. Mend or remove it.") from error


def _as_text(path: Path, content: bytes) -> str:
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise WhichsenseError(
            "not_text", f"{path} is not text that can be read. Save it as UTF-8, or remove it."
        )
    return str(match)


def main_text(html: bytes) -> str:
    """Without menus, footers and comments."""
    # Slow to load, and most sources never need it.
    import trafilatura

    return trafilatura.extract(html, fast=True, include_comments=False) or ""


def _record(path: Path, number: int, line: bytes) -> Document:
    try:
        return msgspec.json.decode(line, type=Document)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        message = f'Line {number:,} of {path} is not a document: {error}. Write each as {{"text": "…"}}.'
        raise WhichsenseError("bad_corpus", message) from error


def _bounded(path: Path, content: bytes) -> bytes:
    if len(content) > MAX_DOCUMENT_BYTES:
        message = (
            f"{path} has a document over the limit of {MAX_DOCUMENT_BYTES >> 20} MB. Split or remove it."
        )
        raise WhichsenseError("too_large", message)
    return content
