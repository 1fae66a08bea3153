"""Backing up, restoring and erasing the reader's data. A backup is a zip of SQLite files."""

import re
import shutil
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import msgspec

from whichsense.database import newer_data
from whichsense.dictionaries import registry, store
from whichsense.dictionaries.library import BUILT_IN
from whichsense.dictionaries.streams import check_inflation
from whichsense.dictionaries.workspace import explaining_storage, workspace
from whichsense.errors import WhichsenseError
from whichsense.paths import sync
from whichsense.service import logs
from whichsense.service.stores import STORES, connect, verify, with_journals

FORMAT = 1
_LABEL = "whichsense-backup.json"
_COMPILED = re.compile(r"dictionaries/[\w-]+\.sqlite")
_SET_ASIDE = "before-restore-"


class _Label(msgspec.Struct):
    format: int


def back_up(home: Path, file: Path) -> tuple[Path, list[WhichsenseError]]:
    """Safe while the helper runs. Returns the file written, and what is wrong with any that it left out."""
    left_out = []
    with explaining_storage(file.parent), TemporaryDirectory(dir=file.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.touch(0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_LABEL, msgspec.json.encode(_Label(FORMAT)))
            for name in (name for name in STORES if (home / name).exists()):
                try:
                    verify(home / name, STORES[name].format)
                except WhichsenseError as error:
                    left_out.append(error)
                    continue
                with closing(connect(home / name)) as database:
                    database.execute("VACUUM INTO ?", [str(Path(scratch, name))])
                archive.write(Path(scratch, name), name)
            # WordNet is left out, since every installation can compile it.
            for name in (path for owner, path in _compiled(Path(scratch)).items() if owner != BUILT_IN):
                try:
                    verify(home / name, store.FORMAT)
                    archive.write(home / name, name)
                except WhichsenseError as error:
                    left_out.append(error)
        sync(draft)
        # An earlier backup may hold the last sound copy of what was left out.
        written = draft.replace(file.with_stem(f"{file.stem}-incomplete") if left_out else file)
    return written, left_out


@contextmanager
def unpacked(file: Path, home: Path) -> Iterator[Path]:
    """A backup's files, checked, in a folder beside the data that they are to replace."""
    with explaining_storage(home), workspace(home / "dictionaries/work") as work:
        try:
            with zipfile.ZipFile(file) as archive:
                check_inflation(file, file.stat().st_size, sum(each.file_size for each in archive.infolist()))
                if msgspec.json.decode(archive.read(_LABEL), type=_Label).format > FORMAT:
                    raise newer_data(file)
                names = [name for name in archive.namelist() if name in STORES or _COMPILED.fullmatch(name)]
                archive.extractall(work.folder, names)
            for name in names:
                verify(work.folder / name, STORES[name].format if name in STORES else store.FORMAT)
                sync(work.folder / name)
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError) as error:
            message = f"{file} is not a backup of Whichsense, or is damaged. Nothing was changed."
            raise WhichsenseError("damaged_file", message) from error
        except WhichsenseError as error:
            message = error.message.replace(str(work.folder), str(file))
            raise WhichsenseError(error.code, f"{message} Nothing was changed.") from error
        yield work.folder


def restore(backup: Path, home: Path) -> Path | None:
    """Moves an unpacked backup in. Returns the folder that now holds what it replaced, if anything."""
    kept = _keep_wordnet(backup, home)
    present = [path for name in STORES for path in with_journals(home / name)]
    present += [path for path in home.glob("dictionaries/*.sqlite") if path != kept]
    aside = None
    if present:
        aside = Path(mkdtemp(prefix=time.strftime(f"{_SET_ASIDE}%Y-%m-%d-"), dir=home))
        _move(present, home, aside)
    _move([*backup.glob("dictionaries/*.sqlite"), *backup.glob("*.sqlite")], backup, home)
    return aside


def erasable(home: Path) -> list[Path]:
    """By name, since the folder may have been given other files too. The pairing is not among them."""
    folders = [home / "dictionaries", home / "cache", *home.glob(f"{_SET_ASIDE}*")]
    stores = [path for name in STORES for path in with_journals(home / name)]
    # Without our list, folders of these names are someone else's.
    is_ours = (home / registry.FILE).exists() or any(home.glob(f"dictionaries/{BUILT_IN}-*.sqlite"))
    return [*filter(Path.is_dir, folders if is_ours else []), *logs.files(home), *stores]


def erase(home: Path) -> None:
    for path in erasable(home):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()


def _compiled(folder: Path) -> dict[str, str]:
    """The file of each dictionary in a folder's list, relative to the folder."""
    if not (folder / registry.FILE).exists():
        return {}
    with closing(registry.Registry(folder)) as listed:
        return {name: f"dictionaries/{item.file}" for name, item in listed.current().installed.items()}


def _keep_wordnet(backup: Path, home: Path) -> Path | None:
    """Points the backup's list at the WordNet that is here, which spares compiling it again."""
    with suppress(WhichsenseError, KeyError):
        path = home / _compiled(home)[BUILT_IN]
        with closing(registry.Registry(backup)) as listed, listed.changing() as choices:
            choices.installed[BUILT_IN].file = path.name
        return path
    return None


def _move(paths: list[Path], source: Path, target: Path) -> None:
    for path in paths:
        moved = target / path.relative_to(source)
        moved.parent.mkdir(exist_ok=True)
        path.replace(moved)
