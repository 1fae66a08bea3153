"""Which words of which texts become lessons."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from whichsense.corpora import coarsewsd, wikipedia
from whichsense.corpora.document import Document, Mark
from whichsense.language.context import FUNCTION_WORDS, WORD
from whichsense.language.text import clean

# Many articles teach more than long ones.
_CHARACTERS_AN_ARTICLE = 3_200
_SHORTEST_PARAGRAPH = 150
_FINGERPRINT_SIDE = 3
_NAMES_KEPT = 0.3


def capped(documents: list[Document], most: int, chance: random.Random) -> list[Document]:
    """The documents with at most so many marks for each sense, lest common senses drown the rest."""
    marks = [(number, mark) for number, document in enumerate(documents) for mark in document.marks]
    chance.shuffle(marks)
    seen: Counter[tuple[str, ...]] = Counter()
    kept = [Document(document.name, document.text) for document in documents]
    for number, mark in marks:
        seen[mark.keys] += 1
        if seen[mark.keys] <= most:
            kept[number].marks.append(mark)
    return kept


def with_sampled_marks(
    texts: list[str], quota: Callable[[str], int], chance: random.Random
) -> Iterator[Document]:
    """Untagged marks on about `quota(word)` uses of each word, spread over all the texts."""
    uses = Counter(word for text in texts for word in WORD.findall(text.lower()))
    rates = {word: quota(word) / count for word, count in uses.items() if not word.isdigit()}
    for text in texts:
        marks = []
        for found in WORD.finditer(text):
            rate = rates.get(found.group().lower(), 0.0)
            if rate and chance.random() < (rate if found.group().islower() else min(rate, 1) * _NAMES_KEPT):
                marks.append(Mark(found.start(), found.end(), ()))
        if marks:
            yield Document("", text, marks)


def one_word(document: Document, mark: Mark, chance: random.Random) -> Mark:
    """A reader hovers over one word of a phrase, though a program may send all of it."""
    words = list(WORD.finditer(document.text, mark.start, mark.end))
    if len(words) < 2 or chance.random() < 0.3:
        return mark
    weights = [1 if word.group().lower() in FUNCTION_WORDS else 4 for word in words]
    (word,) = chance.choices(words, weights)
    return Mark(word.start(), word.end(), mark.keys)


def encyclopedia_paragraphs(data: Path, chance: random.Random) -> Iterator[str]:
    """Some of each article, without the paragraphs that CoarseWSD's sentences came from."""
    banned = {
        _fingerprint(_words(document.text), len(_words(document.text[: mark.start])))
        for part in ("dev", "test")
        for document in coarsewsd.read(data, part)
        for mark in document.marks
    }
    nouns = {fingerprint[0] for fingerprint in banned}
    for article in wikipedia.read(data):
        paragraphs = [each for each in article.text.split("\n") if len(each) >= _SHORTEST_PARAGRAPH]
        chance.shuffle(paragraphs)
        for paragraph in _up_to(paragraphs, _CHARACTERS_AN_ARTICLE):
            words = _words(paragraph)
            if not any(word in nouns and _fingerprint(words, at) in banned for at, word in enumerate(words)):
                yield clean(paragraph)


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def _fingerprint(words: list[str], at: int) -> tuple[str, ...]:
    """A word and its neighbours."""
    return words[at], *words[max(0, at - _FINGERPRINT_SIDE) : at], *words[at + 1 : at + 2]


def _up_to(paragraphs: Iterable[str], characters: int) -> Iterator[str]:
    for paragraph in paragraphs:
        if characters <= 0:
            return
        characters -= len(paragraph)
        yield paragraph
