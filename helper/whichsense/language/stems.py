"""Words as signatures and collocations count them, the same when learning and when looking up."""

from collections.abc import Sequence

import Stemmer


def stems(words: Sequence[str]) -> list[str]:
    # A stemmer is not safe under threads, and costs a microsecond to make without its cache.
    found: list[str] = Stemmer.Stemmer("english", 0).stemWords(words)
    return found
