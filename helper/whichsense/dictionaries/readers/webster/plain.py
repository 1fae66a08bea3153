"""The dictd edition of GCIDE, where indentation tells senses from quotations."""

import re
from collections.abc import Iterator

from whichsense.dictionaries.readers.webster.article import QUOTATION
from whichsense.dictionaries.readers.webster.characters import character

_CHARACTER = re.compile(r"\[([^\[\]\s]{1,14})\]")
_SOURCE = re.compile(
    r"\[\+? ?(?:1913 Webster|Webster 1913|WordNet|PJC|Century Dict|AS\]|RDH|RHUD|MW10|MI11"
    r"|GG\]|JG\]|RP\]|CM\])"
    r"[^\[\]]*\]?(?: [^\n\\]{1,60}(?=\s*$))?|(?<!\[)(?:1913 Webster|WordNet 1.5|PJC)[ +PJC]*\]"
)
_BLANK_LINES = re.compile(r"\n\s*\n")
_BREAK = re.compile(r"\n\s*\n|\n(?= {3}\d+\. )")
_STRAY_HEADWORD = re.compile(r"\n\S[^\\\n]*(?=\n\S|\s*$)")
_NEXT_ARTICLE = re.compile(r"(?:\n\s*\n|(?<=[.\]])\n)(?=\S[^\\\n]*\\)")
_QUOTATION_INDENT = " " * 9
_LETTERED = re.compile(r"\([a-z]\) ")


def articles(entry: str) -> Iterator[list[str]]:
    """An entry of the index can hold several articles, and ends with stray headwords of the next."""
    text = _SOURCE.sub("", _CHARACTER.sub(_character, _BLANK_LINES.sub("\n\n", entry)))
    text = _STRAY_HEADWORD.sub("", text)
    for article in _NEXT_ARTICLE.split(text):
        yield list(_paragraphs(article))


def _paragraphs(article: str) -> Iterator[str]:
    for block in _BREAK.split(article):
        if words := " ".join(block.split()):
            is_quotation = block.lstrip("\n").startswith(_QUOTATION_INDENT) and not _LETTERED.match(words)
            yield QUOTATION + words if is_quotation else words


def _character(found: re.Match[str]) -> str:
    named = character(found[1])
    return found[0] if named is None else named
