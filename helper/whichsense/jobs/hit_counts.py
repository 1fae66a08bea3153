"""Counting the pages on which a word's partner meets each sense's synonyms."""

from collections.abc import Sequence
from contextlib import closing
from functools import cache

from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.library import Library
from whichsense.jobs.settings import SettingsStore
from whichsense.jobs.sources import open_source
from whichsense.language.context import Context, is_content_word
from whichsense.language.text import fold
from whichsense.ranking.lookup import Lookup
from whichsense.signatures.tagging import Tagger
from whichsense.web.source import Query

_MOST_SYNONYMS = 4
_FARTHEST_PARTNER = 8
# For each word class, the class of its partner and the side to try first.
_PARTNERS = {
    "noun": ("verb", -1),
    "verb": ("noun", 1),
    "adjective": ("noun", 1),
    "adverb": ("verb", -1),
}


def count_hits(lookup: Lookup) -> list[int]:
    """For each candidate. No source has a true OR, so the counts of its synonyms are added up."""
    with closing(SettingsStore(lookup.home)) as store:
        settings = store.current()
    studied = {each.name for each in settings.studied(lookup.dictionaries.values())}
    with closing(Library(lookup.home)) as library, closing(open_source(lookup.home, settings)) as source:
        tagger = Tagger(library.open(["wordnet"])[0])
        partners = {pos: partner(lookup.context, pos, tagger) for pos in _PARTNERS}
        count = cache(source.count)
        return [
            sum(count(Query((word, synonym))) for synonym in _synonyms(each.card.senses, studied))
            if (word := partners.get(each.card.pos or "noun"))
            else 0
            for each in lookup.candidates
        ]


def partner(context: Context, pos: str, tagger: Tagger) -> str | None:
    """The other word of a verb-noun, adjective-noun or adverb-verb pair, as a headword of WordNet."""
    words, here = [*context.left, fold(context.word), *context.right], len(context.left)
    wanted, side = _PARTNERS[pos]
    tries = [(here - 1, "adjective")] if pos == "noun" else []
    tries += [
        (here + way * step, wanted) for way in (side, -side) for step in range(1, _FARTHEST_PARTNER + 1)
    ]
    for place, own in tries:
        if 0 <= place < len(words) and is_content_word(word := words[place]):
            is_apart = not {".", "!", "?", ";"}.isdisjoint(words[min(place, here) : max(place, here)])
            if not is_apart and tagger.word_class(word, words[place - 1] if place else "") == own:
                return tagger.headword(word, own)
    return None


def _synonyms(senses: Sequence[Sense], studied: set[str]) -> list[str]:
    """A sense with none borrows the names of the next wider concept."""
    usable = [sense for sense in senses if sense.dictionary in studied]
    names = [name for sense in usable for name in sense.synonyms] or [
        name for sense in usable for name in sense.broader
    ]
    return list(dict.fromkeys(map(fold, names)))[:_MOST_SYNONYMS]
