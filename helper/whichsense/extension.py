"""Building the browser extension. Standard library only, since build.py runs this before any install."""

import importlib.metadata
import json
import tomllib
from pathlib import Path
from typing import Any, Literal

Browser = Literal["chrome", "firefox"]
BROWSERS: tuple[Browser, ...] = ("chrome", "firefox")

_PACKAGE = Path(__file__).parent
# A wheel carries the extension's sources inside the package; a checkout keeps them at its root.
_INSTALLED = (_PACKAGE / "manifest.json").is_file()
_ROOT = _PACKAGE if _INSTALLED else _PACKAGE.parents[1]
_SOURCES = _ROOT / ("browser_extension" if _INSTALLED else "extension")

# For each browser, the keys that only the other understands: at the top, and under "background".
_FOREIGN_KEYS = {
    "chrome": ("browser_specific_settings", "scripts"),
    "firefox": ("minimum_chrome_version", "service_worker"),
}


def version() -> str:
    """The package's version, which the extension shares."""
    if _INSTALLED:
        return importlib.metadata.version("whichsense")
    project = tomllib.loads((_ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    return str(project["project"]["version"])


def manifest(browser: Browser) -> dict[str, Any]:
    """The manifest for one browser, derived from the one that declares both."""
    if browser not in BROWSERS:
        raise ValueError(f"There is no build for {browser!r}. Choose {' or '.join(BROWSERS)}.")
    derived: dict[str, Any] = json.loads((_ROOT / "manifest.json").read_bytes())
    top_key, background_key = _FOREIGN_KEYS[browser]
    derived.pop(top_key, None)
    del derived["background"][background_key]
    return derived | {"version": version()}


def build(browser: Browser, destination: Path) -> Path:
    """Make `destination` the unpacked extension, and return it.

    An earlier build is updated in place, because a browser may have it loaded.
    """
    wanted = {
        destination / "manifest.json": (json.dumps(manifest(browser), indent=2) + "\n").encode(),
        destination / "function_words.json": (_ROOT / "shared_models/function_words.json").read_bytes(),
    }
    wanted |= {destination / file.relative_to(_SOURCES): file.read_bytes() for file in _files(_SOURCES)}
    present = _files(destination)
    if present and not present >= {destination / "manifest.json", destination / "function_words.json"}:
        raise FileExistsError(f"{destination} holds files that are not the extension's. Move them away.")
    for stale in present - wanted.keys():
        stale.unlink()
    for file, content in wanted.items():
        if file not in present or file.read_bytes() != content:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
    return destination


def _files(folder: Path) -> set[Path]:
    return {path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(".")}
