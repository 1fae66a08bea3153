"""MDict .mdx, versions 1 and 2: a header, blocks of keys with offsets, then blocks of records."""

import html
import io
import re
import zlib
from collections.abc import Iterator
from itertools import chain, groupby, pairwise
from pathlib import Path
from typing import IO

from lzallright import LZOCompressor, LZOError

from whichsense.dictionaries.entry import Entry, Form, Sense
from whichsense.dictionaries.limits import MAX_ENTRY, MB
from whichsense.dictionaries.readers import Contents, damaged, described
from whichsense.dictionaries.readers.ripemd128 import ripemd128
from whichsense.dictionaries.streams import check_inflation, check_size
from whichsense.dictionaries.text.lines import html_lines, one_line, text_lines, tidy
from whichsense.dictionaries.text.senses import split_senses
from whichsense.dictionaries.workspace import Workspace
from whichsense.errors import WhichsenseError

_ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')
_ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16": "utf-16-le",
    "GBK": "gb18030",
    "GB2312": "gb18030",
    "BIG5": "big5hkscs",
}
_STYLE = re.compile(r"`(\d+)`([^`]*)")
_LINK = "@@@LINK="
_UNTITLED = "Title (No HTML code allowed)"
# LZO cannot be stopped at a size, and inflates up to 255 times. Real blocks hold about 64 kB.
_MAX_LZO_BLOCK = 1 * MB

Sizes = tuple[int, int]
"""A block's length when packed and when inflated."""


def read(path: Path, workspace: Workspace) -> Contents:
    mdict = _MDict(path)
    title = one_line(mdict.header.get("Title", "").replace(_UNTITLED, ""))
    return described(title or path.stem), _entries(mdict, workspace)


def _entries(mdict: _MDict, workspace: Workspace) -> Iterator[Entry]:
    sheet = mdict.header.get("StyleSheet", "").splitlines()
    styles = {sheet[at]: sheet[at + 1 : at + 3] for at in range(0, len(sheet), 3)}
    to_lines = text_lines if mdict.header.get("Format") == "Text" else html_lines
    for word, text in mdict.records(workspace):
        if text.startswith(_LINK):
            yield Form(word, tidy(text.removeprefix(_LINK)))
            continue
        if styles:
            text = _STYLE.sub(lambda found: found[2].join([*styles.get(found[1], []), "", ""][:2]), text)
        yield from split_senses(Sense(word, "", ""), to_lines(text))


