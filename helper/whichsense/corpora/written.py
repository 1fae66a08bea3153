"""Our own sentences, each made to show one sense. They are model-written and model-labelled."""

import lzma
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from whichsense.corpora import examples
from whichsense.corpora.document import Document
from whichsense.dictionaries.store import Dictionary
from whichsense.language.lexicon import Lexicon

# A line has a headword, a sense id and a sentence, with tabs between.
FILE = Path(__file__).with_name("written.tsv.xz")


def read(dictionary: Dictionary, lexicon: Lexicon) -> Iterator[Document]:
    """Those for this dictionary's senses, as if they were its examples."""
    sentences = defaultdict(list)
    with lzma.open(FILE, "rt", encoding="utf-8") as lines:
        for line in lines:
            _, sense_id, sentence = line.rstrip("\n").split("\t")
            sentences[sense_id].append(sentence)
    senses = (each for each in dictionary.all_senses() if each.id in sentences)
    return examples.read((replace(each, examples=tuple(sentences[each.id])) for each in senses), lexicon)
