"""Close spellings of a word that no dictionary has."""

from collections.abc import Sequence
from string import ascii_lowercase

from rapidfuzz import process
from rapidfuzz.distance import OSA, JaroWinkler

from whichsense.dictionaries.store import Dictionary

_MOST = 5
_LONGEST = 40


def suggest(key: str, dictionaries: Sequence[Dictionary]) -> list[str]:
    """Headwords within two slips of the key: the nearest first, and the commonest among equals."""
    if not 2 < len(key) <= _LONGEST or not key[0].isalpha():
        return []
    slips = 1 if len(key) < 5 else 2
    pool: set[str] = set()
    for dictionary in dictionaries:
        # A slip in the first two letters is tried by rule; any other is found by searching their entries.
        pool.update(dictionary.keys_like(key[:2], len(key) - slips, len(key) + slips))
        pool.update(dictionary.known(_early_slips(key)))
    near = process.extract(key, sorted(pool), scorer=OSA.distance, score_cutoff=slips, limit=8 * _MOST)
    ranked = []
    for other, distance, _ in near:
        if senses := [sense for dictionary in dictionaries for sense in dictionary.senses(other)]:
            uses = sum(1 + (sense.count or 0) for sense in senses)
            ranked.append((distance, -(uses**0.02) * JaroWinkler.similarity(key, other), senses[0].lemma))
    return [lemma for *_, lemma in sorted(ranked)[:_MOST]]


def _early_slips(key: str) -> set[str]:
    spellings = {"f" + key.removeprefix("ph"), "ph" + key.removeprefix("f")}
    for at in (0, 1):
        head, tail = key[:at], key[at:]
        spellings |= {head + tail[1:], head + tail[1] + tail[0] + tail[2:]}
        spellings |= {head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])}
    return spellings
