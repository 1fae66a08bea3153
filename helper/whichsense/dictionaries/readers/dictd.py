"""dictd: a text index of headwords with offsets in base 64, beside a data file."""

import re
import string
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from whichsense.dictionaries.entry import About, Entry, Form, Sense
from whichsense.dictionaries.labels import scan_usage, word_class
from whichsense.dictionaries.readers import Contents, damaged, described, webster
from whichsense.dictionaries.readers.spans import Span, articles, required_companion
from whichsense.dictionaries.readers.webster import article, plain
from whichsense.dictionaries.streams import bounded_lines, open_inflated
from whichsense.dictionaries.text.lead import read_lead
from whichsense.dictionaries.text.lines import Line, is_html, text_lines, tidy
from whichsense.dictionaries.text.senses import split_senses
from whichsense.dictionaries.workspace import Workspace

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_DIGITS = {digit: value for value, digit in enumerate(_ALPHABET)}
_METADATA = ("00-database", "00database")
_NOT_LETTERS = re.compile(r"[\W_]+")
_AFTER_HEADWORD = re.compile(r" (?=/\S|<\w)")
_PARAGRAPH = re.compile(r"\n\s*\n|\n(?= *(?:\w{1,4} )?\d{1,2}[.:] )")
_LINK = re.compile(r"\{([^{}]*?)(?: \((?:https?|ftp|news|mailto):[^{}]*)?\}")
_OPENING = re.compile(
    r"^(?P<before>(?:(?:\d{1,2}\.|/[^/]{0,60}/|[a-z]{1,6}\.),? ?){0,6})"
    r"(?:<(?P<subjects>[\w ,/-]{3,80})>|\[(?P<remark>[^\[\]]+)\]) ?"
)
_OPENING_TAG = re.compile(r"\s*<(?:html|div|p|span|font|[bi]|[oud]l|h\d)[ >]", re.IGNORECASE)
_NO_MEANING = re.compile(r"\(\d{4}-\d\d-\d\d\)|")
_GRAMMAR = re.compile(r" ?<([a-z, ]{1,30})>")
_LICENCES = {
    "Free Documentation License": "GFDL",
    "General Public License": "GPL",
    "Creative Commons": "Creative Commons",
    "public domain": "Public domain",
}


def read(path: Path, workspace: Workspace) -> Contents:
    data = required_companion(path, path.stem, ".dict.dz", ".dict")
    about = _about(path, data)
    return about, _entries(articles(_spans(path), data, workspace), about, workspace)


def _about(index: Path, data: Path) -> About:
    notes = {}
    for word, offset, length in _spans(index, _METADATA):
        if (note := _NOT_LETTERS.sub("", word).removeprefix("00database")) in ("short", "info"):
            with open_inflated(data) as stream:
                # These notes open the data, or at worst close a small file.
                while offset > 0 and (skipped := stream.read(min(offset, 1 << 20))):
                    offset -= len(skipped)
                notes[note] = tidy(stream.read(min(length, 1 << 16)).decode(errors="replace")).removeprefix(
                    word
                )
    title = notes.get("short", "").strip() or index.stem
    if "Collaborative International Dictionary" in title:
        return webster.ABOUT
    licence = next((name for words, name in _LICENCES.items() if words in notes.get("info", "")), "")
    return replace(described(title, bilingual=True if "FreeDict" in title else None), licence=licence)


def _spans(index: Path, prefixes: tuple[str, ...] = ("",)) -> Iterator[Span]:
    with open_inflated(index) as stream:
        for number, raw in enumerate(bounded_lines(index, stream), 1):
            line = raw.decode(errors="replace").rstrip()
            if not (line and line.startswith(prefixes)):
                continue
            try:
                word, offset, length, *printed = line.split("\t")
                yield (printed[0] if printed else word), _number(offset), _number(length)
            except (ValueError, KeyError) as error:
                raise damaged(index, f"line {number:,} is not a headword, an offset and a length") from error


def _number(digits: str) -> int:
    if not 0 < len(digits) < 11:
        raise ValueError(digits)
    value = 0
    for digit in digits:
        value = value * 64 + _DIGITS[digit]
    return value


def _entries(found: Iterable[tuple[list[str], bytes]], about: About, workspace: Workspace) -> Iterator[Entry]:
    for words, body in found:
        if words[0].startswith(_METADATA):
            continue
        text = body.decode(errors="replace").replace("\r\n", "\n")
        if about is webster.ABOUT:
            for paragraphs in plain.articles(text):
                yield from article.entries(paragraphs, workspace.wordnet)
            continue
        (lemma, *others), text = _take_headwords(words, text)
        # Text set in indented paragraphs only quotes its tags, as FOLDOC does.
        if is_html(text) and (_OPENING_TAG.match(text) or "\n  " not in text):
            yield from split_senses(Sense(lemma, "", ""), text_lines(text))
        elif about.bilingual:
            yield from _translations(lemma, text)
        else:
            yield from _article(lemma, text)
        yield from (Form(other, lemma) for other in others)


def _take_headwords(indexed: list[str], text: str) -> tuple[list[str], str]:
    """An entry opens with its headwords as printed. The index has them without capitals or marks."""
    waiting = {_NOT_LETTERS.sub("", word.lower()) or word: word for word in indexed}
    printed: list[str] = []
    while waiting:
        line, _, following = text.partition("\n")
        word, *remark = _AFTER_HEADWORD.split(line, maxsplit=1)
        if waiting.pop(_NOT_LETTERS.sub("", word.lower()) or word, None) is None:
            break
        printed.append(word)
        text = "\n".join([*remark, following])
    return [tidy(word) for word in [*printed, *waiting.values()]], text


def _translations(lemma: str, text: str) -> Iterator[Entry]:
    """FreeDict keeps each translation, note and example on one line, with grammar in angle brackets."""
    marks = [mark.partition(",")[0] for mark in _GRAMMAR.findall(text)]
    classes = ("noun" if mark in ("masc", "fem", "neut") else word_class(mark) for mark in marks)
    lines = text_lines(_LINK.sub(r"\1", _GRAMMAR.sub("", text)))
    sound = read_lead(lines[0].text).pronunciation if lines else ""
    blank = Sense(lemma, next(filter(None, classes), ""), "", pronunciation=sound)
    return split_senses(blank, lines[1:] if sound else lines)


def _article(lemma: str, text: str) -> Iterator[Entry]:
    """Wrapped paragraphs with links in braces, as in FOLDOC and the Jargon File."""
    paragraphs = (_LINK.sub(r"\1", tidy(block)) for block in _PARAGRAPH.split(text))
    lines = [
        Line(_OPENING.sub(_as_labels, words)) for words in paragraphs if not _NO_MEANING.fullmatch(words)
    ]
    return split_senses(
        Sense(lemma, "", ""), [line for line in lines if line.text.strip()], first_paragraphs=True
    )


def _as_labels(found: re.Match[str]) -> str:
    """FOLDOC's <subjects> are all branches of computing. The Jargon File's [remarks] are mostly origins."""
    labels = ("computing",) if found["subjects"] else scan_usage(found["remark"])
    return found["before"] + "".join(f"({label}) " for label in labels)
