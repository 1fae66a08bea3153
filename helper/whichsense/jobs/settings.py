"""What the reader has agreed to, and where pages come from."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, Struct

from whichsense.database import Database
from whichsense.dictionaries.store import Dictionary
from whichsense.errors import WhichsenseError

FORMAT = 1
_SCHEMA = "CREATE TABLE settings (id INTEGER PRIMARY KEY, body BLOB NOT NULL)"

SourceName = Literal["wikipedia", "searxng", "corpus"]
_Address = Annotated[str, Meta(max_length=2_000)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    allowed: bool = False
    """Whether anything may leave this computer."""
    paused: bool = False
    source: SourceName = "wikipedia"
    address: _Address = ""
    """The API's address, or the corpus's folder. Empty means English Wikipedia."""
    contact: Annotated[str, Meta(max_length=200, pattern=r"^[ -'*-~]*\Z")] = ""
    """For the User-Agent, so it is printable ASCII without brackets."""
    rate: Annotated[int, Meta(ge=1, le=60_000)] = 180
    """Requests a minute to the source."""
    wiktionary: bool = True
    shared: dict[str, str] = {}
    """The imported dictionaries whose words may be sent, with the fingerprint that each had then."""

    @property
    def is_local(self) -> bool:
        return self.source == "corpus"

    @property
    def can_learn(self) -> bool:
        return self.allowed or self.is_local

    @property
    def source_address(self) -> str:
        return self.address or os.environ.get("WHICHSENSE_WIKIPEDIA") or "https://en.wikipedia.org/w/api.php"

    @property
    def wiktionary_address(self) -> str:
        return os.environ.get("WHICHSENSE_WIKTIONARY") or "https://en.wiktionary.org/api/rest_v1"

    @property
    def hosts(self) -> list[str]:
        addresses = [self.source_address] * (not self.is_local) + [self.wiktionary_address] * self.wiktionary
        return list(dict.fromkeys(urlsplit(address).hostname or address for address in addresses))

    def shareable(self, dictionaries: Iterable[Dictionary]) -> list[Dictionary]:
        """Those whose words may go to the web, to a cluster or into a pack."""
        return [
            each
            for each in dictionaries
            if not each.bilingual and (not each.imported or self.shared.get(each.name) == each.fingerprint)
        ]

    def studied(self, dictionaries: Iterable[Dictionary]) -> list[Dictionary]:
        """Those whose words are learned. A local corpus sends nothing, so it serves them all."""
        if self.is_local:
            return [each for each in dictionaries if not each.bilingual]
        return self.shareable(dictionaries)

    def demand_consent(self) -> None:
        if not self.allowed:
            raise WhichsenseError(
                "no_consent",
                "Nothing is sent until you allow learning from the web. "
                "Allow it in the options, or run `whichsense learning allow`.",
            )

    def changed(self, **changes: Any) -> Settings:
        """Checked, with a corpus's folder made absolute."""
        if changes.get("source", self.source) != self.source:
            changes.setdefault("address", "")
        try:
            settings = msgspec.convert(msgspec.structs.asdict(self) | changes, Settings)
        except msgspec.ValidationError as error:
            advice = (
                "Give an e-mail or web address in plain ASCII" if "$.contact" in str(error) else "Correct it"
            )
            raise WhichsenseError(
                "bad_request", f"That setting cannot be used: {error}. {advice}."
            ) from error
        if changes.keys().isdisjoint(["source", "address"]):
            return settings
        return msgspec.structs.replace(settings, address=_checked(settings.source, settings.address.strip()))


class SettingsStore:
    """Safe under threads, and follows what other processes change."""

    def __init__(self, home: Path) -> None:
        self._database = Database(home / "learning-settings.sqlite", _SCHEMA, FORMAT)

    def current(self) -> Settings:
        for (body,) in self._database.rows("SELECT body FROM settings"):
            try:
                return msgspec.json.decode(body, type=Settings)
            except (msgspec.DecodeError, UnicodeError) as error:
                message = f"{self._database.path} is damaged. Move it away to start afresh."
                raise WhichsenseError("storage_failed", message) from error
        return Settings()

    def change(self, **changes: Any) -> Settings:
        with self._database.writing() as connection:
            settings = self.current().changed(**changes)
            connection.execute("REPLACE INTO settings VALUES (1, ?)", [msgspec.json.encode(settings)])
        return settings

    def share(self, dictionary: Dictionary, is_shared: bool) -> None:
        """It holds for this content only: another file under the same name may be confidential."""
        shared = {name: each for name, each in self.current().shared.items() if name != dictionary.name}
        self.change(shared=shared | ({dictionary.name: dictionary.fingerprint} if is_shared else {}))

    def close(self) -> None:
        self._database.close()


def _checked(source: SourceName, address: str) -> str:
    if source == "corpus":
        # Unlike Path's methods, these do not raise on an unknown user or a name that is too long.
        folder = os.path.expanduser(address) if address.isprintable() else ""  # noqa: PTH111
        if not os.path.isdir(folder):  # noqa: PTH112
            message = f"{address!r} is not a folder. Name one that holds your documents."
            raise WhichsenseError("bad_request", message)
        return str(Path(folder).resolve())
    if (address or source == "searxng") and not _is_endpoint(address):
        example = "https://search.example.org" if source == "searxng" else "https://example.org/w/api.php"
        raise WhichsenseError(
            "bad_request", f"{address!r} is not a source. Give an address such as {example}."
        )
    return address


def _is_endpoint(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return (
            parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and not parts.query
        )
    except ValueError:
        return False
