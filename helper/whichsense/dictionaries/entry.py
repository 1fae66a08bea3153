"""What every dictionary reader yields."""

import hashlib
from typing import Literal

import msgspec
from msgspec import Struct


class Sense(Struct, frozen=True, omit_defaults=True):
    """One numbered meaning of a headword. All text is plain: no markup, no entities."""

    lemma: str
    """As printed: its own letter case, with spaces between words."""
    pos: str
    """noun, verb, adjective, adverb, another word class in full, or empty where unknown."""
    definition: str
    id: str = ""
    """Unique in its dictionary. The store derives one from the text where a reader gives none."""
    labels: tuple[str, ...] = ()
    """Usage and grammar, in lower case and in full: obsolete, rare, slang, offensive, transitive."""
    topics: tuple[str, ...] = ()
    """Subject labels, in lower case and in full: botany, law, computing."""
    examples: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    broader: tuple[str, ...] = ()
    """Names of the next wider concept, such as WordNet's hypernyms."""
    pronunciation: str = ""
    count: int | None = None
    """Times seen in a sense-tagged corpus; None where the dictionary has no counts."""
    dictionary: str = ""
    """The name that it is installed under. The store fills this in."""


class Form(Struct, frozen=True):
    """An inflection or other spelling that leads to a headword: geese to goose."""

    form: str
    lemma: str
    pos: str = ""
    marginal: bool = False
    """Obsolete, dialectal or mistaken. Kept only where the spelling means nothing else."""
    is_base: bool = False
    """The form is its own lemma and only looks inflected: "number" is not "more numb"."""


Entry = Sense | Form
Kind = Literal["general", "historical", "specialist"]


class About(Struct, frozen=True):
    """What a dictionary says of itself."""

    title: str
    credit: str = ""
    licence: str = ""
    kind: Kind = "general"
    bilingual: bool | None = None
    """None leaves it to be judged from the senses."""


def derived_id(sense: Sense) -> str:
    """For sources that give none. It holds for as long as the wording does."""
    return digest(msgspec.json.encode((sense.lemma, sense.pos, sense.definition)))


def digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=8).hexdigest()
