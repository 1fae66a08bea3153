"""Which of a glossary's columns holds what, by its header or else by its contents."""

import re
from collections.abc import Callable
from statistics import fmean

from whichsense.dictionaries.labels import table, word_class
from whichsense.dictionaries.readers.tables import Row
from whichsense.language.text import fold

Columns = dict[str, int]

_HEADINGS = table("""
    word = words, term, terms, headword, head word, lemma, entry, name, phrase, expression, keyword, acronym,
        abbreviation, vocabulary, vocab, concept, front, english;
    definition = definitions, meaning, meanings, description, explanation, gloss, sense, def, back,
        stands for, expansion, what it means, translation;
    pos = part of speech, partofspeech, parts of speech, word class, class, type, word type, grammar;
    example = examples, example sentence, sentence, usage, sample, sample sentence, usage example, context;
    pronunciation = ipa, phonetic; topic = subject, domain, field, category; synonyms = synonym
""")
_REMARK = re.compile(r"\(.*?\)|\[.*?\]|[*:?#]")
_LETTER = re.compile(r"[^\W\d_]")
_SENTENCE_END = re.compile(r" \w{3,}[.!?]$")
_ROWS_ABOVE_HEADER = 20
_LONGEST_TERM = 4


def find_columns(rows: list[Row]) -> tuple[Columns, int]:
    """The columns, none if there is no glossary here, and how many rows come before its first word."""
    for number, row in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        named = headings(row)
        is_first = not any(sum(map(bool, above)) >= sum(map(bool, row)) for above in rows[:number])
        is_terse = all(cell.count(" ") < 4 for cell in row) and sum(map(bool, row)) > 1
        # A glossary without a header may well define "term", so one heading alone proves little.
        is_likely = (
            is_first and is_terse and (len(named) > 1 or "definition" in named or _names_languages(row))
        )
        if {"word", "definition"} <= named.keys() or is_likely:
            return _inferred(rows[number + 1 :], named), number + 1
    columns = _inferred(rows, {})
    return columns if columns and _is_glossary(rows, columns) else {}, 0


def _is_glossary(rows: list[Row], columns: Columns) -> bool:
    """Prose can be cut at its commas too, but few of its lines, and not into headwords."""
    words = [row[columns["word"]] for row in rows if len(row) > max(columns["word"], columns["definition"])]
    return (
        2 * len(words) >= len(rows)
        and fmean(word.count(" ") for word in words) < _LONGEST_TERM
        and fmean(bool(_SENTENCE_END.search(word)) for word in words) < 0.5
    )


def headings(row: Row) -> Columns:
    names = [fold(_REMARK.sub(" ", cell[:80])).replace(".", "") for cell in row]
    columns: Columns = {}
    # The earlier of a column's names is the surer: "Definition" wins over "Sense", which may be a number.
    for name, heading in _HEADINGS.items():
        if name in names:
            columns.setdefault(heading, names.index(name))
    return columns


def _names_languages(row: Row) -> bool:
    return "english" in map(str.lower, row) and all(cell.isalpha() for cell in row if cell)


def _inferred(rows: list[Row], named: Columns) -> Columns:
    rows = [row for row in rows if sum(map(bool, row)) > 1]
    width = max(map(len, rows), default=0)
    cells = {at: [row[at] if at < len(row) else "" for row in rows] for at in range(width)}
    columns = dict(named)

    def share(at: int, test: Callable[[str], object]) -> float:
        return fmean([bool(test(cell)) for cell in cells[at] if cell] or [0])

    def free(filled: float) -> list[int]:
        unused = [at for at in cells if at not in columns.values() and share(at, _LETTER.search) > 0.5]
        return [at for at in unused if fmean(map(bool, cells[at])) >= filled]

    def words_in(at: int) -> float:
        return fmean(len(cell.split()) for cell in cells[at] if cell)

    def uses_word(at: int) -> float:
        pairs = zip(cells[columns["word"]], cells[at], strict=True)
        return fmean(word.lower()[: max(3, len(word) - 2)] in cell.lower() for word, cell in pairs if cell)

    if {"word", "definition"} <= columns.keys():
        return columns
    if len(free(0)) > 2 - len(named.keys() & {"word", "definition"}):
        for at in free(0):
            if share(at, word_class) > 0.7:
                columns.setdefault("pos", at)
    if "word" not in columns and (candidates := free(0.8)):
        # A column of categories repeats itself far more than one of words does.
        variety = {at: len(set(cells[at])) for at in candidates}
        # A third column may be one of remarks, which are shorter still than terms.
        longest = max(2.5 if len(candidates) > 2 else 2, 1.5 * min(map(words_in, candidates)))
        short = [at for at in candidates if words_in(at) <= longest]
        columns["word"] = next(
            at for at in short if variety[at] >= 0.7 * max(map(variety.__getitem__, short))
        )
    if "definition" not in columns and columns.get("word") in cells and (candidates := free(0.5)):
        columns["definition"] = max(candidates, key=lambda at: (uses_word(at) < 0.6, words_in(at)))
        for at in free(0):
            if uses_word(at) >= 0.6 and words_in(at) > words_in(columns["word"]) + 1:
                columns.setdefault("example", at)
    return columns if {"word", "definition"} <= columns.keys() else {}
