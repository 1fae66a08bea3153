"""The Flask application."""

from flask import Flask, Response, request

from whichsense import extension, pairing
from whichsense.engine import Whichsense
from whichsense.messages import parse_request
from whichsense.server import dictionaries, guard, learning, pages, saved
from whichsense.server.replies import failure, json_body, reply
from whichsense.wire import MAX_REQUEST_BYTES, Challenge, Proof, Status

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-store",
}


def create_app(engine: Whichsense, *, token: str, port: int, ticket: pages.Ticket) -> Flask:
    """The helper for one engine. `port` is the one that it really listens on."""
    home = engine.library.home
    # Browsers remember an unpacked extension by its folder, so this one outlives upgrades.
    folders = {name: extension.build(name, home / "extension" / name) for name in extension.BROWSERS}
    version = extension.version()

    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    guard.protect(app, token=token, port=port)
    app.register_error_handler(Exception, failure)
    app.register_blueprint(pages.blueprint(folders["chrome"], ticket))
    for routes in (dictionaries, learning, saved):
        app.register_blueprint(routes.blueprint(engine))
    extension_version = ""

    @app.before_request
    def note_extension() -> None:
        nonlocal extension_version
        if not guard.is_public():
            extension_version = request.headers.get("Whichsense-Extension", extension_version)[:40]

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.post("/v1/challenge")
    def challenge() -> Response:
        nonce = json_body(Challenge, '{"nonce": "…"} with 32 to 128 lower-case hex digits').nonce
        return reply(Proof(pairing.prove(token, port, nonce)))

    @app.get("/v1/status")
    def status() -> Response:
        built = {str(browser): str(folder) for browser, folder in folders.items()}
        enabled = [name for name, item in engine.library.installed().items() if item.enabled]
        return reply(Status(version, str(home), built, enabled, extension_version))

    @app.post("/v1/lookup")
    def lookup() -> Response:
        return reply(engine.lookup(parse_request(request.get_data())))

    return app
