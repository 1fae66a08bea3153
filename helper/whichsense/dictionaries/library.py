"""The installed dictionaries."""

import logging
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from urllib.parse import urlsplit

from whichsense.dictionaries import catalogue
from whichsense.dictionaries.progress import Report, terminal_bar
from whichsense.dictionaries.registry import Choices, Installed, Registry
from whichsense.dictionaries.store import Dictionary, Summary
from whichsense.errors import WhichsenseError

BUILT_IN = "wordnet"
_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*|[0-9a-f:]+")
_log = logging.getLogger(__name__)


class Library:
    """Safe under threads, and follows what other processes change."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / "dictionaries"
        self.folder.mkdir(parents=True, exist_ok=True)
        self._registry = Registry(home)
        self._lock = threading.RLock()
        self._is_set_up = False
        self._choices = Choices()
        self._by_file: dict[str, Dictionary] = {}
        self._selections: dict[tuple[str, ...] | None, tuple[Dictionary, ...]] = {}

    def open(self, names: Sequence[str] | None = None) -> tuple[Dictionary, ...]:
        """The enabled dictionaries in the reader's order, less any that is damaged, or exactly the named."""
        selection = None if names is None else tuple(dict.fromkeys(names))
        with self._lock:
            if not self._is_set_up:
                self.set_up()
            while True:
                self._refresh()
                try:
                    return self._select(selection)
                except WhichsenseError:
                    # Another process may have replaced a file between the two steps.
                    if self._registry.current() is self._choices:
                        raise

    def installed(self) -> dict[str, Installed]:
        """By name, in the reader's order."""
        return dict(self._registry.current().installed)

    def preferred(self, site: str) -> frozenset[str]:
        """The names preferred everywhere, or on this host or a domain above it."""
        host = "." + site.lower().rstrip(".")
        return frozenset(
            name
            for name, item in self._registry.current().installed.items()
            if item.preferred or any(host.endswith("." + domain) for domain in item.preferred_sites)
        )

    def set_up(self, progress: Report | None = None) -> None:
        """Compile the dictionaries that are on from the start, where they are missing."""
        self.built_in(progress).close()
        try:
            self._add_if(self._lacks_system_gcide, catalogue.GCIDE, progress)
        except WhichsenseError as error:
            _log.warning(
                "The system's GCIDE was left out. Add it with `whichsense dictionaries add gcide`. %s", error
            )
            with self._registry.changing() as choices:
                choices.declined.add(catalogue.GCIDE)
        self._is_set_up = True

    def built_in(self, progress: Report | None = None) -> Dictionary:
        """WordNet, compiled again if it is missing, damaged or outdated. The caller closes it."""
        self._add_if(self._lacks_wordnet, BUILT_IN, progress)
        return self._open_wordnet()

    def add(self, source: str | Path, name: str | None = None, progress: Report | None = None) -> str:
        """Import a file, or a dictionary of the catalogue, and return its name.

        Giving the name of an installed dictionary replaces it and keeps its settings.
        """
        # The readers are slow to load, and lookups never need them.
        from whichsense.dictionaries.importing import import_dictionary

        return import_dictionary(self, source, name, progress or (lambda _: None))

    def install(self, name: str, compiled: Path, summary: Summary) -> None:
        """Take over a compiled file. It gets a name of its own, as Windows cannot replace an open file."""
        file = f"{name}-{compiled.parent.name}.sqlite"
        with self._registry.changing() as choices:
            compiled.replace(self.folder / file)
            item = choices.installed.setdefault(name, Installed(file, summary))
            item.file, item.summary = file, summary
        self._delete_unlisted_files()

    def remove(self, name: str) -> None:
        if name == BUILT_IN:
            raise WhichsenseError(
                "built_in", "WordNet is built in and cannot be removed. Disable it instead."
            )
        with self._registry.changing() as choices:
            _find(choices, name)
            del choices.installed[name]
            choices.declined.add(name)
        self._delete_unlisted_files()

    def enable(self, name: str) -> None:
        self.change(name, enabled=True)

    def disable(self, name: str) -> None:
        self.change(name, enabled=False)

    def prefer(self, name: str, everywhere: bool | None = None, sites: Sequence[str] | None = None) -> None:
        self.change(name, preferred=everywhere, preferred_sites=sites)

    def change(
        self,
        name: str,
        *,
        enabled: bool | None = None,
        preferred: bool | None = None,
        preferred_sites: Sequence[str] | None = None,
    ) -> None:
        """Change the settings that are given, all or none."""
        with self._registry.changing() as choices:
            item = _find(choices, name)
            if enabled is not None:
                item.enabled = enabled
            if preferred is not None:
                item.preferred = preferred
            if preferred_sites is not None:
                item.preferred_sites = tuple(dict.fromkeys(map(_host, preferred_sites)))

    def reorder(self, names: Sequence[str]) -> None:
        """Put these first. The others follow in their present order."""
        with self._registry.changing() as choices:
            choices.installed = {name: _find(choices, name) for name in names} | choices.installed

    def close(self) -> None:
        with self._lock:
            for dictionary in self._by_file.values():
                dictionary.close()
            self._registry.close()

    def _refresh(self) -> None:
        choices = self._registry.current()
        if choices is not self._choices:
            files = {item.file for item in choices.installed.values()}
            self._by_file = {file: opened for file, opened in self._by_file.items() if file in files}
            self._selections = {}
            self._choices = choices

    def _select(self, selection: tuple[str, ...] | None) -> tuple[Dictionary, ...]:
        if selection not in self._selections:
            opened = self._open_enabled() if selection is None else map(self._open, selection)
            self._selections[selection] = tuple(opened)
        return self._selections[selection]

    def _open_enabled(self) -> Iterator[Dictionary]:
        for name in (name for name, item in self._choices.installed.items() if item.enabled):
            try:
                yield self._open(name)
            except WhichsenseError as error:
                if self._registry.current() is not self._choices:
                    raise
                _log.warning("%s Until then, lookups go on without it.", error)

    def _open(self, name: str) -> Dictionary:
        file = _find(self._choices, name).file
        if file not in self._by_file:
            self._by_file[file] = Dictionary(self.folder / file, name)
        return self._by_file[file]

    def _open_wordnet(self) -> Dictionary:
        return Dictionary(self.folder / _find(self._registry.current(), BUILT_IN).file, BUILT_IN)

    def _lacks_wordnet(self) -> bool:
        try:
            self._open_wordnet().close()
        except WhichsenseError:
            return True
        return False

    def _lacks_system_gcide(self) -> bool:
        choices = self._registry.current()
        if catalogue.GCIDE in choices.installed or catalogue.GCIDE in choices.declined:
            return False
        return any(offer.name == catalogue.GCIDE for offer in catalogue.system_offers())

    def _add_if(self, is_lacking: Callable[[], bool], name: str, progress: Report | None) -> None:
        if is_lacking():
            from filelock import FileLock

            # Whoever waits for the lock finds the work done.
            with FileLock(self.folder / f"{name}.lock"):
                if is_lacking():
                    with nullcontext(progress) if progress else terminal_bar() as report:
                        self.add(name, name, report)

    def _delete_unlisted_files(self) -> None:
        with self._registry.changing() as choices:
            listed = {item.file for item in choices.installed.values()}
            for path in self.folder.glob("*.sqlite"):
                if path.name not in listed:
                    # Windows refuses while a lookup has it open. The next change tries again.
                    with suppress(OSError):
                        path.unlink()


def _find(choices: Choices, name: str) -> Installed:
    if name not in choices.installed:
        names = ", ".join(choices.installed) or "none"
        raise WhichsenseError("not_found", f"No dictionary is named {name!r}. Installed: {names}.")
    return choices.installed[name]


def _host(site: str) -> str:
    """The host in what a reader types or pastes: a name, a wildcard or a whole address."""
    address = site.strip().removeprefix("*.")
    with suppress(ValueError):
        host = urlsplit(address if "//" in address else f"//{address}").hostname or ""
        host = host.rstrip(".").removeprefix("www.").encode("idna").decode()
        if _HOST.fullmatch(host):
            return host
    raise WhichsenseError("bad_site", f"{site!r} is not a site. Give a host name such as example.org.")
