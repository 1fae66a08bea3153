"""Reading files that may be compressed, within the limits on inflation and entry size."""

import bz2
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from whichsense.dictionaries import limits
from whichsense.dictionaries.readers import damaged
from whichsense.dictionaries.workspace import Workspace
from whichsense.errors import WhichsenseError

INFLATERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".tgz": gzip.open,
    ".dz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}


def check_inflation(path: Path, packed: int, inflated: int) -> None:
    allowed = min(limits.MAX_INFLATED, max(limits.INFLATION_ALLOWANCE, packed * limits.MAX_INFLATION))
    if inflated > allowed:
        raise WhichsenseError(
            "too_large",
            f"{path.name} inflates past {allowed // limits.MB:,} MB, the limit for a file of its size. "
            "If it really is a dictionary, unpack it yourself and add what it holds.",
        )


def check_size(path: Path, what: str, size: int, limit: int) -> None:
    if size > limit:
        raise WhichsenseError(
            "too_large",
            f"{path.name} has {what} larger than the limit of {limit // limits.MB:,} MB. "
            "Check that it is a dictionary, or split it.",
        )


class _Metered(io.RawIOBase):
    def __init__(self, path: Path, workspace: Workspace | None) -> None:
        self._path = path
        self._workspace = workspace
        self._size = path.stat().st_size
        self._count = 0
        self._file = path.open("rb")
        inflate = INFLATERS.get(path.suffix.lower())
        self._inflated = inflate(self._file) if inflate else self._file

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            chunk = self._inflated.read(len(buffer))
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise damaged(self._path, f"it is cut short or corrupt ({error})") from error
        buffer[: len(chunk)] = chunk
        self._count += len(chunk)
        check_inflation(self._path, self._size, self._count)
        if self._workspace:
            self._workspace.fraction = min(1, self._file.tell() / max(self._size, 1))
        return len(chunk)

    def close(self) -> None:
        if hasattr(self, "_inflated"):
            self._inflated.close()
            self._file.close()
        super().close()


def open_inflated(path: Path, workspace: Workspace | None = None) -> io.BufferedReader:
    """The file's bytes, inflated if its name says so. Reading them moves the workspace's progress."""
    return io.BufferedReader(_Metered(path, workspace), 1 << 16)


def bounded_lines[AnyStr: (bytes, str)](path: Path, stream: IO[AnyStr]) -> Iterator[AnyStr]:
    while line := stream.readline(limits.MAX_ENTRY + 1):
        check_size(path, "a line", len(line), limits.MAX_ENTRY)
        yield line
