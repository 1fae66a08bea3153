"""Fixtures for every test: a data folder with WordNet ready, and a real helper on it."""

import os
import re
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
import requests
from hypothesis import settings
from msgspec.structs import replace

from learning import world
from whichsense import pairing
from whichsense.dictionaries import catalogue
from whichsense.dictionaries.library import Library

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Helper:
    """A `whichsense serve` process, which keeps its port when started again."""

    def __init__(self, home: Path, log: Path) -> None:
        self.home = home
        self.log = log
        self.port = 0
        self.token = pairing.token(home)
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"
        self.pair_url = pairing.pairing_address(self.port, self.token)

    def start(self, wrapper: Sequence[str] = (), options: Sequence[str] = ("--no-browser",)) -> None:
        serve = ["serve", *options, "--port", str(self.port)]
        command = [*wrapper, sys.executable, "-m", "whichsense", *serve]
        environment = os.environ | {"WHICHSENSE_HOME": str(self.home)}
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, env=environment, text=True
            )
        listening = re.search(r"127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert listening, f"The helper did not start:\n{self.log.read_text()}"
        self.port = int(listening[1])

    def ask(self, method: str, path: str, **options) -> requests.Response:
        with requests.Session() as session:
            session.trust_env = False
            session.headers["Authorization"] = f"Bearer {self.token}"
            return session.request(method, self.url + path, timeout=120, **options)

    def kill(self) -> None:
        self.process.kill()
        self.stop()

    def stop(self) -> None:
        if self.process.stdout.closed:
            return
        self.process.terminate()
        output, _ = self.process.communicate(timeout=30)
        with self.log.open("a") as log:
            log.write(output)


@pytest.fixture(scope="session", autouse=True)
def _isolated(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """Keep the developer's own data, the system's dictionaries and live services out of every test."""
    with pytest.MonkeyPatch.context() as patch, socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        patch.setenv("WHICHSENSE_WIKIPEDIA", f"{nowhere}/w/api.php")
        patch.setenv("WHICHSENSE_WIKTIONARY", f"{nowhere}/api/rest_v1")
        patch.setenv("WHICHSENSE_HOME", str(tmp_path_factory.mktemp("default-home")))
        patch.setenv("WHICHSENSE_DICTD_PATH", "")
        mirrors = tmp_path_factory.mktemp("catalogue") / "catalogue.json"
        offers = [replace(offer, address=f"{nowhere}/{name}") for name, offer in catalogue.offers().items()]
        mirrors.write_bytes(msgspec.json.encode(offers))
        patch.setenv("WHICHSENSE_CATALOGUE", str(mirrors))
        patch.setenv("WHICHSENSE_WARM", "0")
        yield


@pytest.fixture(scope="session")
def compiled_home(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """WordNet, compiled once for the run. Copy it before changing anything."""
    folder = tmp_path_factory.mktemp("compiled-home")
    with closing(Library(folder)) as library:
        library.set_up()
    return folder


@pytest.fixture
def home(
    compiled_home: Path, tmp_path_factory: pytest.TempPathFactory, monkeypatch: pytest.MonkeyPatch
) -> Iterator[Path]:
    folder = shutil.copytree(compiled_home, tmp_path_factory.mktemp("test") / "home")
    monkeypatch.setenv("WHICHSENSE_HOME", str(folder))
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="session")
def load(compiled_home, tmp_path_factory):
    """Imports a source and opens it. The tests share one library, which spares each a copy of WordNet."""
    with closing(Library(shutil.copytree(compiled_home, tmp_path_factory.mktemp("load") / "home"))) as shared:
        yield lambda source: shared.open([shared.add(source, "loaded")])[0]


@pytest.fixture
def web(monkeypatch):
    """Stands where Wikipedia and Wiktionary would be, for this process and any that it starts."""
    with world.serving() as running:
        monkeypatch.setenv("WHICHSENSE_WIKIPEDIA", running.wikipedia)
        monkeypatch.setenv("WHICHSENSE_WIKTIONARY", running.wiktionary)
        monkeypatch.setenv("no_proxy", "*")
        yield running


@pytest.fixture
def helper(home: Path) -> Iterator[Helper]:
    running = Helper(home, home.parent / "helper.log")
    yield running
    running.stop()


@pytest.fixture(scope="session")
def shared_helper(compiled_home: Path, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Helper]:
    """One helper for all the tests that neither stop it nor change its dictionaries."""
    folder = tmp_path_factory.mktemp("shared")
    running = Helper(shutil.copytree(compiled_home, folder / "home"), folder / "helper.log")
    yield running
    running.stop()
