"""What a reader does to a helper, and what can be seen of it."""

from itertools import product

from commands import eventually
from dictionaries import builders
from whichsense.saved.words import SavedWords

WORDS = ["bank", "crane", "bass", "mole", "seal", "pitch", "spring", "plant", "bat", "organ", "mouse", "port"]
_SETTINGS = ["river", "money", "music", "harbour", "garden", "office", "engine", "winter", "church", "match"]


def lookups():
    """Several hundred different requests."""
    return [
        {"before": f"Near the {first} they saw a ", "word": word, "after": f" by the {second}."}
        for first, second, word in product(_SETTINGS, _SETTINGS[:4], WORDS)
    ]


def look_up(helper, word="bank", **fields):
    response = helper.ask("POST", "/v1/lookup", json={"word": word} | fields)
    assert response.ok, response.text
    return response.json()


def choice(helper):
    """The body that saves a meaning or picks it."""
    return {"request": {"word": "bank", "site": "reading.example"}, "meaning": look_up(helper)["senses"][0]}


def save(helper, chosen, page):
    return helper.ask(
        "POST", "/v1/saved", json=chosen | {"title": page, "url": f"https://reading.example/{page}"}
    )


def saved_pages(helper):
    return {word.title for word in SavedWords(helper.home).find().words}


def large_glossary(folder, rows):
    lines = (f"term{number},The meaning of the term with the number {number}\n" for number in range(rows))
    return builders.write(folder / "terms.csv", "".join(["word,definition\n", *lines]))


def start_import(helper, path, name):
    return helper.ask(
        "POST", "/v1/imports", files={"files": (path.name, path.read_bytes())}, data={"name": name}
    )


def import_job(helper, started):
    return helper.ask("GET", f"/v1/imports/{started.json()['id']}").json()


def ended(helper, started):
    return eventually(lambda: (job := import_job(helper, started))["state"] in ("done", "failed") and job)


def word_counts(helper):
    return {item["name"]: item["words"] for item in helper.ask("GET", "/v1/dictionaries").json()["installed"]}
