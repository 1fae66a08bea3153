"""Which headwords a written form can belong to."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Protocol

from whichsense.language.inflection import stems, uncontract
from whichsense.language.text import fold

# A base's key, and the part of speech that it must have: empty for any.
Base = tuple[str, str]


class KnownForm(Protocol):
    @property
    def lemma(self) -> str: ...
    @property
    def pos(self) -> str: ...


class WordList(Protocol):
    def known(self, keys: Iterable[str]) -> set[str]: ...
    def bases(self, key: str) -> Sequence[KnownForm]: ...
    def senses(self, key: str) -> Sequence[object]: ...


class Lexicon:
    """The words of several dictionaries taken together. `forms_from` lends only its irregular forms."""

    def __init__(
        self, word_lists: Sequence[WordList], forms_from: WordList, memory: int | None = 20_000
    ) -> None:
        self._word_lists = word_lists
        self._form_lists = word_lists if forms_from in word_lists else [*word_lists, forms_from]
        self.bases = lru_cache(maxsize=memory)(self._bases)

    def known(self, keys: Iterable[str]) -> set[str]:
        wanted = set(keys)
        return set().union(*(word_list.known(wanted) for word_list in self._word_lists))

    def _bases(self, key: str) -> tuple[Base, ...]:
        """Every other headword that a key can be a form of."""
        guesses = self._one_step(key)
        for inner, pos in uncontract(key):
            guesses += [(inner, pos), *self._one_step(inner, pos)]
        # "gaols" reaches "jail" through "gaol". Real headwords end the chain: "founded" is not "find".
        for base, pos in list(guesses):
            if (further := self._listed(base)) and not any(each.senses(base) for each in self._word_lists):
                guesses += _within(further, pos)
        known = self.known(base for base, _ in guesses)
        return tuple(dict.fromkeys(guess for guess in guesses if guess[0] in known and guess[0] != key))

    def _one_step(self, key: str, only: str = "") -> list[Base]:
        listed = self._listed(key)
        # WordNet lists "number" as its own adjective, to say that it is not "more numb".
        denied = {pos for base, pos in listed if base == key}
        denied |= {"adverb"} if "adjective" in denied else set()
        return _within([each for each in [*listed, *stems(key)] if each[1] not in denied], only)

    def _listed(self, key: str) -> list[Base]:
        return [(fold(form.lemma), form.pos) for each in self._form_lists for form in each.bases(key)]


def _within(bases: list[Base], only: str) -> list[Base]:
    return [(base, pos or only) for base, pos in bases if not only or pos in (only, "")]
