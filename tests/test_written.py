"""Our own training sentences stay clear of everything that is scored."""

import lzma
from collections import defaultdict
from contextlib import closing

import pytest

from whichsense.corpora import written
from whichsense.corpora.document import part_of
from whichsense.dictionaries.library import Library
from whichsense.evaluation import cases
from whichsense.language.context import content_words, tokens
from whichsense.language.lexicon import Lexicon


@pytest.fixture(scope="module")
def rows():
    return [line.split("\t") for line in lzma.decompress(written.FILE.read_bytes()).decode().splitlines()]


def test_none_is_for_a_held_out_word(rows):
    assert {part_of(headword) for headword, _, _ in rows} == {"train"}


def test_none_shares_most_of_its_words_with_an_everyday_sentence(rows):
    having = defaultdict(list)
    for _, _, sentence in rows:
        words = set(tokens(sentence))
        for word in content_words(sentence):
            having[word].append(words)
    for case in (*cases.everyday("dev"), *cases.everyday("test")):
        sentence = case.request.before + case.request.word + case.request.after
        words = set(tokens(sentence))
        others = (other for word in content_words(sentence) for other in having[word])
        assert all(len(words & other) / len(words | other) < 0.6 for other in others), sentence


def test_those_for_wordnet_are_read_with_their_word_marked(rows, compiled_home):
    with closing(Library(compiled_home)) as library:
        wordnet = library.built_in()
        documents = list(written.read(wordnet, Lexicon([wordnet], forms_from=wordnet)))
    assert len(documents) > 0.98 * sum("%" in sense_id for _, sense_id, _ in rows)
    (sink,) = (each for each in documents if each.text.startswith("Peat bogs act as"))
    assert (sink.context(sink.marks[0]).word, sink.marks[0].lemma) == ("sink", "sink")
