"""The checks of `whichsense doctor`. They repair nothing, and name the fix for what they find."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Literal

from msgspec import Struct

from whichsense import extension, pairing
from whichsense.dictionaries import store
from whichsense.dictionaries.library import BUILT_IN, Library
from whichsense.dictionaries.limits import GB, MB
from whichsense.errors import WhichsenseError
from whichsense.jobs.overview import overview
from whichsense.jobs.queue import JobQueue
from whichsense.jobs.settings import SettingsStore
from whichsense.messages import LookupReply, LookupRequest
from whichsense.paths import MODELS
from whichsense.service import control, instance
from whichsense.service.stores import STORES, verify
from whichsense.signatures.store import SignatureStore
from whichsense.wire import Status

# Enough to compile WordNet again, and for the caches to grow.
_ROOM_NEEDED = 200 * MB
_RESTART = "Run `whichsense service stop`, then `whichsense service start` or `whichsense serve`."
_RESTORE = "Run `whichsense data restore FILE`, or move the file away to start afresh."
_REINSTALL = "Install Whichsense again."


class Finding(Struct, frozen=True):
    verdict: Literal["ok", "note", "fault"]
    found: str
    fix: str = ""


def examine(home: Path) -> Iterator[tuple[str, Finding]]:
    """Each check's findings, under its name. One that cannot be made is a fault, and the others go on."""
    for name, check in _CHECKS.items():
        try:
            yield from ((name, finding) for finding in check(home))
        except WhichsenseError as error:
            # Its message ends with the fix.
            yield name, Finding("fault", error.message)
        except OSError as error:
            yield (
                name,
                Finding("fault", f"{error}.", "Check the file's permissions, and that its disk has room."),
            )


def _port(home: Path) -> Iterator[Finding]:
    if port := pairing.running_port(home):
        yield Finding("ok", f"The helper answers on port {port}.")
    elif instance.is_running(home):
        yield Finding("fault", "The helper is starting, or is stuck.", f"If this lasts a minute: {_RESTART}")
    else:
        service = control.installed(home)
        port = service.installation.port if service else pairing.last_port(home) or pairing.DEFAULT_PORT
        pairing.listen(port, pairing.token(home)).close()
        command = "service start" if service else "service install`, or `whichsense serve"
        yield Finding(
            "fault", f"The helper is not running. Port {port} is free.", f"Run `whichsense {command}`."
        )


def _service(home: Path) -> Iterator[Finding]:
    if not (service := control.installed(home)):
        yield Finding("note", "The helper does not start at log-in.", "Run `whichsense service install`.")
    elif not Path(service.installation.python).exists():
        found = f"The service runs {service.installation.python}, which is gone."
        yield Finding("fault", found, "Run `whichsense service install` again.")
    else:
        yield Finding("ok", f"The helper starts at log-in, through {service.starter.name}.")


def _pairing(home: Path) -> Iterator[Finding]:
    status = _status(home)
    if not status:
        yield Finding("note", "It can be checked only while the helper runs.")
    elif status.extension_version:
        yield Finding("ok", "A paired extension has used the helper.")
    else:
        yield Finding(
            "note",
            "No extension has used the helper since it started.",
            "Point at a word. If the card says it is not paired, open the address from `whichsense pair`.",
        )


def _versions(home: Path) -> Iterator[Finding]:
    version, status = extension.version(), _status(home)
    if status and status.version != version:
        yield Finding("fault", f"Version {version} is installed, but {status.version} still runs.", _RESTART)
    elif status and status.extension_version not in ("", version):
        yield Finding(
            "fault",
            f"The helper is version {version}, and the extension {status.extension_version}.",
            f"Reload the extension on the browser's extensions page, from {home / 'extension'}.",
        )
    else:
        both = " and the extension" if status and status.extension_version else ""
        yield Finding("ok", f"The helper{both}: {version}.")


