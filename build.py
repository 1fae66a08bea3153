#!/usr/bin/env python3
"""Set up, run, check and package Whichsense. Needs nothing but the Python in .python-version."""

import argparse
import hashlib
import json
import os
import runpy
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
DIST = ROOT / "dist"
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
SCRIPTS = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = SCRIPTS / ("python.exe" if WINDOWS else "python")
NPM_QUIET = ("--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error")

# The programs that the checks need, under the Debian packages that provide them.
TEST_PROGRAMS = {
    "chromium": ("chromium", "chromium-browser"),
    "chromium-driver": ("chromedriver",),
    "firefox-esr": ("firefox-esr", "firefox"),
    "npm": ("npm",),
}
if sys.platform == "linux":
    # These check the files that `whichsense service` writes.
    TEST_PROGRAMS |= {
        "desktop-file-utils": ("desktop-file-validate",),
        "libglib2.0-bin": ("gio",),
        "systemd": ("systemd-analyze",),
    }

PDFJS = ROOT / "extension/viewer/pdfjs"
# The legacy build also runs in long-term releases of browsers. The Liberation fonts are left out because
# they are under the GPL, and the script engine because the viewer runs nothing that a PDF brings.
PDFJS_PARTS = (
    "LICENSE",
    "legacy/build/pdf.min.mjs",
    "legacy/build/pdf.worker.min.mjs",
    "legacy/web/pdf_viewer.css",
    "legacy/web/pdf_viewer.mjs",
    "legacy/web/images/annotation-*",
    "legacy/web/images/loading*",
    "cmaps/*",
    "iccs/*",
    "standard_fonts/Foxit*",
    "standard_fonts/LICENSE_FOXIT",
    "wasm/LICENSE*",
    "wasm/jbig2.wasm",
    "wasm/openjpeg.wasm",
    "wasm/qcms_bg.wasm",
)


def call(*command: object) -> bool:
    words = [str(word) for word in command]
    print("$", shlex.join(words), flush=True)
    return subprocess.run(words, cwd=ROOT, check=False).returncode == 0


def require(*command: object) -> None:
    if not call(*command):
        sys.exit("That command failed. Put right what it reports above, then run this again.")


def install_once(stamp: Path, source: Path, *command: object) -> None:
    """Run an install unless it has already succeeded for this version of `source`, in this folder."""
    digest = hashlib.sha256(os.fsencode(ROOT) + source.read_bytes()).hexdigest()
    if not stamp.is_file() or stamp.read_text() != digest:
        require(*command)
        stamp.write_text(digest)


def is_pinned_python(program: str | Path, version: str) -> bool:
    if not shutil.which(program):
        return False
    answer = subprocess.run([program, "--version"], cwd=ROOT, capture_output=True, text=True)
    return answer.stdout.startswith(f"Python {version}.")


def make_environment(version: str) -> None:
    """With the pinned Python, whichever runs this file: onnxruntime has no build for a later one."""
    python = next(
        (each for each in (sys.executable, f"python{version}") if is_pinned_python(each, version)), None
    )
    if not python:
        sys.exit(f"Whichsense needs Python {version}. Install it, and run this file with it.")
    if subprocess.run([python, "-c", "import ensurepip"], cwd=ROOT, capture_output=True).returncode:
        package = f"python{version}-venv"
        sys.exit(f"This Python cannot make environments. On Debian or Ubuntu: sudo apt install {package}")
    require(python, "-m", "venv", "--clear", VENV)


def set_up_python(extra: str = "") -> None:
    version = (ROOT / ".python-version").read_text().strip()
    if not is_pinned_python(PYTHON, version) or not shutil.which("pip", path=SCRIPTS):
        make_environment(version)
    target = f".[{extra}]" if extra else "."
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--editable", target]
    install_once(VENV / f"installed-{extra or 'base'}", ROOT / "pyproject.toml", *pip)


def set_up_programs() -> None:
    missing = [package for package, names in TEST_PROGRAMS.items() if not any(map(shutil.which, names))]
    if not missing:
        return
    if WINDOWS or os.geteuid() != 0 or not shutil.which("apt-get"):
        programs = ", ".join(TEST_PROGRAMS[package][0] for package in missing)
        sys.exit(
            f"The checks need these on the PATH (npm with Node.js 26 or later): {programs}.\n"
            f"On Debian: sudo apt install {' '.join(missing)}"
        )
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    require("apt-get", "update", "--quiet")
    require("apt-get", "install", "--quiet", "--yes", "--no-install-recommends", *missing)


