"""The installed and available dictionaries, as the options page and the command line show them."""

from msgspec import Struct

from whichsense.dictionaries import catalogue
from whichsense.dictionaries.entry import Kind
from whichsense.dictionaries.library import BUILT_IN, Library
from whichsense.dictionaries.registry import Installed
from whichsense.dictionaries.store import Dictionary
from whichsense.errors import WhichsenseError


class InstalledDictionary(Struct, frozen=True):
    name: str
    title: str
    licence: str
    credit: str
    kind: Kind
    bilingual: bool
    words: int
    senses: int
    bytes: int
    enabled: bool
    builtin: bool
    preferred: bool
    preferred_sites: tuple[str, ...]
    problem: str
    """Why lookups go without it; empty if it can be read."""


class AvailableDictionary(Struct, frozen=True):
    name: str
    title: str
    description: str
    licence: str
    bytes: int
    origin: str


class Listing(Struct, frozen=True):
    installed: list[InstalledDictionary]
    available: list[AvailableDictionary]


def listing(library: Library) -> Listing:
    installed = library.installed()
    return Listing(
        [_describe(library, name, item) for name, item in installed.items()],
        [
            AvailableDictionary(
                name, offer.title, offer.description, offer.licence, offer.bytes, offer.origin
            )
            for name, offer in catalogue.offers().items()
            if name not in installed
        ],
    )


def _describe(library: Library, name: str, item: Installed) -> InstalledDictionary:
    size, problem = 0, ""
    # A dictionary whose file is lost must still be listed, so that it can be removed.
    try:
        Dictionary(library.folder / item.file, name).close()
        size = (library.folder / item.file).stat().st_size
    except (WhichsenseError, OSError) as error:
        problem = str(error)
    summary = item.summary
    return InstalledDictionary(
        name=name,
        title=summary.title,
        licence=summary.licence,
        credit=summary.credit,
        kind=summary.kind,
        bilingual=summary.bilingual,
        words=summary.words,
        senses=summary.senses,
        bytes=size,
        enabled=item.enabled,
        builtin=name == BUILT_IN,
        preferred=item.preferred,
        preferred_sites=item.preferred_sites,
        problem=problem,
    )
