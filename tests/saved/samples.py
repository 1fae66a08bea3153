"""Saved words for tests, and the helper's routes as the extension calls them."""

import msgspec
import requests

from whichsense.messages import Credit, LookupRequest, Meaning
from whichsense.saved.words import to_save

RIVER = {
    "before": "It was hot. They fished from the ",
    "word": "banks",
    "after": " of the river. Then it rained.",
}


def saved_word(
    lemma="bank", definition="sloping land", *, url="https://reading.test/", title="Notes", **text
):
    meaning = Meaning(
        lemma=lemma,
        pos="noun",
        definition=definition,
        probability=1.0,
        example="",
        labels=(),
        synonyms=(),
        pronunciation="",
        sources=(),
    )
    request = msgspec.convert(RIVER | text, LookupRequest)
    return to_save(request, meaning, [Credit("WordNet", "Princeton University")], url, title)


def call(helper, method, path, body=None, **query):
    with requests.Session() as session:
        session.trust_env = False
        headers = {"Authorization": f"Bearer {helper.token}"}
        return session.request(
            method, f"{helper.url}/v1/{path}", json=body, params=query, headers=headers, timeout=60
        )


def senses(helper, request):
    return call(helper, "POST", "lookup", request).json()["senses"]
