"""The routes for learning: consent and settings, the queue, learned words, and asking Wiktionary."""

import threading
from contextlib import closing
from functools import cache
from typing import Annotated, Any

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from whichsense.engine import Whichsense
from whichsense.errors import WhichsenseError
from whichsense.jobs.overview import overview
from whichsense.jobs.queue import JobQueue
from whichsense.jobs.settings import Settings, SettingsStore
from whichsense.language.text import clean, fold
from whichsense.messages import MAX_WORD
from whichsense.reasons import explain
from whichsense.server.replies import json_body, reply

_CHANGEABLE = sorted(set(Settings.__struct_fields__) - {"shared"})


class _Sharing(Struct, forbid_unknown_fields=True):
    shared: bool


class _Wanted(Struct):
    word: Annotated[str, Meta(max_length=MAX_WORD, pattern=r"\w")]
    private: bool = False


def blueprint(engine: Whichsense) -> Blueprint:
    routes = Blueprint("learning", __name__, url_prefix="/v1/learning")
    # Opened on first use, so that a damaged file costs these routes and not the helper.
    store = cache(lambda: SettingsStore(engine.home))
    queue = cache(lambda: JobQueue(engine.home))
    asking = threading.Lock()

    @routes.get("")
    def show() -> Response:
        return reply(overview(store().current(), queue(), engine.signatures, engine.library))

    @routes.patch("")
    def change() -> Response:
        changes = json_body(dict[str, Any], '{"allowed": true}')
        if not changes.keys() <= set(_CHANGEABLE):
            raise WhichsenseError("bad_request", f"There is no such setting. Use {', '.join(_CHANGEABLE)}.")
        store().change(**changes)
        queue().retry_now()
        return show()

    @routes.put("/dictionaries/<name>")
    def share(name: str) -> Response:
        store().share(engine.library.open([name])[0], json_body(_Sharing, '{"shared": true}').shared)
        return show()

    @routes.delete("/queue")
    def clear() -> Response:
        queue().clear()
        return show()

    @routes.get("/lesson")
    def show_lesson() -> Response:
        key = fold(request.args.get("word", "")[:MAX_WORD])
        if not (lesson := engine.signatures.lesson(key)):
            raise WhichsenseError("not_found", "That word has not been learned. Look it up to queue it.")
        shelf = engine.shelf
        titles = {each.name: each.title for each in shelf.dictionaries}
        senses = list(explain(shelf.cards(key), lesson))
        return reply({"word": key, "senses": senses, "account": lesson.account, "dictionaries": titles})

    @routes.delete("/lesson")
    def forget() -> Response:
        engine.signatures.forget([fold(request.args.get("word", "")[:MAX_WORD])])
        return show()

    @routes.post("/wiktionary")
    def look_in_wiktionary() -> Response:
        wanted = json_body(_Wanted, '{"word": "rizz"}')
        if wanted.private:
            raise WhichsenseError(
                "private_window", "Nothing is sent from a private window. Use a normal one."
            )
        settings = store().current()
        settings.demand_consent()
        # Waiting for the network must not take up the threads that answer lookups.
        if not asking.acquire(blocking=False):
            raise WhichsenseError(
                "busy", "Wiktionary is being asked for another word. Try again in a moment."
            )
        try:
            return reply({"found": _look_for(engine, settings, clean(wanted.word).strip())})
        finally:
            asking.release()

    return routes


def _look_for(engine: Whichsense, settings: Settings, word: str) -> bool:
    # Slow to load, and most helpers never need them.
    from whichsense.jobs import fetched_entries
    from whichsense.jobs.sources import open_client

    with closing(open_client(engine.home, settings)) as client:
        is_found = fetched_entries.look_for(engine.library, client, settings.wiktionary_address, word)
    if is_found:
        engine.library.enable(fetched_entries.NAME)
    return is_found
