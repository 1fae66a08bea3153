"""The lookup request and reply, shared by HTTP, the command line and Python."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from whichsense.errors import WhichsenseError

# The longest headwords in real dictionaries are proverbs of about 100 characters.
MAX_WORD = 200
# A long chapter on each side. Only the text near the word is read.
MAX_CONTEXT = 100_000
MAX_TOPIC = 2_000

PartOfSpeech = Literal["noun", "verb", "adjective", "adverb"]


class LookupRequest(Struct, frozen=True, kw_only=True):
    """A word in its surroundings."""

    word: Annotated[str, Meta(min_length=1, max_length=MAX_WORD, pattern=r"\S")]
    before: Annotated[str, Meta(max_length=MAX_CONTEXT)] = ""
    after: Annotated[str, Meta(max_length=MAX_CONTEXT)] = ""
    lemma: Annotated[str, Meta(max_length=MAX_WORD)] | None = None
    pos: PartOfSpeech | None = None
    topic: Annotated[str, Meta(max_length=MAX_TOPIC, description="The page's title and headings")] = ""
    site: Annotated[str, Meta(max_length=253, description="The page's host name")] = ""
    private: Annotated[bool, Meta(description="Write nothing to disk")] = False
    explain: Annotated[bool, Meta(description="Fill `clues` for the first three meanings")] = False


class Source(Struct, frozen=True):
    """One dictionary's own wording of a meaning."""

    dictionary: str
    id: str
    definition: str
    labels: tuple[str, ...]
    examples: tuple[str, ...]


class Meaning(Struct, frozen=True):
    """A sense, backed by one dictionary or several."""

    lemma: str
    pos: Annotated[str, Meta(description="A word class; empty where the dictionary gives none")]
    definition: str
    probability: float
    example: str
    labels: tuple[str, ...]
    synonyms: tuple[str, ...]
    pronunciation: str
    sources: tuple[Source, ...]
    clues: Annotated[tuple[str, ...], Meta(description="Words of the sentence that spoke for it")] = ()
    related: Annotated[tuple[str, ...], Meta(description="Words found around this meaning")] = ()
    rare: Annotated[bool, Meta(description="Learning found no page that uses it")] = False
    correction: Annotated[int | None, Meta(description="The reader's pick that favours it on this site")] = (
        None
    )


class Translation(Struct, frozen=True):
    """An entry of a bilingual dictionary."""

    dictionary: str
    lemma: str
    pos: str
    text: str


class Credit(Struct, frozen=True):
    """How to name and credit a dictionary."""

    title: str
    credit: str


class LookupReply(Struct, frozen=True):
    """Every meaning that the word can have, best first."""

    word: str
    senses: tuple[Meaning, ...]
    translations: tuple[Translation, ...]
    suggestions: Annotated[tuple[str, ...], Meta(description="Close spellings of an unknown word")]
    dictionaries: Annotated[dict[str, Credit], Meta(description="By the names used in this reply")]


def parse_request(message: bytes | dict[str, Any]) -> LookupRequest:
    """Check a request given as JSON or as a mapping."""
    try:
        if isinstance(message, bytes):
            return msgspec.json.decode(message, type=LookupRequest)
        return msgspec.convert(message, LookupRequest)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise WhichsenseError(
            "bad_request",
            f'{error}. Send JSON such as {{"before": "a river ", "word": "bank", "after": "."}}.',
        ) from error
