"""ABBYY Lingvo's DSL: headwords at the margin, and under them indented lines with tags in brackets."""

import html
import io
import json
import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from whichsense.dictionaries.entry import Entry, Form, Sense
from whichsense.dictionaries.limits import MAX_ENTRY
from whichsense.dictionaries.readers import Contents, damaged, described
from whichsense.dictionaries.streams import bounded_lines, check_size, open_inflated
from whichsense.dictionaries.text.lines import html_lines, tidy
from whichsense.dictionaries.text.senses import split_senses
from whichsense.dictionaries.workspace import Workspace

_DIRECTIVE = re.compile(r'#(\w+)\s+"?([^"]*)')
_MARKUP = re.compile(r"\\(.)|(\[\[|\]\])|\[(/?)([a-z!*']+)[^\[\]]*\]|<<|>>|(\^?~)|([<>&])")
_AS_HTML = {"ex": "ex", "p": "i", "i": "i", "s": "rref", "video": "rref", "br": "br"}
_COMMENT = re.compile(r"(?<!\\)\{\{")
_ANGLED_LABEL = re.compile(r"\[p\]<([^<>\[\]]{1,20})>\[/p\]")
_UNSORTED = re.compile(r"(?<!\\)\{.*?(?<!\\)\}")
_OPTIONAL = re.compile(r"(?<!\\)\(([^()]*?)(?<!\\)\)")
_LONGEST_HEADWORD = 1_000
_ESCAPED = re.compile(r"\\(.)")
_SUBENTRY = re.compile(r"\s+(?:\[[^\[\]]*\]\s*)*@(.*)")


def read(path: Path, workspace: Workspace) -> Contents:
    opening = takewhile(lambda line: line.startswith("#"), _lines(path))
    header = {found[1].upper(): tidy(found[2]) for line in opening if (found := _DIRECTIVE.match(line))}
    languages = {header.get("INDEX_LANGUAGE"), header.get("CONTENTS_LANGUAGE")} - {None}
    about = described(header.get("NAME") or path.name.partition(".")[0], bilingual=len(languages) > 1 or None)
    return about, (entry for card in _cards(path, workspace) for entry in _entries(*card))


def _lines(path: Path, workspace: Workspace | None = None) -> Iterator[str]:
    """Those that hold anything once {{comments}} are gone."""
    stream = open_inflated(path, workspace)
    with stream, io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4))) as text:
        in_comment = False
        parts: list[str] = []
        try:
            for line in bounded_lines(path, text):
                first, *commented = _COMMENT.split("{{" * in_comment + line)
                parts += filter(None, [first, *(part.partition("}}")[2] for part in commented)])
                in_comment = bool(commented) and "}}" not in commented[-1]
                # A line goes on where its comment ends.
                if not in_comment:
                    if (whole := "".join(parts)).strip():
                        yield whole.rstrip("\n")
                    parts = []
        except UnicodeError as error:
            raise damaged(path, "it is neither UTF-8 nor UTF-16 text") from error
    if in_comment:
        raise damaged(path, "a comment opens with {{ and never closes")


def _cards(path: Path, workspace: Workspace) -> Iterator[tuple[list[str], list[str]]]:
    headwords: list[str] = []
    body: list[str] = []
    size = 0
    for line in _lines(path, workspace):
        if line[0] in " \t":
            body.append(line)
        elif not line.startswith("#"):
            if body:
                yield headwords, body
                headwords, body, size = [], [], 0
            headwords.append(line)
        check_size(path, "an entry", size := size + len(line), MAX_ENTRY)
    yield headwords, body


def _entries(headwords: list[str], body: list[str]) -> Iterator[Entry]:
    spellings = [spelling for headword in headwords for spelling in _spellings(headword)]
    if not spellings:
        return
    lemma = current = spellings[0]
    # A line "@ phrase" opens a card within the card, and a lone "@" closes it.
    cards: dict[str, list[str]] = {lemma: []}
    for line in body:
        if inner := _SUBENTRY.match(line):
            current = next(iter(_spellings(inner[1].replace("~", lemma))), lemma)
        else:
            cards.setdefault(current, []).append(_as_html(line, lemma))
    for word, lines in cards.items():
        yield from split_senses(Sense(word, "", ""), html_lines("<br>".join(lines)))
    yield from (Form(spelling, lemma) for spelling in spellings[1:])


def _spellings(headword: str) -> list[str]:
    """Braces hold what is shown but not looked up, and brackets what may be left out."""
    bare = _UNSORTED.sub("", headword[:_LONGEST_HEADWORD])
    spellings = (tidy(_ESCAPED.sub(r"\1", _OPTIONAL.sub(kept, bare))) for kept in (r"\1", ""))
    return list(filter(None, dict.fromkeys(spellings)))


def _as_html(line: str, headword: str) -> str:
    def convert(found: re.Match[str]) -> str:
        escaped, doubled, closing, tag, tilde, special = found.groups()
        if tag:
            return f"<{closing}{_AS_HTML[tag]}>" if tag in _AS_HTML else ""
        if tilde:
            return html.escape(headword if tilde == "~" else headword[0].swapcase() + headword[1:])
        return html.escape(escaped or special or (doubled or " ")[0].strip())

    return _MARKUP.sub(convert, _ANGLED_LABEL.sub(r"(\1)", line))
