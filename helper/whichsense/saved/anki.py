"""Saved words as an Anki deck: one card for each meaning, with every sentence that it was saved from."""

import html
import io
import itertools
import sqlite3
import time
import zipfile
from collections.abc import Iterable
from contextlib import closing

import genanki

from whichsense.saved.sentence import one_line
from whichsense.saved.words import SavedWord, address_to_keep

# Anki knows a deck and a note type by these, and a note by its guid. Changing one doubles people's cards.
_DECK_ID = 1_728_734_001
_MODEL_ID = 1_728_734_002
_FIELDS = ["Word", "Part of speech", "Sentences", "Definition", "Pronunciation", "Example", "Pages", "Credit"]
_FRONT = '<h1>{{Word}}</h1><p class="soft">{{Part of speech}}</p>{{Sentences}}'
_BACK = (
    '{{FrontSide}}<hr id="answer"><p class="soft">{{Pronunciation}}</p><p>{{Definition}}</p>'
    '<p class="soft"><i>{{Example}}</i></p><small>{{Pages}}<p class="soft">{{Credit}}</p></small>'
)
_STYLE = (
    ".card { max-width: 34em; margin: 1.5em auto; padding: 0 1em; font: 20px/1.5 system-ui, sans-serif }"
    " h1, p { margin: 0.4em 0 } .soft { opacity: 0.7 } small { font-size: 0.7em }"
)


def to_anki(words: Iterable[SavedWord]) -> bytes:
    model = genanki.Model(
        _MODEL_ID,
        "Whichsense meaning",
        fields=[{"name": name} for name in _FIELDS],
        templates=[{"name": "Meaning", "qfmt": _FRONT, "afmt": _BACK}],
        css=_STYLE,
    )
    by_meaning: dict[str, list[SavedWord]] = {}
    for word in sorted(words, key=lambda word: word.id):
        by_meaning.setdefault(genanki.guid_for(word.lemma, word.pos, word.definition), []).append(word)
    deck = genanki.Deck(_DECK_ID, "Whichsense")
    for place, (guid, saves) in enumerate(by_meaning.items()):
        deck.add_note(genanki.Note(model, _fields(saves), guid=guid, tags=["whichsense"], due=place))
    return _packed(deck)


def _fields(saves: list[SavedWord]) -> list[str]:
    newest = saves[-1]
    sentences = (
        f"<p>{_text(save.before)}<b>{_text(save.word)}</b>{_text(save.after)}</p>"
        for save in saves
        if save.sentence
    )
    labels = f"({', '.join(newest.labels)}) " if newest.labels else ""
    return [
        _text(newest.lemma),
        _text(newest.pos),
        "".join(dict.fromkeys(sentences)),
        _text(labels + newest.definition),
        _text(newest.pronunciation),
        _text(newest.example),
        "<br>".join(dict.fromkeys(filter(None, map(_page, saves)))),
        "<br>".join(_text(credit.credit or credit.title) for credit in newest.dictionaries),
    ]


def _page(save: SavedWord) -> str:
    url = address_to_keep(save.url)
    return f'<a href="{_text(url)}">{_text(save.title or url)}</a>' if url else _text(save.title)


def _text(text: str) -> str:
    """Beside HTML, Anki obeys [sound:…] and [latex] in a field."""
    return html.escape(one_line(text)).replace("[", "&#91;")


def _packed(deck: genanki.Deck) -> bytes:
    """In memory, because genanki's own writer leaves a copy of the cards among the temporary files."""
    now = time.time()
    package = io.BytesIO()
    with closing(sqlite3.connect(":memory:")) as database:
        genanki.Package(deck).write_to_db(database.cursor(), now, itertools.count(int(now * 1000)))
        database.commit()
        with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("collection.anki2", database.serialize())
            archive.writestr("media", "{}")
    return package.getvalue()
