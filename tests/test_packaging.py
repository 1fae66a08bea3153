"""build.py, the built extension, the wheel and the generated schema."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from whichsense import extension, wire
from whichsense.paths import MODELS

ROOT = Path(__file__).parents[1]
posix = pytest.mark.skipif(os.name != "posix", reason="the stand-in programs are shell scripts")


@pytest.fixture
def checkout(tmp_path):
    """All that `build.py extension` reads, and nothing that it fetches."""
    folder = tmp_path / "check out"
    shutil.copytree(ROOT / "extension", folder / "extension", ignore=shutil.ignore_patterns("pdfjs"))
    for name in [
        *(
            "build.py",
            "manifest.json",
            "package.json",
            "package-lock.json",
            "pyproject.toml",
            ".python-version",
        ),
        *("helper/whichsense/extension.py", "shared_models/function_words.json"),
    ]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return folder


def build(checkout, command, **programs):
    """Run build.py with only the standard library, and only these shell scripts on the PATH."""
    path = checkout.parent / "bin"
    path.mkdir(exist_ok=True)
    for name, script in programs.items():
        (path / name).write_text(f"#!/bin/sh\n{script}\n")
        (path / name).chmod(0o755)
    arguments = [sys.executable, "-S", checkout / "build.py", command]
    return subprocess.run(arguments, env={**os.environ, "PATH": str(path)}, capture_output=True, text=True)


def zipped(checkout, browser):
    with zipfile.ZipFile(checkout / "dist" / f"{browser}.zip") as archive:
        assert json.loads(archive.read("manifest.json")) == extension.manifest(browser)
        return {name for name in archive.namelist() if not name.endswith("/")}


def test_schema_file_is_current():
    stored = json.loads((MODELS / "messages.schema.json").read_bytes())
    current = json.loads(json.dumps(wire.schema()))
    assert stored == current, "Run: python -m whichsense.wire > shared_models/messages.schema.json"


def test_each_browser_gets_only_its_own_keys():
    chrome, firefox = extension.manifest("chrome"), extension.manifest("firefox")
    assert chrome["background"].keys() & {"service_worker", "scripts"} == {"service_worker"}
    assert firefox["background"].keys() & {"service_worker", "scripts"} == {"scripts"}
    assert "browser_specific_settings" in firefox.keys() - chrome.keys()
    assert "minimum_chrome_version" in chrome.keys() - firefox.keys()


def test_rebuilding_restores_changed_files_and_drops_stale_ones(tmp_path):
    worker = (
        extension.build("chrome", tmp_path) / extension.manifest("chrome")["background"]["service_worker"]
    )
    original = worker.read_bytes()
    worker.write_text("older")
    (tmp_path / "stale.js").touch()
    extension.build("chrome", tmp_path)
    assert worker.read_bytes() == original
    assert not (tmp_path / "stale.js").exists()


def test_building_spares_a_folder_of_other_files(tmp_path):
    (tmp_path / "thesis.txt").touch()
    with pytest.raises(FileExistsError, match="not the extension's"):
        extension.build("chrome", tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["thesis.txt"]


@posix
@pytest.mark.parametrize(
    ("programs", "remedy"), [({}, "install Node.js with npm"), ({"npm": "exit 1"}, "what npm reports")]
)
def test_without_a_working_npm_all_but_the_viewer_is_built(checkout, programs, remedy):
    result = build(checkout, "extension", **programs)
    assert result.returncode == 0
    assert "Building without the PDF viewer" in result.stdout
    assert remedy in result.stdout
    sources = checkout / "extension"
    wanted = {file.relative_to(sources).as_posix() for file in sources.rglob("*") if file.is_file()}
    for browser in extension.BROWSERS:
        assert zipped(checkout, browser) == wanted | {"manifest.json", "function_words.json"}


@posix
def test_pdfjs_is_fetched_once_with_every_part_and_no_more(checkout):
    # This npm gives the copy that the real one installed for the checks.
    fetch = f'PATH={os.defpath}; ln -s "{ROOT}/node_modules" "$3/node_modules"'
    build(checkout, "extension", npm=fetch)
    assert "npm" not in build(checkout, "extension", npm="exit 1").stdout
    parts = runpy.run_path(checkout / "build.py")["PDFJS_PARTS"]
    for browser in extension.BROWSERS:
        names = [Path(name) for name in zipped(checkout, browser)]
        assert [part for part in parts if not any(name.match(f"viewer/pdfjs/{part}") for name in names)] == []
        assert [name for name in names if "Liberation" in name.name or "sandbox" in name.name] == []


@posix
def test_missing_programs_are_named(checkout):
    result = build(checkout, "test", npm="", chromium="")
    assert result.returncode == 1
    assert "sudo apt install chromium-driver firefox-esr" in result.stderr
    assert not (checkout / ".venv").exists()


@posix
@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("echo Python 3.9.0", "needs Python 3.99"),
        ('[ "$1" = --version ] && echo Python 3.99.1', "apt install python3.99-venv"),
        ('echo Python 3.99.1; [ "$1" != -m ]', "$ python3.99 -m venv --clear"),
    ],
)
def test_an_environment_of_another_python_is_remade_with_the_pinned_one(checkout, script, said):
    (checkout / ".python-version").write_text("3.99\n")
    (checkout / ".venv").mkdir()
    (checkout / ".venv/bin").symlink_to(Path(sys.executable).parent)
    result = build(checkout, "run", **{"python3.99": script})
    assert result.returncode == 1
    assert said in result.stdout + result.stderr


def test_the_lock_file_pins_by_digest_and_names_no_registry():
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    del packages[""]
    assert [name for name, pin in packages.items() if "resolved" in pin or "integrity" not in pin] == []


def test_wheel_works_away_from_the_checkout(home, tmp_path):
    hatch = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(hatch, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    script = """
import pathlib
from whichsense import cli, extension, paths
assert paths.MODELS.is_relative_to(pathlib.Path.cwd())
extension.build("chrome", pathlib.Path("built"))
cli.main(["define", "geese"])
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True)
    assert "goose" in output
    assert (tmp_path / "built" / extension.manifest("chrome")["background"]["service_worker"]).is_file()
    assert (tmp_path / "site/whichsense/server/static/index.html").is_file()
    assert (tmp_path / "built/viewer/pdfjs/legacy/build/pdf.worker.min.mjs").is_file()
