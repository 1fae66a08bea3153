"""Any SearXNG instance, with the result pages downloaded."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from msgspec import Struct

from whichsense.web.client import Client, decoded, failed
from whichsense.web.source import Page, Query, SourceError

_MOST_DOWNLOADS = 10
_DOWNLOADS_AT_ONCE = 4


class _Result(Struct):
    url: str = ""
    title: str | None = None
    content: str | None = None


class _Answer(Struct):
    results: list[_Result]
    unresponsive_engines: list[object] = []
    number_of_results: float | None = None


class Searxng:
    name = "searxng"
    is_remote = True

    def __init__(self, address: str, client: Client) -> None:
        self._address = address.rstrip("/").removesuffix("/search")
        self._client = client

    def search(self, query: Query, most: int) -> list[Page]:
        results = self._answer(query).results[:most]
        with ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as pool:
            texts = list(pool.map(self._download, results[:_MOST_DOWNLOADS]))
        texts += [""] * (len(results) - len(texts))
        return [
            Page(result.url, f"{result.title or ''}\n{text or result.content or ''}")
            for result, text in zip(results, texts, strict=True)
        ]

    def count(self, query: Query) -> int:
        """Few engines give a total, so this is often only the length of the first page of results."""
        answer = self._answer(query)
        return max(int(answer.number_of_results or 0), len(answer.results))

    def close(self) -> None:
        self._client.close()

    def _answer(self, query: Query) -> _Answer:
        address = (
            f"{self._address}/search?{urlencode({'q': query.quoted(), 'format': 'json', 'language': 'en'})}"
        )

        def fetch() -> _Answer:
            reply = self._client.ask(address)
            if reply.status == 403:
                advice = "Add json to search.formats in its settings.yml, or choose another instance."
                raise failed(address, "it refuses to answer in JSON", advice)
            answer = decoded(address, reply, _Answer)
            if not answer.results and answer.unresponsive_engines:
                raise failed(address, "its search engines did not respond")
            return answer

        return self._client.cache.through(address, _Answer, fetch)

    def _download(self, result: _Result) -> str:
        try:
            return self._client.page(result.url, self._address)
        except SourceError:
            # Some result is always down. Its snippet stands in, and the failure is not cached.
            return ""
