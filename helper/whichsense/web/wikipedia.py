"""Wikipedia's API, or that of any MediaWiki with search and extracts."""

from urllib.parse import urlencode

import msgspec
from msgspec import Struct

from whichsense.dictionaries.text.lines import one_line
from whichsense.web.client import Client, decoded, failed
from whichsense.web.source import Page, Query
from whichsense.web.transfer import Reply

_MOST_INTRODUCTIONS = 20
_MOST_RESULTS = 500
_PASSING_ERRORS = ("maxlag", "ratelimited", "cirrussearch-too-busy-error")


class _Error(Struct):
    code: str = ""


class _Hit(Struct):
    title: str
    snippet: str = ""


class _Article(Struct):
    title: str
    extract: str = ""
    index: int = 0


class _Totals(Struct, frozen=True):
    totalhits: int | None = None


class _Results(Struct):
    search: list[_Hit] = []
    searchinfo: _Totals = _Totals()
    pages: list[_Article] | dict[str, _Article] = []


class _Answer(Struct):
    query: _Results | None = None
    error: _Error | None = None
    warnings: object = None
    batchcomplete: object = None


class Wikipedia:
    """A search is one request. A full article would cost one more each, so a page is the words around the
    match, with the article's introduction for the first twenty."""

    name = "wikipedia"
    is_remote = True

    def __init__(self, address: str, client: Client) -> None:
        self._address = address
        self._client = client

    def search(self, query: Query, most: int) -> list[Page]:
        address = self._request(
            query,
            srlimit=min(most, _MOST_RESULTS),
            srprop="snippet",
            generator="search",
            gsrsearch=query.quoted(),
            gsrlimit=min(most, _MOST_INTRODUCTIONS),
            prop="extracts",
            exintro=1,
            explaintext=1,
            exlimit="max",
        )
        return self._client.cache.through(address, list[Page], lambda: _pages(self._results(address)))

    def count(self, query: Query) -> int:
        address = self._request(query, srlimit=1, srprop="")

        def fetch() -> int:
            if (total := self._results(address).searchinfo.totalhits) is None:
                raise failed(address, "it does not count its results", "Choose another source.")
            return total

        return self._client.cache.through(address, int, fetch)

    def close(self) -> None:
        self._client.close()

    def _request(self, query: Query, **more: str | int) -> str:
        common = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5, "list": "search"}
        return f"{self._address}?{urlencode({**common, 'srsearch': query.quoted(), **more})}"

    def _results(self, address: str) -> _Results:
        answer = decoded(address, self._client.ask(address, _is_busy), _Answer)
        if answer.error:
            raise failed(address, f"it reported {answer.error.code[:60]!r}")
        # A generator that finds nothing leaves `query` out, and so does a wiki that cannot search.
        if answer.query is None and (answer.warnings or answer.batchcomplete is None):
            raise failed(address, "it did not search")
        return answer.query or _Results()


def _is_busy(reply: Reply) -> bool:
    """These errors arrive as HTTP 200."""
    try:
        error = msgspec.json.decode(reply.body, type=_Answer).error
    except msgspec.DecodeError, UnicodeError, RecursionError:
        return False
    return error is not None and error.code in _PASSING_ERRORS


def _pages(results: _Results) -> list[Page]:
    articles = results.pages.values() if isinstance(results.pages, dict) else results.pages
    snippets = {hit.title: one_line(hit.snippet) for hit in results.search}
    introductions = {each.title: each.extract for each in sorted(articles, key=lambda each: each.index)}
    return [
        Page(title, "\n".join([title, snippets.get(title, ""), introductions.get(title, "")]))
        for title in snippets | introductions
    ]
