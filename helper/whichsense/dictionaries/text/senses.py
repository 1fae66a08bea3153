"""Splitting an entry's lines into its numbered senses."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from whichsense.dictionaries.entry import Entry, Sense
from whichsense.dictionaries.labels import word_class
from whichsense.dictionaries.limits import MAX_EXAMPLES
from whichsense.dictionaries.pointers import follow_pointer
from whichsense.dictionaries.text.lead import Lead, read_lead
from whichsense.dictionaries.text.lines import Line

_NUMBER = re.compile(r"(?:(?<!\S)\(?(\d{1,2})(?:[.):>](?= |$)|[.)](?=[^\W\d_]))|([①-⑳]))")
_MARKER = re.compile(
    r"(?:\(?\d{1,2}[.):>](?!\d)|[①-⑳•▪■◆]|[IVX]{1,4}[.)](?= |$)|\(?[a-h]\)(?= )|[-*–](?= ))\s*"
)
_LETTER = re.compile(r"[a-h]\. ")
_BARE_NUMBER = re.compile(r"\d{1,2}(?: |$)")
_EXAMPLE = re.compile(r"(?:e\.g\.[,:]?|ex\.:?|examples?:) *(.+)|(?:[\"“].+[\"”].*)", re.IGNORECASE)
_SYNONYMS = re.compile(r"syn(?:onyms?)?[.:]+ *(.+)", re.IGNORECASE)
_ASIDE = re.compile(
    r"(?:see(?: also)?|antonyms?|etymology|origin|note)s?:|\[?From (?:Middle|Old|Latin)", re.I
)
_TRAILING_EXAMPLES = re.compile(r'(?<=[.;:]) (?:(?:E\.g\.|Examples?:) )?((?:["“][^"“”]{8,}["”][;,.]? ?)+)$')
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_MAIN_CLASSES = ("noun", "verb", "adjective", "adverb")


def split_senses(blank: Sense, lines: list[Line], first_paragraphs: bool = False) -> Iterator[Entry]:
    """The senses in the lines. `blank` has the headword, and whatever else is already known.

    With `first_paragraphs`, an article that runs on for pages gives only the opening of each sense.
    """
    splitter = _Splitter(blank, first_paragraphs)
    for line in _numbered(lines):
        splitter.add(line)
    senses = [_finished(sense) for sense in splitter.senses if sense.definition]
    if not senses and (text := " ".join(line.text for line in lines).strip()):
        # What looked like a label was the whole definition, as in "n: noun".
        senses = [replace(blank, definition=text)]
    for sense in senses:
        yield from follow_pointer(sense)


class _Splitter:
    def __init__(self, blank: Sense, first_paragraphs: bool) -> None:
        self.senses: list[Sense] = []
        self._blank = self._heading = blank
        self._first_paragraphs = first_paragraphs
        self._open = False

    def add(self, line: Line) -> None:
        if line.role == "rule":
            self._open = False
        elif line.role == "item":
            self._add_item(line.text)
        elif self._open and (example := _example(line)):
            self._update(examples=(*self.senses[-1].examples, example))
        elif self._open and (listed := _SYNONYMS.match(line.text)):
            self._update(
                synonyms=tuple(word.strip(" .") for word in re.split("[,;]", listed[1]) if word.strip())
            )
        elif line.role == "text" and not _ASIDE.match(line.text):
            self._add_text(line.text)

    def _add_item(self, text: str) -> None:
        lead = read_lead(text)
        if word_class(text) in _MAIN_CLASSES:
            self._add_text(text)
            return
        self.senses.append(_with_lead(self._heading, lead))
        self._open = True

    def _add_text(self, text: str) -> None:
        is_waiting = self._open and not self.senses[-1].definition
        lead = Lead(word_class(text)) if word_class(text) else read_lead(self._without_headword(text))
        if is_waiting:
            self.senses[-1] = _with_lead(self.senses[-1], lead)
        elif self._open and self._first_paragraphs:
            return
        elif lead.pos or not self._open:
            start = (
                replace(self._blank, pronunciation=self._heading.pronunciation) if lead.pos else self._heading
            )
            sense = _with_lead(start, lead)
            self._heading = (
                replace(start, pos=sense.pos, pronunciation=sense.pronunciation) if lead.rest else sense
            )
            self._open = bool(lead.rest)
            if lead.rest:
                self.senses.append(sense)
        else:
            so_far = self.senses[-1].definition
            joint = " " if so_far[-1] in ".,;:!?)" or so_far.count(" ") > 6 else "; "
            self._update(definition=so_far + joint + text)

    def _without_headword(self, text: str) -> str:
        """Many entries repeat the headword, alone or ahead of its pronunciation."""
        lemma = self._blank.lemma
        if text[: len(lemma)].lower() != lemma.lower():
            return text
        rest = text[len(lemma) :]
        is_heading = not rest or (rest[0] in " ," and read_lead(rest).rest != rest)
        return rest.strip() if is_heading else text

    def _update(self, **changes: object) -> None:
        self.senses[-1] = replace(self.senses[-1], **changes)


def _with_lead(sense: Sense, lead: Lead) -> Sense:
    return replace(
        sense,
        definition=lead.rest,
        pos=lead.pos or sense.pos,
        pronunciation=lead.pronunciation or sense.pronunciation,
        labels=tuple(dict.fromkeys(sense.labels + lead.labels)),
        topics=tuple(dict.fromkeys(sense.topics + lead.topics)),
    )


def _example(line: Line) -> str:
    found = _EXAMPLE.fullmatch(line.text)
    text = (found[1] or found[0]) if found else line.text if line.role == "example" else ""
    return text[1:-1] if _QUOTED.fullmatch(text) else text


def _finished(sense: Sense) -> Sense:
    if found := _TRAILING_EXAMPLES.search(sense.definition):
        examples = (*(example.strip() for example in _QUOTED.findall(found[1])), *sense.examples)
        sense = replace(sense, definition=sense.definition[: found.start()], examples=examples)
    return replace(sense, definition=sense.definition.rstrip(" ;,"), examples=sense.examples[:MAX_EXAMPLES])


def _numbered(lines: list[Line]) -> Iterator[Line]:
    """The lines, with each numbered sense starting an item of its own."""
    starts = {line.text[:3] for line in lines}
    is_lettered = {"a. ", "b. "} <= starts
    has_bare_numbers = {"1", "2"} <= {start.partition(" ")[0] for start in starts}
    for line in lines:
        if line.role in ("example", "rule"):
            yield line
            continue
        for index, text in enumerate(_split_at_numbers(line.text)):
            marker = (
                _MARKER.match(text)
                or (_LETTER.match(text) if is_lettered else None)
                or (_BARE_NUMBER.match(text) if has_bare_numbers else None)
            )
            # A translation such as "2." is not a number.
            if marker and (marker.end() < len(text) or (len(lines) > 1 and line is not lines[-1])):
                yield Line(text[marker.end() :], "item")
            else:
                yield Line(text, "text" if index else line.role)


def _split_at_numbers(text: str) -> Iterable[str]:
    """Only a count from one that reaches two is trusted: "see figure 2. It shows" is one sense."""
    cuts: list[int] = []
    count = 0
    for found in _NUMBER.finditer(text):
        number = int(found[1]) if found[1] else ord(found[2]) - ord("①") + 1
        before = text[max(0, found.start() - 12) : found.start()].rstrip()
        opens = not before or before[-1] in ".;)]/>" or bool(word_class(before.rpartition(" ")[2]))
        if (number == 1 and opens) or (count and number == count + 1):
            cuts.append(found.start())
            count = number
    if count < 2 and len(cuts) < 3:
        is_only_sense = bool(cuts) and not read_lead(text[: cuts[0]].strip()).rest
        cuts = cuts[:1] if is_only_sense else []
    pieces = (text[start:end].strip() for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True))
    return filter(None, pieces)
