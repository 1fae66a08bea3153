"""Who may ask: checks that run before any route."""

import hmac
import re

from flask import Flask, request
from flask_cors import CORS

from whichsense.errors import WhichsenseError
from whichsense.pairing import HOST

_LOOPBACK_HOST = re.compile(rf"({re.escape(HOST)}|localhost)(:\d+)?", re.IGNORECASE)
_EXTENSION_ORIGIN = re.compile(r"(chrome|moz)-extension://[0-9a-z-]+\Z")


def bears_token(authorization: str, token: str) -> bool:
    scheme, _, offered = authorization.partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(offered.encode(), token.encode())


def protect(app: Flask, *, token: str, port: int) -> None:
    """Refuse other host names and web origins, and ask for the token on all but the public routes."""
    CORS(app, resources=r"/v1/.*", origins=[_EXTENSION_ORIGIN], always_send=False, max_age=3600)

    @app.before_request
    def check() -> None:
        # A site that points its own name at 127.0.0.1 still sends that name as the Host.
        host = _LOOPBACK_HOST.fullmatch(request.headers.get("Host", ""))
        if not host:
            raise WhichsenseError("bad_host", f"The helper answers only at http://{HOST}:{port}/.")
        # CORS only hides replies from a page. This stops its requests from running at all.
        # Firefox has been known to send "null" for an extension, so that is left to the token.
        origin = request.headers.get("Origin", "null")
        if origin not in ("null", f"http://{host[1]}:{port}") and not _EXTENSION_ORIGIN.match(origin):
            raise WhichsenseError("bad_origin", "Web pages cannot use the helper. Use the extension.")
        if not is_public() and not bears_token(request.headers.get("Authorization", ""), token):
            raise WhichsenseError(
                "not_paired",
                "The token is missing or wrong. Run `whichsense pair` and open the address that it prints.",
            )


def is_public() -> bool:
    # Listing the exceptions keeps a new route private. Preflights cannot carry a token.
    return (
        request.routing_exception is not None
        or request.method == "OPTIONS"
        or request.blueprint == "pages"
        or request.endpoint == "challenge"
    )
