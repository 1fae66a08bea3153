"""The helper's own page. It is public, so nothing here knows the token."""

from pathlib import Path

from flask import Blueprint, Response, send_from_directory

_STATIC = Path(__file__).parent / "static"


def blueprint(extension: Path) -> Blueprint:
    """`extension` is a built extension, whose files the page borrows."""
    pages = Blueprint("pages", __name__)

    @pages.get("/")
    def index() -> Response:
        return send_from_directory(_STATIC, "index.html")

    @pages.get("/static/<path:name>")
    def static_file(name: str) -> Response:
        return send_from_directory(_STATIC, name)

    @pages.get("/extension/<path:name>")
    def extension_file(name: str) -> Response:
        return send_from_directory(extension, name)

    return pages
