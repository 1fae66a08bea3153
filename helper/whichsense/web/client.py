"""Polite fetching. Every request that learning makes passes through here."""

import logging
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urljoin

import msgspec
from protego import Protego
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from whichsense.web import pace
from whichsense.web.addresses import RefusedError
from whichsense.web.cache import PageCache
from whichsense.web.documents import main_text
from whichsense.web.source import LONGEST_PAGE, SourceError
from whichsense.web.transfer import Reply, Transfers, host_of, origin_of

PRODUCT = "whichsense"
# Requests a minute. Wikimedia allows 200 to a client that gives a contact, and 10 to any other.
_WIKIMEDIA_RATE, _WIKIMEDIA_ANONYMOUS_RATE = 180, 10
_WIKIMEDIA = (".wikipedia.org", ".wiktionary.org")
_SITE_GAP = 1.0
_LONGEST_CRAWL_DELAY = 30.0
LEAST_PAUSE = 5.0
_ATTEMPTS = 3
_REDIRECTS = 5
_ROBOTS_LIFETIME = 24 * 3600.0
_BUSY = (429, 503)


# It would log every odd line of a stranger's robots.txt.
logging.getLogger("protego").setLevel(logging.ERROR)


class Client:
    """`permit` is called before each request, and raises if nothing may be sent any longer."""

    def __init__(self, home: Path, permit: Callable[[], None], contact: str, rate: int) -> None:
        self.cache = PageCache(home)
        self._home = home
        self._permit = permit
        self._contact = contact
        self._rate = rate
        about = contact or "a reader's dictionary"
        self._transfers = Transfers(f"{PRODUCT}/{version(PRODUCT)} ({about}) requests/{version('requests')}")

    def ask(self, address: str, is_busy: Callable[[Reply], bool] = lambda _: False) -> Reply:
        """The reply of an API that the reader chose, waiting and asking again while it is busy."""
        for _ in range(_ATTEMPTS):
            try:
                reply = self._follow(address, origin_of(address), is_busy=is_busy)
            except RefusedError as error:
                raise SourceError("source_failed", f"{error} Check the source's address.") from error
            if reply.status not in _BUSY and not is_busy(reply):
                return reply
        raise SourceError("rate_limited", f"{host_of(address)} is busy. Try again later.", _pause(reply))

    def page(self, address: str, endpoint: str) -> str:
        """The main text of a search result, or nothing where it is gone or not for us."""
        trusted = origin_of(endpoint)

        def fetch() -> str:
            reply = self._follow(address, trusted, obeys_robots=True)
            kind = reply.headers.get("Content-Type", "").partition(";")[0].strip().lower()
            if reply.status == 429 or reply.status >= 500:
                raise failed(address, f"it answered {reply.status}")
            if reply.status != 200 or kind not in ("text/html", "application/xhtml+xml", "text/plain"):
                raise RefusedError("no_text", "It is not a page of text.")
            text = (
                reply.body.decode("utf-8-sig", "replace") if kind == "text/plain" else main_text(reply.body)
            )
            return text[:LONGEST_PAGE]

        try:
            return self.cache.through(f"page {address}", str, fetch)
        except RefusedError:
            return ""

    def close(self) -> None:
        self._transfers.close()
        self.cache.close()

    def _follow(
        self,
        address: str,
        trusted: str,
        *,
        obeys_robots: bool = False,
        is_busy: Callable[[Reply], bool] = lambda _: False,
    ) -> Reply:
        for _ in range(_REDIRECTS + 1):
            # Once a redirect has left the reader's endpoint, it cannot come back to it as a friend.
            trusted = trusted if origin_of(address) == trusted else ""
            delay = self._crawl_delay(address, trusted) if obeys_robots else 0.0
            budget, gap = self._budget(host_of(address), is_endpoint=bool(trusted))
            self._permit()
            with pace.turn(self._home, budget, max(gap, delay)) as turn:
                # The wait may have been long.
                self._permit()
                reply = self._transfers.get(address, may_be_private=bool(trusted))
                if reply.status in _BUSY or is_busy(reply):
                    turn.pause = _pause(reply)
            if reply.status not in (301, 302, 303, 307, 308) or "Location" not in reply.headers:
                return reply
            try:
                address = urljoin(address, reply.headers["Location"])
            except ValueError as error:
                raise RefusedError("bad_address", "It redirects to something that is no address.") from error
        raise RefusedError("too_many_redirects", f"It redirects more than {_REDIRECTS} times.")

    def _budget(self, host: str, is_endpoint: bool) -> tuple[str, float]:
        if f".{host}".endswith(_WIKIMEDIA):
            allowed = _WIKIMEDIA_RATE if self._contact else _WIKIMEDIA_ANONYMOUS_RATE
            return "Wikimedia", 60 / min(self._rate, allowed)
        return host, 60 / self._rate if is_endpoint else _SITE_GAP

    def _crawl_delay(self, address: str, trusted: str) -> float:
        """Raises unless the site's robots.txt allows the address."""
        robots = f"{origin_of(address)}/robots.txt"

        def fetch() -> str:
            reply = self._follow(robots, trusted)
            if reply.status == 429 or reply.status >= 500:
                raise failed(robots, f"its robots.txt answered {reply.status}")
            return reply.body.decode("utf-8-sig", "replace") if reply.status < 300 else ""

        rules = Protego.parse(self.cache.through(f"robots {robots}", str, fetch, _ROBOTS_LIFETIME))
        delay = float(rules.crawl_delay(PRODUCT) or 0)
        if not rules.can_fetch(address, PRODUCT) or not delay <= _LONGEST_CRAWL_DELAY:
            raise RefusedError("disallowed", "Its robots.txt keeps us out.")
        return delay


def failed(address: str, reason: str, advice: str = "Try again later.") -> SourceError:
    return SourceError("source_failed", f"{host_of(address)} could not be used: {reason}. {advice}")


def decoded[T](address: str, reply: Reply, shape: type[T]) -> T:
    advice = "Check the source's address, or try again later."
    if reply.status != 200:
        raise failed(address, f"it answered {reply.status}", advice)
    try:
        return msgspec.json.decode(reply.body, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise failed(address, "its reply is not what this API sends", advice) from error


def _pause(reply: Reply) -> float:
    try:
        return min(Retry().parse_retry_after(reply.headers["Retry-After"]), pace.LONGEST_PAUSE)
    except KeyError, InvalidHeader, ValueError, OverflowError:
        return LEAST_PAUSE
