"""A sense that other dictionaries leave out, though they have the word, is seldom the one meant."""

import numpy as np

from whichsense.ranking.evidence import Scores
from whichsense.ranking.lookup import Lookup


def score(lookup: Lookup) -> Scores:
    """Left out by a dictionary with counts, by another modern one, by an old one, by all but old ones.

    Then, how many senses vouch for the card.
    """
    groups = []
    for candidate in lookup.candidates:
        senses = candidate.card.senses
        kinds = [lookup.dictionaries[sense.dictionary].kind for sense in senses]
        counted = [sense.count is not None for sense in senses]
        groups.append(
            {"counted" if has_count else kind for kind, has_count in zip(kinds, counted, strict=True)}
        )
    present = set().union(*groups)
    rows = []
    for own in groups:
        # General dictionaries are expected to lack a specialist's senses.
        missing = set() if "specialist" in own else present - own
        is_old = own == {"historical"} and len(present) > 1
        rows.append(("counted" in missing, "general" in missing, "historical" in missing, is_old))
    return np.column_stack([rows, np.log([len(each.card.senses) for each in lookup.candidates])])
