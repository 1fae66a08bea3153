"""Tagged text for free: where a sense's unambiguous relative stands, its own word could stand.

"The whooping crane nests in marshes" becomes a lesson on the bird, "The crane nests in marshes".
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from whichsense.corpora.document import Document, Mark
from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.readers import wordnet as wordnet_files
from whichsense.dictionaries.store import Dictionary
from whichsense.language.context import WORD
from whichsense.language.text import fold

_USES_A_RELATIVE = 3
_USES_A_SENSE = 3
_SHORTEST_RELATIVE = 4
_MOST_WIKTIONARY_SENSES = 3
_REACH = 200
_ARTICLE = re.compile(r"\b[Aa]n? $")


def read(
    paragraphs: Iterable[str], wordnet: Dictionary, wiktionary: Dictionary, chance: random.Random
) -> Iterator[Document]:
    """As many for a rare sense as for a common one, and none on a word with only one sense taught."""
    relatives = _relatives(wordnet, wiktionary)
    uses = _uses(paragraphs, {name for names in relatives.values() for name in names})
    by_word = defaultdict(list)
    for sense, names in relatives.items():
        if found := [use for name in names for use in uses.get(name, ())]:
            by_word[fold(sense.lemma)].append((sense, chance.sample(found, min(len(found), _USES_A_SENSE))))
    for word, taught in by_word.items():
        # Namesakes, such as a dozen kings called Charles, are not worth the time.
        is_useful = len(taught) > 1 and any(sense.lemma.islower() for sense, _ in taught)
        for sense, found in taught if is_useful else ():
            for before, after in found:
                start = _ARTICLE.sub("an " if word[0] in "aeiou" else "a ", before)
                mark = Mark(len(start), len(start) + len(sense.lemma), (sense.id,))
                yield Document(word, start + sense.lemma + after, [mark])


def _relatives(wordnet: Dictionary, wiktionary: Dictionary) -> dict[Sense, list[str]]:
    """For each noun sense of an ambiguous word: its synonyms and narrower terms that have one meaning."""
    senses = list(wordnet.all_senses())
    meanings = Counter(fold(sense.lemma) for sense in senses)
    narrower = dict(wordnet_files.linked(wordnet_files.locate(), ("~",)))

    def is_clear(name: str) -> bool:
        key = fold(name)
        is_single = len(name) >= _SHORTEST_RELATIVE and meanings[key] == 1
        return is_single and len(wiktionary.senses(key)) <= _MOST_WIKTIONARY_SENSES

    relatives = {}
    for sense in senses:
        if sense.pos == "noun" and sense.lemma.isalpha() and meanings[fold(sense.lemma)] > 1:
            kinds = [name for words, _ in narrower[sense.id] for name in words]
            # A kind that is named after the word, as "sea bass" is, stands in for it best.
            near = [*sense.synonyms, *(name for name in kinds if name.endswith(sense.lemma))]
            relatives[sense] = list(filter(is_clear, near)) or list(filter(is_clear, kinds))
    return relatives


def _uses(paragraphs: Iterable[str], names: set[str]) -> dict[str, list[tuple[str, str]]]:
    """The text before and after the first few uses of each name, of one word or two."""
    uses: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for paragraph in paragraphs:
        seen, earlier = set(), 0
        for word in WORD.finditer(paragraph):
            for start in (earlier, word.start()):
                name = paragraph[start : word.end()]
                if name in names and name not in seen and len(uses[name]) < _USES_A_RELATIVE:
                    seen.add(name)
                    before, after = paragraph[:start][-_REACH:], paragraph[word.end() :][:_REACH]
                    uses[name].append((before, after))
            earlier = word.start()
    return uses
