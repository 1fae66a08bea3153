"""The built extension, the wheel and the generated schema."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from whichsense import extension, wire
from whichsense.paths import MODELS

ROOT = Path(__file__).parents[1]


def test_schema_file_is_current():
    stored = json.loads((MODELS / "messages.schema.json").read_bytes())
    current = json.loads(json.dumps(wire.schema()))
    assert stored == current, "Run: python -m whichsense.wire > shared_models/messages.schema.json"


def test_each_browser_gets_only_its_own_keys():
    chrome, firefox = extension.manifest("chrome"), extension.manifest("firefox")
    assert chrome["background"].keys() & {"service_worker", "scripts"} == {"service_worker"}
    assert firefox["background"].keys() & {"service_worker", "scripts"} == {"scripts"}
    assert "browser_specific_settings" in firefox.keys() - chrome.keys()
    assert "key" not in firefox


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


def test_build_script_needs_only_the_standard_library():
    subprocess.run([sys.executable, "-S", ROOT / "build.py", "extension"], check=True, capture_output=True)
    for browser in extension.BROWSERS:
        with zipfile.ZipFile(ROOT / "dist" / f"{browser}.zip") as archive:
            assert json.loads(archive.read("manifest.json")) == extension.manifest(browser)


def test_wheel_works_away_from_the_checkout(home, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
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
