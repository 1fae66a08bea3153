"""An entry as lines of plain text, whatever markup it came in."""

import html
import re
from dataclasses import dataclass
from html.parser import HTMLParser
from typing import Literal

from whichsense.dictionaries.labels import is_label, word_class
from whichsense.dictionaries.limits import MAX_NESTING
from whichsense.dictionaries.text.formulas import from_tex, subscript, superscript

Role = Literal["text", "item", "example", "rule"]

_BLOCKS = frozenset({
    "address", "article", "blockquote", "br", "dd", "def", "details", "div", "dl", "dt", "dtrn", "h1", "h2",
    "h3", "h4", "h5", "h6", "hr", "li", "ol", "p", "pre", "section", "table", "tr", "ul",
})  # fmt: skip
_VOID = frozenset({"br", "hr", "img", "link", "meta", "input", "source", "wbr"})
_HIDDEN = frozenset({"script", "style", "title", "summary", "rt", "rp", "audio", "svg", "k", "rref", "etm"})
_HIDDEN_CLASSES = frozenset(
    {"k", "preamble", "backlink", "etym", "etymology", "attribution", "synonyms", "antonyms"}
)
_EXAMPLE_CLASSES = frozenset({"ex", "eg", "example", "examples", "example-sentence", "quote", "quotation"})
_FORMULAS = {"sup": superscript, "sub": subscript, "math": from_tex}
_SENSE_CLASSES = frozenset({"sense", "sn-g"})
_HTML = re.compile(
    r"</[a-z][a-z0-9]*\s*>|<(?:br|hr)\s*/?>|<(?:li|p)>.*<(?:li|p)>|<img\s[^<>]*src=", re.IGNORECASE
)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_CONTROLS = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\u202a-\u202e\ufeff\ud800-\udfff]"
)
_LONGEST_LABEL = 30


@dataclass(slots=True)
class Line:
    text: str
    role: Role = "text"


def tidy(text: str) -> str:
    """On one line, without control characters."""
    return " ".join(_CONTROLS.sub("", text).split())


def is_html(text: str) -> bool:
    """A lone tag is not enough: a glossary of the web may well define <div>."""
    return "<" in text and bool(_HTML.search(text))


def text_lines(text: str) -> list[Line]:
    """For sources that do not say whether they hold HTML."""
    if is_html(text):
        return html_lines(text.replace("\n", "<br>") if not re.search("<(?:br|p|li|div)", text) else text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return [Line(words) for line in text.splitlines() if (words := tidy(line))]


def html_lines(markup: str) -> list[Line]:
    parser = _Parser()
    # Python's parser raises on a malformed marked section, and takes quadratic time over unclosed tags.
    markup = markup.replace("<![CDATA[", "").replace("]]>", "").replace("<![", "&lt;![")
    closed = markup.rfind(">") + 1
    parser.feed(markup[:closed] + markup[closed:].replace("<", "&lt;"))
    parser.close()
    parser.end_line()
    return parser.lines


def one_line(text: str) -> str:
    return " ".join(line.text for line in text_lines(text) if line.text)


@dataclass(slots=True)
class _Open:
    tag: str
    hidden: bool = False
    example: bool = False
    ends_line: bool = False
    start: int = 0


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._open = [_Open("")]
        self._parts: list[str] = []
        self._starts_item = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        parent = self._open[-1]
        classes = (dict(attrs).get("class") or "").lower().split()
        hidden = parent.hidden or tag in _HIDDEN or not _HIDDEN_CLASSES.isdisjoint(classes)
        is_example = tag == "ex" or not _EXAMPLE_CLASSES.isdisjoint(classes)
        is_sense = not _SENSE_CLASSES.isdisjoint(classes) or (
            tag == "li" and not self._in_bullets_of_a_sense()
        )
        ends_line = not hidden and (tag in _BLOCKS or is_example or is_sense)
        if ends_line:
            self.end_line()
            self._starts_item |= is_sense and not parent.example and not is_example
            if tag == "hr":
                self.lines.append(Line("", "rule"))
        if tag in ("td", "th"):
            self._parts.append(" ")
        if tag == "li" and parent.tag == "li":
            self._open.pop()
        # Past the limit, tags are ignored and their text is kept.
        if tag not in _VOID and len(self._open) < MAX_NESTING:
            self._open.append(_Open(tag, hidden, parent.example or is_example, ends_line, len(self._parts)))

    def handle_endtag(self, tag: str) -> None:
        depth = next((at for at in range(len(self._open) - 1, 0, -1) if self._open[at].tag == tag), 0)
        if depth:
            element = self._open[depth]
            if element.ends_line:
                self.end_line()
            elif tag in _FORMULAS:
                self._parts[element.start :] = [_FORMULAS[tag]("".join(self._parts[element.start :]))]
            elif tag not in ("a", "b", "strong", "kref"):
                self._bracket_label(element.start)
            del self._open[depth:]

    def handle_data(self, data: str) -> None:
        if not self._open[-1].hidden:
            first, *others = data.split("\n") if self._open[-1].tag == "pre" else [data]
            self._parts.append(first)
            for other in others:
                self.end_line()
                self._parts.append(other)

    def end_line(self) -> None:
        if text := tidy("".join(self._parts)):
            role: Role = "example" if self._open[-1].example else "item" if self._starts_item else "text"
            self.lines.append(Line(text, role))
            self._starts_item = False
        self._parts = []

    def _in_bullets_of_a_sense(self) -> bool:
        tags = [element.tag for element in self._open]
        return "ol" in tags and "ul" in tags[tags.index("ol") :]

    def _bracket_label(self, start: int) -> None:
        """Type style is all that marks `<i>noun</i>` as a label, so brackets take its place."""
        if 0 < len(self._parts) - start <= 2 and start < 12:
            text = "".join(self._parts[start:]).strip()
            before = "".join(self._parts[:start]).strip()
            if len(text) > _LONGEST_LABEL or not (word_class(text) or is_label(text)):
                return
            follows_headword = " " not in before and not before.endswith("(") and word_class(text)
            if not before or before[-1] in ").]/>" or follows_headword:
                self._parts[start:] = [f" ({text}) "]
