"""The helper's own page. It is public, so the token is given only in exchange for a ticket."""

import hmac
import secrets
import threading
import time
from pathlib import Path

from flask import Blueprint, Response, send_from_directory

_STATIC = Path(__file__).parent / "static"
_TICKET_SECONDS = 120


class Ticket:
    """Leads to the pairing address, once. Other users can read the command line that opens a browser."""

    def __init__(self, address: str) -> None:
        self.code = secrets.token_hex(16)
        self._address = address
        self._expires = time.monotonic() + _TICKET_SECONDS
        self._used = threading.Lock()

    def redeem(self, code: str) -> str:
        is_valid = hmac.compare_digest(code.encode(), self.code.encode()) and time.monotonic() < self._expires
        return self._address if is_valid and self._used.acquire(blocking=False) else "/"


def blueprint(extension: Path, ticket: Ticket) -> Blueprint:
    """`extension` is a built extension, whose files the page borrows."""
    pages = Blueprint("pages", __name__)

    @pages.get("/")
    def index() -> Response:
        return send_from_directory(_STATIC, "index.html")

    @pages.get("/open/<code>")
    def open_paired(code: str) -> Response:
        return Response(status=303, headers={"Location": ticket.redeem(code)})

    @pages.get("/static/<path:name>")
    def static_file(name: str) -> Response:
        return send_from_directory(_STATIC, name)

    @pages.get("/extension/<path:name>")
    def extension_file(name: str) -> Response:
        return send_from_directory(extension, name)

    return pages
