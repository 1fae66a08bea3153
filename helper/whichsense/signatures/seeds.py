"""What the dictionaries alone say of a meaning's topic, and of how common it is."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping

from whichsense.dictionaries.entry import Sense
from whichsense.language.context import content_words
from whichsense.language.stems import stems
from whichsense.senses import register

# A weight for each word, with one word to a stem.
Seeds = dict[str, float]

_BROADER = 0.7
_SAID_TWICE = 0.3
_SHORT_DEFINITION = 6
# Rare in pages and common in entries, these would pass for a topic.
_DICTIONARY_TALK = frozenset(
    [
        "etc",
        "esp",
        "especially",
        "usually",
        "often",
        "typically",
        "chiefly",
        "hence",
        "sometimes",
        "something",
        "someone",
        "somebody",
        "anything",
        "thing",
        "person",
        "specifically",
        "figuratively",
        "pertaining",
    ]
)


def seeds_of(key: str, sense: Sense, tagged: Mapping[str, float]) -> Seeds:
    words = dict(tagged)
    for names, weight in [(sense.synonyms, 1.0), (sense.broader[:2], _BROADER), (sense.topics, 1.0)]:
        for word in content_words(" ".join(names)):
            words[word] = max(words[word], weight) + _SAID_TWICE if word in words else weight
    # A word counts for less in a long definition.
    share = max(len(words), _SHORT_DEFINITION) ** -0.25
    own = set(stems(key.split(" ")))
    best: dict[str, str] = {}
    for word, stem in zip(words, stems(list(words)), strict=True):
        if (
            stem not in own
            and word not in _DICTIONARY_TALK
            and (stem not in best or words[word] > words[best[stem]])
        ):
            best[stem] = word
    return {word: share * words[word] for word in best.values()}


def pooled(seeds: Iterable[Seeds]) -> Seeds:
    """A word that several dictionaries use counts the more."""
    spellings: dict[str, str] = {}
    total: dict[str, float] = defaultdict(float)
    for own in seeds:
        for (word, weight), stem in zip(own.items(), stems(list(own)), strict=True):
            total[spellings.setdefault(stem, word)] += weight
    return dict(total)


def standing(senses: Iterable[Sense]) -> float:
    """How much a meaning is likely to be used, and to have a topic."""
    return sum(
        (0.5 if sense.count is None else 1 + math.log1p(sense.count))
        * (0.2 if register.has(sense, register.OUT_OF_USE | register.UNCOMMON) else 1)
        * (1 if sense.pos in ("noun", "") else 0.5)
        for sense in senses
    )
