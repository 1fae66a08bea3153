"""Mending the words that a hyphen breaks at the end of a line, as in PDFs."""

import re

from whichsense.language.lexicon import Lexicon
from whichsense.language.text import fold

_WRAPPED = re.compile(r"(?<!\w)([^\W\d_]+)(-\n)(?=([^\W\d_]+))")


def unwrap(before: str, word: str, after: str, lexicon: Lexicon) -> tuple[str, str, str]:
    """The three parts with "car-" and "pet" as "carpet". A compound such as "well-being" stays as it is."""

    def is_known(written: str) -> bool:
        key = fold(written)
        return bool(lexicon.known([key]) or lexicon.bases(key))

    text = before + word + after
    start, end = len(before), len(before) + len(word)
    # From the last, so that each cut leaves the earlier places true.
    for found in reversed(list(_WRAPPED.finditer(text))):
        if not is_known(found[1] + found[3]) or is_known(f"{found[1]}-{found[3]}"):
            continue
        if found.start() < end and start < found.end(3):
            start, end = min(start, found.start()), max(end, found.end(3))
        cut, resume = found.span(2)
        text = text[:cut] + text[resume:]
        start, end = (place - (resume - cut) * (place > cut) for place in (start, end))
    return text[:start], text[start:end], text[end:]
