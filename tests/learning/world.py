"""A small world to learn from: made-up pages, two more dictionaries, and a loopback stand-in for the web."""

import json
import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from werkzeug import Request, Response

from browser import servers
from whichsense.dictionaries.library import Library
from whichsense.evaluation.mediawiki import Articles

# For each topic: its word, words that definitions use, and words that only pages can teach.
TOPICS = {
    "bird": (
        "crane",
        "bird wading marshes necked plains large",
        "feathers nest egret migration wetland flock",
    ),
    "hoist": (
        "crane",
        "lifting boom heavy tackle suspended device objects pivoted axis moves",
        "girder foreman concrete winch cable site",
    ),
    "wine": ("port", "wine sweet dessert Portugal red dark", "decanter cheese vintage barrel tawny grape"),
    "harbour": (
        "port",
        "seaport merchandise country harbour ships cargo",
        "quay tanker customs berth pilot tide",
    ),
}
GLOSSARIES = {
    "first": {
        "bird": "A large wading bird of the marshes",
        "hoist": "A device with a boom for lifting heavy loads",
        "wine": "A sweet red dessert wine from Portugal",
        "harbour": "A seaport where ships unload cargo and merchandise",
    },
    "second": {
        "bird": "Long-necked wading bird of plains and marshes",
        "hoist": "Lifting tackle suspended from a boom",
        "wine": "Dark sweet wine of Portugal",
        "harbour": "A harbour by which cargo and merchandise enter a country",
    },
}
ENTRIES = {
    "crane": '<a href="/wiki/x">A tall</a> wading <b>bird</b> of marshes.',
    "rizz": "(<i>slang</i>) Charm or skill in flirting.",
    "rizzes": '<span>plural of <i><a href="/wiki/rizz">rizz</a></i></span>',
}


def pages() -> list[tuple[str, str]]:
    chance = random.Random(0)
    made = []
    for word, defined, taught in TOPICS.values():
        for number in range(60):
            own = chance.sample(defined.split(), len(defined.split()) // 2) + chance.sample(taught.split(), 4)
            chance.shuffle(own)
            made.append(
                (f"{own[0]} {len(made)}", f"The {word} and the {', '.join(own)}, in {1900 + number}.")
            )
    return made


def add_glossary(home, name, rows):
    path = home.parent / f"{name}.tsv"
    path.write_text("\n".join(["word\tpos\tdefinition", *(f"{word}\tnoun\t{text}" for word, text in rows)]))
    with closing(Library(home)) as library:
        library.add(path, name)


def add_glossaries(home):
    for name, definitions in GLOSSARIES.items():
        add_glossary(home, name, [(TOPICS[topic][0], text) for topic, text in definitions.items()])


def as_json(body, status=200, **headers):
    return Response(json.dumps(body), status, headers, mimetype="application/json")


@dataclass(frozen=True)
class Seen:
    at: float
    path: str
    query: dict[str, str]
    headers: dict[str, str]


class Web:
    """Speaks MediaWiki's API and Wiktionary's REST service. `meddle` may answer a request in their place."""

    def __init__(self) -> None:
        self.url = ""
        self.seen: list[Seen] = []
        self.meddle: Callable[[Request], Response | None] = lambda _: None
        self.articles = Articles(":memory:", pages())

    @property
    def wikipedia(self) -> str:
        return f"{self.url}/w/api.php"

    @property
    def wiktionary(self) -> str:
        return f"{self.url}/api/rest_v1"

    @property
    def searches(self) -> list[str]:
        return [each.query["srsearch"] for each in self.seen if "srsearch" in each.query]

    def answer(self, request: Request) -> Response:
        self.seen.append(Seen(time.time(), request.path, request.args.to_dict(), dict(request.headers)))
        if (meddled := self.meddle(request)) is not None:
            return meddled
        if request.path == "/w/api.php":
            return as_json(self.articles.answer(request.args))
        if definition := ENTRIES.get(request.path.removeprefix("/api/rest_v1/page/definition/")):
            usage = {
                "partOfSpeech": "Noun",
                "language": "English",
                "definitions": [{"definition": definition}],
            }
            return as_json({"en": [usage]})
        return as_json({}, 404)


@contextmanager
def serving() -> Iterator[Web]:
    web = Web()
    with closing(web.articles), servers.serving(web.answer) as port:
        web.url = f"http://127.0.0.1:{port}"
        yield web
