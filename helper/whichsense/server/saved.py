"""The routes for saved words and corrections."""

from flask import Blueprint, Response, request
from msgspec import Struct, structs

from whichsense.engine import Whichsense
from whichsense.errors import WhichsenseError
from whichsense.language.lexicon import Lexicon
from whichsense.language.wrapping import unwrap
from whichsense.messages import Credit, LookupRequest, Meaning
from whichsense.ranking.evidence.correction import log_odds_to_lead
from whichsense.saved.corrections import senses_of
from whichsense.saved.exports import export
from whichsense.saved.sentence import REACH
from whichsense.saved.words import MAX_ID, SavedWord, SavedWords, to_save
from whichsense.server.replies import json_body, reply

PAGE_SIZE = 50


class _Choice(Struct):
    """A meaning from the reply to a lookup."""

    request: LookupRequest
    meaning: Meaning
    url: str = ""
    title: str = ""


def blueprint(engine: Whichsense) -> Blueprint:
    routes = Blueprint("saved", __name__, url_prefix="/v1")
    words = SavedWords(engine.home)

    def add(word: SavedWord) -> Response:
        number, is_new = words.add(word)
        return reply({"id": number, "is_new": is_new})

    @routes.post("/saved")
    def save() -> Response:
        choice = _choice()
        installed = engine.shelf.by_name
        credits = [
            Credit(installed[name].title, installed[name].credit) if name in installed else Credit(name, "")
            for name in dict.fromkeys(source.dictionary for source in choice.meaning.sources)
        ]
        mended = _unwrapped(choice.request, engine.shelf.lexicon)
        return add(to_save(mended, choice.meaning, credits, choice.url, choice.title))

    @routes.put("/saved")
    def put_back() -> Response:
        return add(json_body(SavedWord, "an item of `words` in the reply to GET /v1/saved"))

    @routes.get("/saved", defaults={"older_than": None})
    @routes.get(f"/saved/older-than/<int(max={MAX_ID}):older_than>")
    def find(older_than: int | None) -> Response:
        return reply(words.find(request.args.get("q", ""), limit=PAGE_SIZE, older_than=older_than))

    @routes.delete("/saved/<int:number>")
    def delete(number: int) -> Response:
        words.delete(number)
        return reply({})

    @routes.get("/saved.<ending>")
    def download(ending: str) -> Response:
        found = words.find(request.args.get("q", ""))
        return Response(export(found.words, ending), mimetype="application/octet-stream")

    @routes.post("/corrections")
    def correct() -> Response:
        choice = _choice()
        if not choice.request.site:
            raise WhichsenseError("no_site", "A pick holds for one site. Look the word up on a page.")
        lookup = engine.prepare(choice.request)
        log_odds = log_odds_to_lead(senses_of(choice.meaning), lookup, engine.ranker.probabilities)
        return reply(engine.corrections.add(choice.request.site, choice.meaning, log_odds))

    @routes.get("/corrections")
    def show_corrections() -> Response:
        return reply({"corrections": engine.corrections.all()})

    @routes.delete("/corrections/<int:number>")
    def undo(number: int) -> Response:
        engine.corrections.delete(number)
        return reply({})

    return routes


def _choice() -> _Choice:
    choice = json_body(_Choice, '{"request": a lookup request, "meaning": one of `senses` in its reply}')
    if choice.request.private:
        raise WhichsenseError("private_window", "Nothing is kept from a private window. Use a normal one.")
    return choice


def _unwrapped(lookup: LookupRequest, lexicon: Lexicon) -> LookupRequest:
    # Far more than a saved sentence keeps, even where layout has padded it with white space.
    near = 20 * REACH
    before, word, after = unwrap(lookup.before[-near:], lookup.word, lookup.after[:near], lexicon)
    return structs.replace(lookup, before=before, word=word, after=after)