def set_up_geckodriver() -> None:
    prefix = VENV / "geckodriver"
    if shutil.which("geckodriver") or shutil.which("geckodriver", path=prefix / "bin"):
        return
    conda = next(filter(None, map(shutil.which, ["micromamba", "mamba", "conda"])), None)
    if not conda:
        sys.exit(
            "The checks need geckodriver on the PATH. Take it from Mozilla's releases, or run "
            "`brew install geckodriver` or `cargo install geckodriver`."
        )
    channel = ["--override-channels", "--channel", "conda-forge"]
    require(conda, "create", "--yes", "--quiet", "--prefix", prefix, *channel, "geckodriver")


def set_up_pdfjs() -> bool:
    """Put the pinned pdf.js among the extension's sources, or say how to. All else works without it."""
    pin = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]["node_modules/pdfjs-dist"]
    stamp, wanted = PDFJS / ".pinned", "\n".join([pin["integrity"], *PDFJS_PARTS])
    if stamp.is_file() and stamp.read_text() == wanted:
        return True
    shutil.rmtree(PDFJS, ignore_errors=True)
    npm = shutil.which("npm")
    # In a folder of its own, so that the checks' packages are neither fetched nor removed.
    with tempfile.TemporaryDirectory() as folder:
        for name in ("package.json", "package-lock.json"):
            shutil.copy(ROOT / name, folder)
        only_pdfjs = ["--omit=dev", "--omit=optional", "--ignore-scripts", "--fetch-retries=0"]
        if not npm or not call(npm, "ci", "--prefix", folder, *only_pdfjs, *NPM_QUIET):
            remedy = "put right what npm reports above" if npm else "install Node.js with npm"
            print(f"Building without the PDF viewer. To add it, {remedy}, then run this again.", flush=True)
            return False
        fetched = Path(folder, "node_modules/pdfjs-dist")
        for file in (file for part in PDFJS_PARTS for file in fetched.glob(part)):
            copy = PDFJS / file.relative_to(fetched)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
    stamp.write_text(wanted)
    return True


def run(options: list[str]) -> None:
    """Set up and start the helper. Further options go to `whichsense serve`."""
    set_up_python()
    extension([])
    if not shutil.which("whichsense"):
        activate = SCRIPTS / "activate" if WINDOWS else f"source {shlex.quote(str(SCRIPTS / 'activate'))}"
        print(f"To put the `whichsense` command on the PATH in another terminal, run: {activate}", flush=True)
    serve = [str(PYTHON), "-m", "whichsense", "serve", *options]
    if WINDOWS:
        sys.exit(subprocess.call(serve))
    # Becoming the helper lets signals reach it.
    os.execv(PYTHON, serve)


def test(options: list[str]) -> None:
    """Set up and run every check. Further options go to pytest."""
    set_up_programs()
    set_up_python("dev")
    set_up_geckodriver()
    if not set_up_pdfjs():
        sys.exit("The checks need the PDF viewer.")
    npm = shutil.which("npm")
    install_once(ROOT / "node_modules" / ".installed", ROOT / "package-lock.json", npm, "ci", *NPM_QUIET)
    checks: dict[str, list[object]] = {
        "ruff check": [PYTHON, "-m", "ruff", "check"],
        "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
        "mypy": [PYTHON, "-m", "mypy"],
        "npm run lint": [npm, "run", "lint"],
        "npm run types": [npm, "run", "types"],
        "pytest": [PYTHON, "-m", "pytest", *options],
    }
    failed = [name for name, command in checks.items() if not call(*command)]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


def extension(_options: list[str]) -> None:
    """Write dist/chrome, dist/firefox and their zips."""
    set_up_pdfjs()
    # Run as a file, because importing the package needs its dependencies.
    builder = runpy.run_path(str(ROOT / "helper/whichsense/extension.py"))
    for browser in builder["BROWSERS"]:
        folder = builder["build"](browser, DIST / browser)
        archive = shutil.make_archive(str(folder), "zip", folder)
        print(f"Built {folder} and {archive}", flush=True)


def package(_options: list[str]) -> None:
    """Write the wheel and the extension to dist."""
    set_up_python()
    extension([])
    require(PYTHON, "-m", "pip", "wheel", "--disable-pip-version-check", "--no-deps", "-w", DIST, ".")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for action in (run, test, extension, package):
        commands.add_parser(action.__name__, help=action.__doc__).set_defaults(action=action)
    chosen, options = parser.parse_known_args()
    if options and chosen.action not in (run, test):
        parser.error(f"unrecognised arguments: {' '.join(options)}")
    try:
        chosen.action(options)
    except OSError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
