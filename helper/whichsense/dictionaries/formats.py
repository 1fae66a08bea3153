"""Finding the dictionary in a file, folder or archive, and the reader for it."""

import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO

from whichsense.dictionaries import limits
from whichsense.dictionaries.readers import (
    Contents,
    damaged,
    dictd,
    dsl,
    glossary,
    mdict,
    stardict,
    wiktextract,
    yomitan,
)
from whichsense.dictionaries.readers.spans import required_companion
from whichsense.dictionaries.readers.webster import archive
from whichsense.dictionaries.streams import check_inflation, check_size, open_inflated
from whichsense.dictionaries.workspace import Workspace, safe_name
from whichsense.errors import WhichsenseError

Reader = Callable[[Path, Workspace], Contents]

SUPPORTED = "wiktextract JSONL, StarDict, MDict, DSL, dictd, Yomitan, GCIDE, CSV, TSV and xlsx"
_PACKED = r"(?:\.(?:gz|dz|bz2|xz))?"
# In a folder, the first kind found is the dictionary: a text file beside an .ifo is only its README.
_READERS: dict[str, Reader] = {
    r".*\.ifo": stardict.read,
    r".*\.index": dictd.read,
    r".*\.mdx": mdict.read,
    rf".*(?<!_abrv)\.dsl{_PACKED}": dsl.read,
    yomitan.TERM_BANK.pattern: yomitan.read,
    archive.LETTER_FILE.pattern: archive.read,
    rf".*\.(?:jsonl|ndjson){_PACKED}": wiktextract.read,
    rf".*\.(?:csv|tsv|tab){_PACKED}|.*\.xlsx": glossary.read,
    rf".*_abrv\.dsl{_PACKED}": dsl.read,
    rf"(?!(?:index|\w+_bank_\d+)\.json).*\.json{_PACKED}": wiktextract.read,
    rf".*\.txt{_PACKED}": glossary.read,
}
_WHOLE_FOLDER = (yomitan.read, archive.read)
_PART = re.compile(rf"(.*)\.(?:idx|dict|syn){_PACKED}", re.IGNORECASE)
_WANTED = re.compile("|".join([*_READERS, _PART.pattern, r".*\.json"]), re.IGNORECASE)
_ARCHIVE = re.compile(rf".*\.(?:zip|tgz|tar{_PACKED})", re.IGNORECASE)


def open_source(path: Path, workspace: Workspace) -> Contents:
    main, reader = _locate(path, workspace)
    return reader(main, workspace)


def _locate(path: Path, workspace: Workspace) -> tuple[Path, Reader]:
    shown = path.name
    if path.is_dir():
        return _search(path, shown)
    check_size(path, "contents", path.stat().st_size, limits.MAX_FILE)
    if _ARCHIVE.fullmatch(path.name):
        return _search(_unpack(path, workspace), shown)
    if part := _PART.fullmatch(path.name):
        path = required_companion(path, part[1], ".ifo", ".index")
    if path.name == "index.json":
        return _search(path.parent, shown)
    for pattern, reader in _READERS.items():
        if re.fullmatch(pattern, path.name, re.IGNORECASE):
            return path, reader
    advice = {
        ".mdd": "It holds an MDict dictionary's pictures and sounds. Add the .mdx file instead.",
        **dict.fromkeys((".xls", ".ods", ".numbers"), "Save it as xlsx or CSV, and add that."),
    }.get(path.suffix.lower(), f"The formats are {SUPPORTED}, told by the file's ending.")
    raise WhichsenseError("unsupported_format", f"{shown} is not in a format that Whichsense reads. {advice}")


def _search(folder: Path, shown: str) -> tuple[Path, Reader]:
    nearby = (path for depth in ("*", "*/*", "*/*/*") for path in folder.glob(depth))
    files = sorted(
        path for path in islice(nearby, limits.MAX_MEMBERS) if _is_wanted(path.name) and path.is_file()
    )
    for pattern, reader in _READERS.items():
        found = [path for path in files if re.fullmatch(pattern, path.name, re.IGNORECASE)]
        if reader in _WHOLE_FOLDER:
            found = list({path.parent: path for path in found}.values())
        if len(found) > 1:
            names = ", ".join(path.name for path in found[:5])
            message = f"{shown} holds {len(found)} dictionaries ({names}). Add them one at a time."
            raise WhichsenseError("several_dictionaries", message)
        if found:
            return found[0], reader
    for path in files:
        if part := _PART.fullmatch(path.name):
            required_companion(path, part[1], ".ifo", ".index")
    message = f"{shown} holds no dictionary of words. The formats are {SUPPORTED}."
    raise WhichsenseError("unsupported_format", message)


def _is_wanted(name: str) -> bool:
    """Hidden files include the shadows that macOS adds to archives, and Excel's lock files start with ~$."""
    return not name.startswith((".", "~$")) and bool(_WANTED.fullmatch(name))


def _unpack(path: Path, workspace: Workspace) -> Path:
    """Only regular files that a reader may need, under names of our own making."""
    target = workspace.folder / "unpacked"
    target.mkdir()
    folders: dict[PurePosixPath, Path] = {}
    total = 0
    try:
        for number, (name, size, content) in enumerate(_members(path)):
            if number >= limits.MAX_MEMBERS:
                message = (
                    f"{path.name} holds over {limits.MAX_MEMBERS:,} files. Unpack it, and add the dictionary."
                )
                raise WhichsenseError("too_large", message)
            if content:
                folder = folders.setdefault(PurePosixPath(name).parent, target / str(len(folders)))
                folder.mkdir(exist_ok=True)
                with content, (folder / safe_name(name)).open("wb") as copy:
                    check_inflation(path, path.stat().st_size, total := total + size)
                    shutil.copyfileobj(content, copy)
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, LZMAError, EOFError, ValueError) as error:
        raise damaged(path, f"the archive is cut short or corrupt ({error})") from error
    except RuntimeError as error:
        message = f"{path.name} has a password, or unusual compression. Unpack it, and add what it holds."
        raise WhichsenseError("unsupported_format", message) from error
    return target


def _members(path: Path) -> Iterator[tuple[str, int, IO[bytes] | None]]:
    """Each member's name and size, and its content if it is wanted."""
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as zipped:
            for item in zipped.infolist():
                is_wanted = not item.filename.endswith("/") and _is_wanted(PurePosixPath(item.filename).name)
                yield item.filename, item.file_size, zipped.open(item) if is_wanted else None
        return
    with open_inflated(path) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
        for member in tar:
            is_wanted = member.isreg() and _is_wanted(PurePosixPath(member.name).name)
            yield member.name, member.size, tar.extractfile(member) if is_wanted else None
