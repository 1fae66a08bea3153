"""The usage labels that change how a sense is merged, ranked or shown."""

from whichsense.dictionaries.entry import Sense

OUT_OF_USE = frozenset(["obsolete", "archaic"])
UNCOMMON = frozenset(["rare", "dated", "nonce", "dialectal", "nonstandard", "poetic", "historical"])
OFFENSIVE = frozenset(["offensive", "vulgar", "derogatory"])
CASUAL = frozenset(["slang", "informal", "humorous", "euphemistic"])


def has(sense: Sense, labels: frozenset[str]) -> bool:
    return not labels.isdisjoint(sense.labels)
