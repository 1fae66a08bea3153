"""One HTTP request, within limits on its whole time and its inflated size."""

import threading
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import parse_url

from whichsense.web.addresses import PublicAdapter, RefusedError, public_addresses
from whichsense.web.source import SourceError

# Twenty times the usual reply. The longest articles are under 2 MB.
MAX_BYTES = 5 * 2**20
MAX_SECONDS = 20.0
_CHUNK = 1 << 16


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    body: bytes


class Transfers:
    """It uses adapters without a session, which would keep cookies, read .netrc and follow redirects."""

    def __init__(self, user_agent: str) -> None:
        self._headers = {"User-Agent": user_agent, "Accept-Encoding": "gzip"}
        self._anywhere = HTTPAdapter()
        self._public = PublicAdapter()

    def get(self, address: str, *, may_be_private: bool) -> Reply:
        # Time-outs count each read alone, so a server that drips bytes is waited for from outside.
        outcome: Future[Reply] = Future()
        responses: list[requests.Response] = []

        def run() -> None:
            try:
                outcome.set_result(self._get(address, may_be_private, responses))
            except Exception as error:
                outcome.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        try:
            return outcome.result(MAX_SECONDS)
        except (TimeoutError, requests.Timeout) as error:
            for response in responses:
                with suppress(OSError, ValueError, RuntimeError):
                    response.raw.shutdown()
            message = f"{host_of(address)} took more than {MAX_SECONDS:g} seconds. Check the connection."
            raise SourceError("offline", message) from error
        except ValueError as error:
            raise RefusedError("bad_address", "That is not a web address.") from error
        except OSError as error:
            message = f"{host_of(address)} cannot be reached ({type(error).__name__}). Check the connection."
            raise SourceError("offline", message) from error

    def close(self) -> None:
        self._anywhere.close()
        self._public.close()

    def _get(self, address: str, may_be_private: bool, responses: list[requests.Response]) -> Reply:
        request = requests.Request("GET", address, self._headers).prepare()
        parts = parse_url(request.url or "")
        with requests.Session() as session:
            settings: Mapping[str, Any] = session.merge_environment_settings(
                request.url, {}, True, None, None
            )
        if not may_be_private and requests.utils.select_proxy(request.url or "", settings["proxies"]):
            # The proxy makes the connection, out of the adapter's sight.
            public_addresses(parts.host or "", parts.port)
        adapter = self._anywhere if may_be_private else self._public
        with adapter.send(request, timeout=MAX_SECONDS, **settings) as response:
            responses.append(response)
            body = bytearray()
            for chunk in response.iter_content(_CHUNK):
                body += chunk
                if len(body) > MAX_BYTES:
                    raise RefusedError("too_large", f"{parts.host} sent more than {MAX_BYTES >> 20} MB.")
            return Reply(response.status_code, response.headers, bytes(body))


def origin_of(address: str) -> str:
    """The scheme, host and port that a request for this address would go to."""
    try:
        parts = parse_url(address)
    except ValueError as error:
        raise RefusedError("bad_address", "That is not a web address.") from error
    if parts.scheme not in ("http", "https") or not parts.host:
        raise RefusedError("bad_address", "That is not a web address.")
    return f"{parts.scheme}://{parts.netloc}"


def host_of(address: str) -> str:
    return origin_of(address).partition("://")[2]
