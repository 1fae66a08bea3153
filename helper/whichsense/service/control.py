"""The background service. A user has one, which serves one data folder."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

import msgspec
import platformdirs
from msgspec import Struct

from whichsense import pairing
from whichsense.dictionaries.library import Library
from whichsense.errors import WhichsenseError
from whichsense.paths import write_private
from whichsense.service import instance, logs, starters
from whichsense.service.starters.starter import Command, Starter

_START_SECONDS = 60


class Installation(Struct, frozen=True):
    format: Literal[1]
    python: str
    home: str
    port: int

    @property
    def command(self) -> Command:
        # -P keeps the working directory off the import path. A service inherits no variables, hence --home.
        options = ["--no-browser", "--port", str(self.port), "--home", self.home]
        return [self.python, "-P", "-m", "whichsense", "serve", *options]


class Service(Struct, frozen=True):
    installation: Installation
    starter: Starter


def installed(home: Path | None = None) -> Service | None:
    """The service, if there is one and it serves this folder."""
    try:
        installation = msgspec.json.decode(_record().read_bytes(), type=Installation)
    except FileNotFoundError, msgspec.DecodeError:
        return None
    if home and Path(installation.home).resolve() != home.resolve():
        return None
    present = (starter for starter in starters.for_this_system() if starter.is_installed())
    return next((Service(installation, starter) for starter in present), None)


def install(home: Path, port: int) -> Service:
    """Takes the place of an earlier service, and of a helper that runs in a terminal. Does not start it."""
    installation = Installation(1, sys.executable, str(home), port)
    if not all(word.isprintable() for word in installation.command):
        raise WhichsenseError(
            "service_failed",
            f"A service cannot use {home} or {sys.executable}: rename the odd characters away.",
        )
    if port not in (pairing.running_port(home), (earlier := installed()) and earlier.installation.port):
        pairing.listen(port, pairing.token(home)).close()
    uninstall()
    instance.stop(home)
    starter = next(starter for starter in starters.for_this_system() if starter.is_available())
    _record().parent.mkdir(parents=True, exist_ok=True)
    write_private(_record(), msgspec.json.encode(installation))
    starter.install(installation.command)
    return Service(installation, starter)


def uninstall() -> bool:
    """Whether there was a service."""
    if service := installed():
        stop(Path(service.installation.home))
    present = [starter for starter in starters.for_this_system() if starter.is_installed()]
    for starter in present:
        starter.uninstall()
    _record().unlink(missing_ok=True)
    return bool(present)


def start(home: Path) -> int:
    """Returns the port once the helper answers on it."""
    if port := pairing.running_port(home):
        return port
    service = installed(home)
    if not service:
        raise WhichsenseError(
            "no_service", f"No service is installed for {home}. Run `whichsense service install`."
        )
    logged = logs.tail(home, "helper", 1)
    if not instance.is_running(home):
        # What can go wrong or take long happens here, where the reader sees it.
        pairing.listen(service.installation.port, pairing.token(home)).close()
        with closing(Library(home)) as library:
            library.set_up()
        service.starter.start(service.installation.command)
    deadline = time.monotonic() + _START_SECONDS
    while not (port := pairing.running_port(home)):
        if (last := logs.tail(home, "helper", 1)) != logged and last and logs.NO_START in last[0]:
            raise WhichsenseError("service_failed", last[0][last[0].index(logs.NO_START) :])
        if time.monotonic() > deadline:
            raise WhichsenseError(
                "service_failed", "The helper did not start. `whichsense service logs` may say why."
            )
        time.sleep(0.1)
    return port


def stop(home: Path) -> bool:
    """Whether a helper was running. It may have been started by the service or by hand."""
    if not home.is_dir():
        return False
    was_running = instance.is_running(home)
    if service := installed(home):
        service.starter.stop()
    instance.stop(home)
    return was_running


@contextmanager
def paused(home: Path) -> Iterator[None]:
    """No helper has the folder meanwhile. A service that was running is started again."""
    was_running = stop(home)
    try:
        with instance.sole(home):
            yield
    finally:
        if was_running and installed(home):
            start(home)


def _record() -> Path:
    return platformdirs.user_config_path("whichsense", False) / "service.json"
