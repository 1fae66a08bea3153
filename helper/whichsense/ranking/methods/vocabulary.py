"""Words in their base forms, and the sets of words that stand for a sense or a headword."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.store import Dictionary
from whichsense.language.context import Context, content_words
from whichsense.language.lexicon import Lexicon
from whichsense.ranking.lookup import Lookup


class Vocabulary:
    """For one choice of dictionaries. Every cache is bounded."""

    def __init__(self, dictionaries: tuple[Dictionary, ...]) -> None:
        self._dictionaries = dictionaries
        self.lexicon = Lexicon(dictionaries, forms_from=dictionaries[0])
        self.base = lru_cache(maxsize=60_000)(self._base)
        self.feature_set = lru_cache(maxsize=8_000)(self._feature_set)
        self.feature_counts = lru_cache(maxsize=5_000)(self._feature_counts)
        self.category = lru_cache(maxsize=5_000)(self._category)

    def bases(self, texts: Iterable[str]) -> frozenset[str]:
        """The content words of some texts, in their base forms."""
        return frozenset(map(self.base, content_words(" ".join(texts))))

    def window(self, context: Context, reach: int) -> tuple[list[str], list[str]]:
        """The context's window, in base forms."""
        left, right = (list(map(self.base, side)) for side in context.window(reach))
        return left, right

    def neighbours(self, context: Context, reach: int) -> set[str]:
        """The words of the window, less the word itself, which would speak for all its senses alike."""
        left, right = self.window(context, reach)
        return {*left, *right} - self.bases([context.word])

    def _base(self, word: str) -> str:
        """The commonest headword that a word can be, as there is no tagger to decide."""
        readings = self.lexicon.bases(word)
        if not readings:
            return word
        uses: Counter[str] = Counter()
        for key, pos in [(word, ""), *readings]:
            uses[key] += sum(1 + (each.count or 0) for each in self._senses(key) if pos in ("", each.pos))
        return uses.most_common(1)[0][0]

    def _feature_set(self, sense: Sense) -> frozenset[str]:
        """The words of a sense's lemma, gloss and synonyms."""
        return self.bases([sense.lemma, sense.definition, *sense.examples, *sense.synonyms])

    def _feature_counts(self, key: str) -> Counter[str]:
        """For each word, how many of this headword's senses have it in their feature sets."""
        return Counter(word for sense in self._senses(key) for word in self._feature_set(sense))

    def _category(self, key: str) -> frozenset[str]:
        """A headword and its fellows in all its senses, as a thesaurus would list them."""
        return frozenset([key]).union(*map(fellows, self._senses(key)))

    def _senses(self, key: str) -> list[Sense]:
        return [sense for dictionary in self._dictionaries for sense in dictionary.senses(key)]


def fellows(sense: Sense) -> frozenset[str]:
    """A sense's synonyms and broader terms."""
    return frozenset(term.lower() for term in (*sense.synonyms, *sense.broader))


_vocabulary = lru_cache(maxsize=2)(Vocabulary)


def vocabulary_of(lookup: Lookup) -> Vocabulary:
    return _vocabulary(tuple(each for each in lookup.dictionaries.values() if not each.bilingual))
