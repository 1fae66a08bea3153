"""Loopback servers for the browser to meet: our own pages, a relay to the helper, and a stranger."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import requests
from werkzeug import Request, Response
from werkzeug.serving import WSGIRequestHandler, make_server

from whichsense import pairing

HOSTS = ("reading.test", "inner.test", "outer.test")
PAGE = """<!doctype html><meta charset="utf-8"><title>{title}</title>
<style>body {{ margin: 40px; font: 20px/1.6 serif }}</style>{body}"""


class _Quiet(WSGIRequestHandler):
    def log(self, *_):
        pass


@contextmanager
def serving(answer: Callable[[Request], Response], port: int = 0) -> Iterator[int]:
    server = make_server(
        "127.0.0.1", port, Request.application(answer), threaded=True, request_handler=_Quiet
    )
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02})
    thread.start()
    try:
        yield server.port
    finally:
        server.shutdown()
        thread.join()


class Site:
    """Serves the pages that tests write."""

    def __init__(self) -> None:
        self.port = 0
        self._pages: list[tuple[str, dict[str, str]]] = []

    def add(self, body: str, *, title: str = "Notes", host: str = "reading.test") -> str:
        return self.add_raw(PAGE.format(title=title, body=body), {"Content-Type": "text/html"}, host=host)

    def add_raw(self, content: str, headers: dict[str, str], *, host: str = "reading.test") -> str:
        self._pages.append((content, headers))
        return f"http://{host}:{self.port}/{len(self._pages) - 1}"

    def answer(self, request: Request) -> Response:
        if not request.path[1:].isdigit():
            return Response(status=404)
        content, headers = self._pages[int(request.path[1:])]
        return Response(content, headers=headers)


class Relay:
    """Stands before the real helper to see, or hold back, the lookups that the extension sends.

    A proof names its port, so the relay has to know the token and make its own.
    """

    def __init__(self, helper_url: str, token: str) -> None:
        self.helper_url = helper_url
        self.token = token
        self.port = 0
        self.lookups: list[dict] = []
        self.held: dict[str, threading.Event] = {}
        # Replaces the first probabilities, for tests of the card that must hold with any model.
        self.odds: tuple[float, ...] = ()

    @property
    def pair_url(self) -> str:
        return pairing.pairing_address(self.port, self.token)

    def sent(self, index: int = -1) -> str:
        """A lookup's sentence, with its word in brackets."""
        return "{before}[{word}]{after}".format(**self.lookups[index]) if self.lookups else ""

    def call(self, method: str, path: str) -> dict:
        with requests.Session() as session:
            session.trust_env = False
            headers = {"Authorization": f"Bearer {self.token}"}
            return session.request(method, self.helper_url + path, headers=headers, timeout=60).json()

    def answer(self, request: Request) -> Response:
        if request.path == "/v1/challenge":
            return Response(
                json.dumps({"proof": pairing.prove(self.token, self.port, request.json["nonce"])})
            )
        if request.path == "/v1/lookup":
            self.lookups.append(request.json)
            if gate := self.held.get(request.json["word"]):
                gate.wait(60)
        with requests.Session() as session:
            session.trust_env = False
            reply = session.request(
                request.method,
                self.helper_url + request.path,
                data=request.get_data(),
                headers={name: request.headers.get(name) for name in ("Authorization", "Content-Type")},
                timeout=60,
            )
        content = reply.content
        if self.odds and request.path == "/v1/lookup":
            answer = reply.json()
            for meaning, probability in zip(answer["senses"], self.odds, strict=False):
                meaning["probability"] = probability
            content = json.dumps(answer)
        return Response(content, reply.status_code, content_type=reply.headers["Content-Type"])


class Stranger:
    """Another program, which keeps all that it is sent."""

    def __init__(self, reply: Callable[[], Response]) -> None:
        self.reply = reply
        self.paths: list[str] = []
        self.heard = ""

    def answer(self, request: Request) -> Response:
        self.paths.append(request.path)
        self.heard += f"{request.url}\n{request.headers}\n{request.get_data(as_text=True)}\n"
        return self.reply()
