"""GNU's edition of GCIDE: files CIDE.A to CIDE.Z, in a markup like SGML."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from whichsense.dictionaries.entry import Entry
from whichsense.dictionaries.limits import MAX_ENTRY
from whichsense.dictionaries.readers import Contents
from whichsense.dictionaries.readers.webster import ABOUT
from whichsense.dictionaries.readers.webster.article import QUOTATION, entries
from whichsense.dictionaries.readers.webster.characters import SUPERSCRIPTS, character
from whichsense.dictionaries.streams import bounded_lines, check_size, open_inflated
from whichsense.dictionaries.workspace import Workspace

LETTER_FILE = re.compile(r"CIDE\.[A-Z]", re.IGNORECASE)

_DROPPED = re.compile(
    r"\[? ?<source>[^\[\]]{0,200}\]?|<(ent|ety|pr|note|usage|qau|table)>.*?(?:</\1>|$)|<!?--.*?(?:-->|$)"
    r"|\\'d8|<b>Syn\. --</b>"
)
_CHARACTER = re.compile(r"<([A-Za-z0-9?]+)/|\\'([0-9a-f]{2})")
_HEADWORD = re.compile(r"<hw>(.{0,300}?)</hw>")
_STRESS = re.compile(r'["*`]')
_RAISED = re.compile(r"<(supr|exp)>(-?\d+)</\1>")
_NEXT_PHRASE = re.compile(r"(?:-- *|(?<=</cd>) +)(?=<m?col>)")
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)[^<>]*>")
_BRACED = ("er", "col", "cref", "plw", "conjf", "adjf", "asp", "wf", "singw", "decf")
_MARKS = {
    "au": (" --", ""),
    "syn": ("\nSyn: ", ""),
    "q": ("\n" + QUOTATION, ""),
    "cs": ("\n", ""),
    "sn": ("\n", " "),
}
_MARKS |= dict.fromkeys(_BRACED, ("{", "}"))
_BARE_MARK = re.compile(r"<mark>\(?([^\[\]<>()]+)\)?</mark>:?")
_READ = re.compile(r"<(?:hw|sn|sd|def|q|syn|col|altsp)>")


def read(path: Path, workspace: Workspace) -> Contents:
    return ABOUT, _entries(path, workspace)


def _entries(first: Path, workspace: Workspace) -> Iterator[Entry]:
    files = sorted(path for path in first.parent.iterdir() if LETTER_FILE.fullmatch(path.name))
    for done, path in enumerate(files):
        workspace.fraction = done / len(files)
        article: list[str] = []
        for markup in filter(_READ.search, _paragraphs(path)):
            if "<hw>" in markup and "<ent>" in markup:
                yield from entries(article, workspace.wordnet)
                article = []
            article += _plain(markup)
        yield from entries(article, workspace.wordnet)


def _paragraphs(path: Path) -> Iterator[str]:
    with io.TextIOWrapper(open_inflated(path), encoding="utf-8", errors="replace") as text:
        paragraph = ""
        for line in bounded_lines(path, text):
            if line.startswith("<p>"):
                yield paragraph
                paragraph = ""
            paragraph += line.rstrip() + " "
            check_size(path, "a paragraph", len(paragraph), MAX_ENTRY)
        yield paragraph


def _plain(markup: str) -> list[str]:
    """The paragraphs as the dictd edition prints them."""
    text = _DROPPED.sub("", markup.rstrip())
    if "<mhw>" in text:
        heads, _, rest = text.partition("</mhw>")
        text = heads.replace("{", "").replace("}", "") + rest
    text = _NEXT_PHRASE.sub("\n", text)
    text = _BARE_MARK.sub(r"[\1]", text)
    text = _RAISED.sub(lambda found: found[2].translate(SUPERSCRIPTS), text)
    text = _HEADWORD.sub(lambda found: _STRESS.sub("", found[1]) + " \\-\\", text)
    text = _TAG.sub(lambda found: _MARKS.get(found[2], ("", ""))[bool(found[1])], text)
    text = _CHARACTER.sub(_character, text)
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]


def _character(found: re.Match[str]) -> str:
    return (character(found[1]) or "") if found[1] else bytes.fromhex(found[2]).decode("cp437")
