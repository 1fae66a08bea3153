"""The names that GCIDE uses for characters outside ASCII."""

import re
import unicodedata
from functools import lru_cache
from html.entities import html5

_NAMED = {
    "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "ldquo": '"', "rdquo": '"', "lsquo": "'", "rsquo": "'",
    "or": "or", "and": "and", "root": "√", "cuberoot": "∛", "min": "′", "sec": "″", "prime": "′",
    "bprime": "″", "pounds": "£", "flat": "♭", "sharp": "♯", "natural": "♮", "edh": "ð", "yogh": "ȝ",
    "schwa": "ə", "th": "th", "ng": "ŋ", "filig": "fi", "fllig": "fl", "ffllig": "ffl", "bar": "|",
    "digamma": "ϝ", "hand": "", "br": " ", "break": " ", "colbreak": " ", "colret": " ", "?": "…",
}  # fmt: skip
_ACCENTS = {
    "acute": "\u0301", "'": "\u0301", "grave": "\u0300", "`": "\u0300", "circ": "\u0302", "cir": "\u0302",
    "^": "\u0302", "til": "\u0303", "~": "\u0303", "mac": "\u0304", "=": "\u0304", "cr": "\u0306",
    "dot": "\u0307", ".": "\u0307", "um": "\u0308", '"': "\u0308", "ring": "\u030a", "*": "\u030a",
    "sdot": "\u0323", "ced": "\u0327", ",": "\u0327", "dd": "\u0324", "sl": "", "-": "", "it": "", "sm": "",
}  # fmt: skip
_ACCENTED = [
    re.compile(r"(?P<accent>['`^~=.\"*,-])(?P<letter>ae|oo|[a-zA-Z])"),
    re.compile(r"(?P<letter>ae|oo|[aeiouyAEIOUY])(?P<accent>um|dd|it)"),
    re.compile(r"(?P<letter>ae|oo|[a-zA-Z])(?P<accent>acute|grave|circ?|til|mac|cr|s?dot|ring|ced|sl|sm)"),
]
_FRACTION = re.compile(r"frac(?:(\d+)x(\d+)|(\d)(\d+))")
SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


@lru_cache(maxsize=2048)
def character(name: str) -> str | None:
    if name in _NAMED:
        return _NAMED[name]
    if name.isdecimal() and len(name) < 3:
        return name.translate(SUPERSCRIPTS)
    if fraction := _FRACTION.fullmatch(name):
        return "/".join(filter(None, fraction.groups()))
    # A caret before its letter is a circumflex, and after it a breve.
    name = name[:-1] + "cr" if name.endswith("^") else name
    for pattern in _ACCENTED:
        if found := pattern.fullmatch(name):
            return unicodedata.normalize("NFC", found["letter"] + _ACCENTS[found["accent"]])
    symbol = html5.get(f"{name.capitalize() if name.isupper() else name};", "")
    # Most of HTML's names for mathematics are also words, which GCIDE brackets for other reasons.
    return symbol if symbol and ord(symbol[0]) < 0x2194 and len(name) > 1 else None
