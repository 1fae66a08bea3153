"""Cleaning text, and the key under which every spelling of a word is filed."""

import re
import unicodedata

# Soft hyphens, zero-width and direction marks, the controls that PDFs leave inside words, and
# the halves of characters that a shell makes of undecodable bytes.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
_PLAIN_MARKS = str.maketrans("’‘ʼ′“”‐‑", "''''\"\"--")
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l"})
_JOINERS = re.compile(r"(?<=\w)-(?=\w)|[\s_]+")


def clean(text: str) -> str:
    """The text as the eye sees it, with ligatures spelt out and quotation marks straightened."""
    visible = _INVISIBLE.sub("", text)
    if visible.isascii():
        return visible
    return unicodedata.normalize("NFKC", visible.translate(_PLAIN_MARKS))


def fold(word: str) -> str:
    """The key of a word or phrase: blind to case, accents, inner hyphens and a final full stop."""
    key = clean(word).casefold()
    if not key.isascii():
        parts = unicodedata.normalize("NFD", key.translate(_PLAIN_LETTERS))
        key = "".join(part for part in parts if not unicodedata.combining(part))
    return _JOINERS.sub(" ", key).strip().rstrip(".")