class _MDict:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._size = path.stat().st_size
        self._inflated = 0
        with path.open("rb") as file:
            length = int.from_bytes(file.read(4), "big")
            text = file.read(min(length, MAX_ENTRY))
            if not text or file.read(4) != zlib.adler32(text).to_bytes(4, "little"):
                raise damaged(path, "it does not start with an MDict header")
            self._start = file.tell()
        attributes = _ATTRIBUTE.findall(text.decode("utf-16-le", "replace").replace("\0", ""))
        self.header = {name: html.unescape(value) for name, value in attributes}
        version = self.header.get("GeneratedByEngineVersion", "")
        if version[:1] not in ("1", "2"):
            raise self._unsupported(
                "is in MDict's version 3 format or later, and only versions 1 and 2 are read"
            )
        if self.header.get("Encrypted") in ("1", "3", "Yes"):
            raise self._unsupported("is locked with a registration code")
        self._is_modern = version[0] == "2"
        self._width = 8 if self._is_modern else 4
        self._encoding = _ENCODINGS.get(self.header.get("Encoding", "").upper() or "UTF-8", "cp1252")
        self._zero = "\0".encode(self._encoding)

    def records(self, workspace: Workspace) -> Iterator[tuple[str, str]]:
        with self._path.open("rb") as keys_file, self._path.open("rb") as records_file:
            key_sizes = self._key_sizes(keys_file)
            records_file.seek(min(self._size, keys_file.tell() + sum(packed for packed, _ in key_sizes)))
            count, _, _, _ = self._numbers(records_file, 4)
            table = self._numbers(records_file, 2 * count)
            sizes = list(zip(table[::2], table[1::2], strict=True))
            blocks = (self._inflate(self._take(records_file, packed), size) for packed, size in sizes)
            keys = chain.from_iterable(self._keys(keys_file, *block) for block in key_sizes)
            groups = (
                (offset, [key[1] for key in group]) for offset, group in groupby(keys, lambda key: key[0])
            )
            window, start = b"", 0
            for (offset, words), (end, _) in pairwise(chain(groups, [(sum(table[1::2]), [])])):
                check_size(self._path, "an entry", end - offset, MAX_ENTRY)
                while start + len(window) < end and (block := next(blocks, None)) is not None:
                    used = min(offset - start, len(window))
                    window, start = window[used:] + block, start + used
                if not start <= offset <= end <= start + len(window):
                    raise damaged(self._path, "its keys and its records do not match")
                text = window[offset - start : end - start].decode(self._encoding, "replace").strip("\0")
                workspace.fraction = records_file.tell() / self._size
                yield from ((word, text) for word in words)

    def _key_sizes(self, file: IO[bytes]) -> list[Sizes]:
        file.seek(self._start)
        if self._is_modern:
            count, _, size, packed, _ = self._numbers(file, 5)
            self._take(file, 4)
            block = self._take(file, packed)
            index = io.BytesIO(
                self._inflate(_unscramble(block) if self.header.get("Encrypted") == "2" else block, size)
            )
        else:
            count, _, packed, _ = self._numbers(file, 4)
            index = io.BytesIO(self._take(file, packed))
        sizes = []
        for _ in range(count):
            self._numbers(index, 1)
            for _first_and_last_key in range(2):
                characters = int.from_bytes(self._take(index, self._width // 4), "big") + self._is_modern
                self._take(index, characters * len(self._zero))
            packed, size = self._numbers(index, 2)
            sizes.append((packed, size))
        return sizes

    def _keys(self, file: IO[bytes], packed: int, size: int) -> Iterator[tuple[int, str]]:
        unit = len(self._zero)
        key = re.compile(rb"(.{%d})((?:.{%d})*?)%s" % (self._width, unit, rb"\0" * unit), re.DOTALL)
        block = self._inflate(self._take(file, packed), size)
        at = 0
        while found := key.match(block, at):
            yield int.from_bytes(found[1], "big"), tidy(found[2].decode(self._encoding, "replace"))
            at = found.end()

    def _inflate(self, block: bytes, size: int) -> bytes:
        check_size(self._path, "a block", size, MAX_ENTRY)
        self._inflated += size
        check_inflation(self._path, self._size, self._inflated)
        method, checksum, body = block[:1], block[4:8], block[8:]
        try:
            if method == b"\x01":
                check_size(self._path, "an LZO block", len(body), _MAX_LZO_BLOCK)
                body = LZOCompressor.decompress(body, size or None)
            elif method == b"\x02":
                body = zlib.decompressobj().decompress(body, size + 1)
        except (zlib.error, LZOError) as error:
            raise damaged(self._path, "one of its blocks does not inflate") from error
        if len(body) != size or zlib.adler32(body).to_bytes(4, "big") != checksum:
            raise damaged(self._path, "one of its blocks fails its checksum")
        return body

    def _numbers(self, file: IO[bytes], count: int) -> list[int]:
        data = self._take(file, count * self._width)
        return [int.from_bytes(data[at : at + self._width], "big") for at in range(0, len(data), self._width)]

    def _take(self, file: IO[bytes], length: int) -> bytes:
        data = file.read(min(length, MAX_ENTRY))
        if len(data) < length:
            raise damaged(self._path, "it is cut short or corrupt")
        return data

    def _unsupported(self, reason: str) -> WhichsenseError:
        advice = "Ask its publisher for a StarDict or an open MDict 2 edition."
        return WhichsenseError("unsupported_format", f"{self._path.name} {reason}. {advice}")


def _unscramble(block: bytes) -> bytes:
    """Most dictionaries scramble their key index, with a key made from its own checksum."""
    key = ripemd128(block[4:8] + b"\x95\x36\0\0")
    pairs = enumerate(pairwise(b"\x36" + block[8:]))
    return block[:8] + bytes(
        ((byte >> 4 | byte << 4) ^ last ^ at ^ key[at % 16]) & 0xFF for at, (last, byte) in pairs
    )
