"""The content words of a definition, each with the weight that the triangulation paper gives its class."""

from collections import Counter
from functools import lru_cache

from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.store import Dictionary
from whichsense.language.context import WORD, is_content_word
from whichsense.language.lexicon import Lexicon
from whichsense.language.stems import stems
from whichsense.language.text import clean, fold

NOUN, PROPER_NOUN, OTHER = 1.0, 0.8, 0.5
IN_EXAMPLE = 0.5

_CLASSES = ("noun", "verb", "adjective", "adverb")
# How the word before changes the odds of a verb.
_VERB_ODDS = {
    **dict.fromkeys(["to", "can", "will", "may", "who", "which", "he", "she", "they", "we", "i"], 8.0),
    **dict.fromkeys(["a", "an", "the", "of", "in", "its", "his", "their", "any", "from", "with"], 0.02),
}


class Tagger:
    """Picks the likeliest class from WordNet's counts in tagged text and from the word before."""

    def __init__(self, wordnet: Dictionary) -> None:
        self._wordnet = wordnet
        self._lexicon = Lexicon([wordnet], forms_from=wordnet)
        self._uses = lru_cache(maxsize=20_000)(self._count_uses)

    def weights(self, sense: Sense) -> dict[str, float]:
        """In the order written, without the headword or its forms."""
        weights: dict[str, float] = {}
        for text, share in [(sense.definition, 1.0), *((example, IN_EXAMPLE) for example in sense.examples)]:
            written = WORD.findall(clean(text))
            words = [fold(each) for each in written]
            for place, word in enumerate(words):
                if is_content_word(word) and not self._is_form(word, sense.lemma):
                    if place > 0 and written[place][0].isupper():
                        weight = PROPER_NOUN
                    else:
                        weight = (
                            NOUN
                            if self.word_class(word, words[place - 1] if place else "") == "noun"
                            else OTHER
                        )
                    weights[word] = max(weights.get(word, 0), share * weight)
        return weights

    def word_class(self, word: str, previous: str) -> str:
        """A word that WordNet lacks is taken for a noun."""
        uses = self._uses(word)
        odds = {pos: uses[pos] * (_VERB_ODDS.get(previous, 1) if pos == "verb" else 1) for pos in _CLASSES}
        return max(odds, key=odds.__getitem__)

    def headword(self, word: str, pos: str) -> str | None:
        """WordNet's headword for a word of this class."""
        keys = [word, *(key for key, own in self._lexicon.bases(word) if own in ("", pos))]
        return next((key for key in keys if any(each.pos == pos for each in self._wordnet.senses(key))), None)

    def _is_form(self, word: str, lemma: str) -> bool:
        headword = fold(lemma).split(" ")
        return stems([word])[0] in stems(headword) or any(
            base in headword for base, _ in self._lexicon.bases(word)
        )

    def _count_uses(self, word: str) -> Counter[str]:
        uses: Counter[str] = Counter()
        for key, pos in [(word, ""), *self._lexicon.bases(word)]:
            for sense in self._wordnet.senses(key):
                if pos in ("", sense.pos):
                    uses[sense.pos] += 1 + (sense.count or 0)
        return uses
