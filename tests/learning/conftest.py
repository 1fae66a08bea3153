import json
from contextlib import closing

import pytest
from click.testing import CliRunner

from whichsense.cli import main
from whichsense.jobs.settings import SettingsStore

from . import world

# Loaded by every Python process that a test starts. It notes where each socket is aimed, and stops any
# that is not aimed at loopback.
_RECORDER = """
import sys

NUMERIC = (None, "0.0.0.0", "127.0.0.1")

def record(event, arguments):
    if event in ("socket.connect", "socket.sendto"):
        host, port, *_ = arguments[1]
    elif event.startswith(("socket.getaddr", "socket.gethostby")) and arguments[0] not in NUMERIC:
        host, port = arguments[0], "lookup"
    else:
        return
    with open({log!r}, "a") as log:
        print(f"{{host}}:{{port}}", file=log)
    if host != "127.0.0.1":
        raise PermissionError(host)

sys.addaudithook(record)
"""


@pytest.fixture
def connections(tmp_path, monkeypatch):
    log = tmp_path / "connections"
    log.touch()
    (tmp_path / "sitecustomize.py").write_text(_RECORDER.format(log=str(log)))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return lambda: log.read_text().split()


@pytest.fixture
def allowed(web, home):
    with closing(SettingsStore(home)) as store:
        return store.change(allowed=True, rate=60_000)


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    lines = (json.dumps({"title": title, "text": text}) for title, text in world.pages())
    (folder / "pages.jsonl").write_text("\n".join(lines))
    return folder


@pytest.fixture
def cli(home):
    """Runs a command in this process, and returns what it printed."""

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.stderr if status else result.stdout

    return run
