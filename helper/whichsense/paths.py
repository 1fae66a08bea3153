"""Where the reader's data and our models live."""

import os
import tempfile
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries the models inside the package; a checkout keeps them at its root.
MODELS = next(
    (folder for folder in [_PACKAGE / "shared_models"] if folder.is_dir()),
    _PACKAGE.parents[1] / "shared_models",
)


def data_folder(override: str | os.PathLike[str] | None = None) -> Path:
    """The per-user data folder, made on first use and closed to other users."""
    chosen = override or os.environ.get("WHICHSENSE_HOME") or platformdirs.user_data_dir("whichsense", False)
    folder = Path(chosen).expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def write_private(file: Path, content: bytes) -> None:
    """The file is closed to other users from birth, and appears whole or not at all."""
    handle, name = tempfile.mkstemp(dir=file.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(content)
        sync(draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def sync(file: Path) -> None:
    """Waits until the file would survive a power cut."""
    with file.open("rb+") as stream:
        os.fsync(stream.fileno())
