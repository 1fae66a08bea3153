"""A dictionary's own examples, read as tagged text."""

import re
from collections.abc import Iterable, Iterator

from whichsense.corpora.document import Document, Mark
from whichsense.dictionaries.entry import Sense
from whichsense.language.context import WORD, Context, is_content_word
from whichsense.language.lexicon import Lexicon
from whichsense.language.readings import find_readings
from whichsense.language.text import clean, fold


def read(senses: Iterable[Sense], lexicon: Lexicon) -> Iterator[Document]:
    """One document an example, named for its headword's key. Examples without the headword are left out."""
    for sense in senses:
        key = fold(sense.lemma)
        for example in sense.examples:
            text = clean(example)
            if found := _find(key, text, lexicon):
                yield Document(key, text, [Mark(found.start(), found.end(), (sense.id,))])


def _find(key: str, text: str, lexicon: Lexicon) -> re.Match[str] | None:
    parts = key.split(" ")
    head = next((part for part in parts if is_content_word(part)), parts[0])
    for found in WORD.finditer(text):
        word = fold(found.group())
        if word == head or any(base == head for base, _ in lexicon.bases(word)):
            context = Context(text[: found.start()], found.group(), text[found.end() :])
            if key == head or any(reading.key == key for reading in find_readings(context, lexicon)):
                return found
    return None
