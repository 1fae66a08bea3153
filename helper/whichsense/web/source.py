"""The one interface behind which pages are searched for."""

from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

from whichsense.errors import WhichsenseError
from whichsense.language.context import WORD

# Longer texts are books. Their beginning says enough about their topic.
LONGEST_PAGE = 200_000


class Page(Struct, frozen=True, array_like=True):
    address: str
    text: str


@dataclass(frozen=True)
class Query:
    terms: tuple[str, ...]
    """Words or phrases, all of which a page must have."""
    without: str = ""
    """A phrase that it must not have."""

    def quoted(self, longest: int = 300) -> str:
        """In the syntax that search engines share, and in plain lower case so that no word is an operator."""
        wanted = " ".join(f'"{term}"' if " " in term else term for term in map(plain, self.terms) if term)
        # The beginning of a long phrase is as good a sign of a quotation as the whole.
        unwanted = f"{plain(self.without)} "[: max(0, longest - len(wanted) - 3)].rpartition(" ")[0]
        return f'{wanted} -"{unwanted}"' if " " in unwanted else wanted


class Source(Protocol):
    name: str
    is_remote: bool
    """Whether a query leaves this computer."""

    def search(self, query: Query, most: int) -> list[Page]:
        """The best pages first. A failure raises `SourceError`: an empty list means that there are none."""

    def count(self, query: Query) -> int: ...

    def close(self) -> None: ...


class SourceError(WhichsenseError):
    """The code is `offline`, `rate_limited` or `source_failed`. `wait` is how long the source asked for."""

    def __init__(self, code: str, message: str, wait: float = 0.0) -> None:
        super().__init__(code, message)
        self.wait = wait


def plain(text: str) -> str:
    return " ".join(WORD.findall(text.lower()))
