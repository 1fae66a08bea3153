"""One sense per collocation: a word in the same company as before tends to mean the same."""

from array import array
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import numpy as np

from whichsense.dictionaries.entry import Sense
from whichsense.dictionaries.library import BUILT_IN
from whichsense.errors import WhichsenseError
from whichsense.language.context import Context
from whichsense.language.lexicon import Lexicon
from whichsense.language.locate import locate
from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Candidate, Lookup
from whichsense.ranking.methods import model_file
from whichsense.ranking.methods.collocations import (
    FILE,
    FORMAT,
    Collocations,
    Counts,
    collocations,
    log_ratios,
)
from whichsense.ranking.methods.feature_vectors import PARTS_OF_SPEECH

_MOST_EXAMPLES = 4


@cache
def _counts() -> Counts:
    return Counts(model_file.load(FILE, FORMAT))


def score(lookup: Lookup) -> Scores:
    """Columns: five kinds of collocation by sense, one by part of speech, two from the card's examples."""
    found = collocations(lookup.context)
    # The pointer is on one word of a phrase, so the words beside it are the phrase's own, not its company.
    places = [place for place, each in enumerate(lookup.candidates) if each.reading.kind in ("word", "form")]
    words = [lookup.candidates[place] for place in places]
    scores = np.zeros((len(lookup.candidates), len(found) + 3))
    if words:
        columns = [_by_sense(words, found), _by_pos(words, found), _by_examples(words, found, lookup.lexicon)]
        scores[places] = np.column_stack(columns)
    return scores


def _by_sense(candidates: list[Candidate], found: Collocations) -> Scores:
    """The tagged texts name WordNet's senses, so a card with none of them scores 0."""
    ids = [[sense.id for sense in each.card.senses if sense.dictionary == BUILT_IN] for each in candidates]
    places = [place for place, own in enumerate(ids) if own]
    scores = np.zeros((len(candidates), len(found)))
    if places:
        sizes = np.array([len(ids[place]) for place in places])
        counts = _counts().of([each for own in ids for each in own], found.flat())
        scores[places] = log_ratios(np.add.reduceat(counts, sizes.cumsum() - sizes), found)
    return scores


def _by_pos(candidates: list[Candidate], found: Collocations) -> Scores:
    """What the adjacent words say of any word between them: "the" is followed by no verb."""
    adjacent = found._replace(form=[], pairs=[], near=[])
    ratios = log_ratios(_counts().of(PARTS_OF_SPEECH, adjacent.flat()), adjacent).sum(axis=1)
    by_pos = dict(zip(PARTS_OF_SPEECH, ratios, strict=True))
    return np.array([by_pos.get(candidate.card.pos, 0.0) for candidate in candidates])


def _by_examples(candidates: list[Candidate], found: Collocations, lexicon: Lexicon) -> Scores:
    """Examples are tagged text too, and any dictionary may have them."""
    kinds = [set(map(hash, kind)) for kind in ([*found.left, *found.right, *found.pairs], found.near)]
    seen = (each.card.noted(_in_examples, lexicon) for each in candidates)
    return np.log1p([[len(kind.intersection(own)) for kind in kinds] for own in seen])


def _in_examples(senses: Sequence[Sense], lexicon: Lexicon) -> Sequence[int]:
    """The hashes of their collocations, which take far less memory than the words."""
    seen: set[str] = set()
    for sense in senses:
        for example in sense.examples[:_MOST_EXAMPLES]:
            # Many an example shows a synonym instead of the headword.
            with suppress(WhichsenseError):
                seen.update(collocations(Context.around(*locate(sense.lemma, example, lexicon))).flat())
    return array("q", map(hash, seen))