def _dictionaries(home: Path) -> Iterator[Finding]:
    with closing(Library(home)) as library:
        installed = library.installed()
    for name, item in installed.items():
        try:
            store.Dictionary(library.folder / item.file, name).close()
            verify(library.folder / item.file, store.FORMAT)
        except WhichsenseError:
            source = name if name == BUILT_IN or not item.summary.imported else "FILE"
            fix = f"Run `whichsense dictionaries add {source} --name {name}`."
            yield Finding("fault", f"The compiled file of {name} is missing, damaged or outdated.", fix)
    if enabled := [name for name, item in installed.items() if item.enabled]:
        yield Finding("ok", f"Switched on: {', '.join(enabled)}.")
    elif installed:
        yield Finding("fault", "All are switched off.", f"Run `whichsense dictionaries enable {BUILT_IN}`.")
    else:
        yield Finding("note", "None is compiled yet. The first start does that.")


def _model(home: Path) -> Iterator[Finding]:
    from whichsense.ranking.encoder import shipped_encoder

    try:
        digest = hashlib.sha256((MODELS / "encoder/encoder.onnx").read_bytes()).hexdigest()
        is_sound = shipped_encoder().fingerprint == digest
    # The runtime and the tokenizer raise bare exceptions at a damaged file.
    except Exception:
        is_sound = False
    if not is_sound:
        yield Finding("fault", f"The encoder in {MODELS} is missing or damaged.", _REINSTALL)
    elif port := pairing.running_port(home):
        trial = LookupRequest(before="They fished from the ", word="bank", private=True)
        pairing.ask(port, "/v1/lookup", LookupReply, trial, pairing.token(home))
        yield Finding("ok", "The encoder matches its checksum, and the helper ranked a trial word.")
    else:
        yield Finding("ok", "The encoder loads, and matches its checksum.")


def _worker(home: Path) -> Iterator[Finding]:
    with (
        closing(SettingsStore(home)) as settings,
        closing(JobQueue(home)) as queue,
        closing(SignatureStore(home)) as signatures,
        closing(Library(home)) as library,
    ):
        learning = overview(settings.current(), queue, signatures, library)
    counts = f"Words learned: {learning.learned:,}; waiting: {learning.waiting:,}."
    if learning.state == "not_allowed":
        yield Finding(
            "note", "Learning from the web is off.", "If you want it, run `whichsense learning allow`."
        )
    elif learning.state == "paused":
        yield Finding("note", f"Learning is paused. {counts}", "Run `whichsense learning resume`.")
    elif learning.hold and learning.waiting:
        fix = "It tries again by itself. `whichsense learning` shows its source."
        yield Finding("fault", f"Learning is held up: {learning.hold.problem} {counts}", fix)
    elif failing := [job for job in learning.queue if job.attempts > 2]:
        fix = "`whichsense service logs --worker` and `whichsense learning` say why."
        yield Finding("fault", f"The worker keeps failing on {len(failing)} of its words. {counts}", fix)
    else:
        yield Finding("ok", counts)


def _data(home: Path) -> Iterator[Finding]:
    faults = []
    for name in (name for name in STORES if (home / name).exists()):
        try:
            verify(home / name, STORES[name].format)
        except WhichsenseError as error:
            fix = {"damaged_file": _RESTORE, "storage_failed": "Check its permissions, and the disk."}
            faults.append(
                Finding("fault", f"{error} It holds {STORES[name].holds}.", fix.get(error.code, ""))
            )
    yield from faults or [Finding("ok", f"Your data in {home} is sound.")]


def _disk(home: Path) -> Iterator[Finding]:
    free = shutil.disk_usage(home).free
    if free < _ROOM_NEEDED:
        fix = f"Free some space. {home / 'cache'} can be deleted while the helper is stopped."
        yield Finding("fault", f"Only {free // MB} MB are free.", fix)
    else:
        tempfile.TemporaryFile(dir=home).close()
        yield Finding("ok", f"{free / GB:.1f} GB are free.")


def _status(home: Path) -> Status | None:
    token, port = pairing.token(home), pairing.running_port(home)
    return pairing.ask(port, "/v1/status", Status, secret=token) if port else None


_CHECKS: dict[str, Callable[[Path], Iterator[Finding]]] = {
    "port": _port,
    "service": _service,
    "pairing": _pairing,
    "versions": _versions,
    "dictionaries": _dictionaries,
    "model": _model,
    "worker": _worker,
    "data": _data,
    "disk": _disk,
}
