"""The content words of a definition, each with the weight that the triangulation paper gives its class."""

from collections import Counter
from functools import lru_cache

from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.store import Dictionary
from whichsense.language.context import WORD, is_content_word
from whichsense.language.lexicon import Lexicon
from whichsense.language.text import clean, fold
from whichsense.signatures.stems import stems

NOUN, PROPER_NOUN, OTHER = 1.0, 0.8, 0.5
IN_EXAMPLE = 0.5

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
        headword = fold(sense.lemma).split(" ")
        own = set(stems(headword))
        weights: dict[str, float] = {}
        for text, share in [(sense.definition, 1.0), *((example, IN_EXAMPLE) for example in sense.examples)]:
            written = WORD.findall(clean(text))
            words = [fold(each) for each in written]
            for place, (word, stem) in enumerate(zip(words, stems(words), strict=True)):
                if is_content_word(word) and stem not in own:
                    if all(base not in headword for base, _ in self._lexicon.bases(word)):
                        is_name = place > 0 and written[place][0].isupper()
                        weight = (
                            PROPER_NOUN if is_name else self._weight(word, words[place - 1] if place else "")
                        )
                        weights[word] = max(weights.get(word, 0), share * weight)
        return weights

    def _weight(self, word: str, previous: str) -> float:
        uses = self._uses(word)
        rivals = (uses["verb"] * _VERB_ODDS.get(previous, 1), uses["adjective"], uses["adverb"])
        return NOUN if uses["noun"] >= max(rivals) else OTHER

    def _count_uses(self, word: str) -> Counter[str]:
        uses: Counter[str] = Counter()
        for key, pos in [(word, ""), *self._lexicon.bases(word)]:
            for sense in self._wordnet.senses(key):
                if pos in ("", sense.pos):
                    uses[sense.pos] += 1 + (sense.count or 0)
        return uses
