"""Running the real command, and waiting for real processes."""

import os
import subprocess
import sys
import time

COMMAND = [sys.executable, "-m", "whichsense"]


def run(*arguments, home, stdin="", command=COMMAND):
    return subprocess.run(
        [*command, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"WHICHSENSE_HOME": str(home)},
        timeout=180,
    )


def output(*arguments, home, **options):
    result = run(*arguments, home=home, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def complaint(result):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


def eventually(probe, seconds=120):
    """The first true value that `probe` gives. The limit is generous, for a loaded machine."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value
