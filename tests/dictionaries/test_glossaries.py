"""Tables as people really save them."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from .builders import workbook, write

ROWS = [
    ("naïve", "adjective", "Not yet treated with a drug", "The trial took only naïve patients."),
    ("stent", "noun", "A tube, often of mesh, that holds a vessel open", "He had a stent put in."),
    ("triage", "verb", 'To sort patients; the "worst" go first', "Nurses triage all arrivals."),
    ("ward", "noun", "A room for patients", "She works on the ward."),
]
HEADERS = [
    None,
    ("word", "pos", "definition", "example"),
    ("TERM", "Part of Speech", "Meaning (short):", "Example sentence"),
]
STENT = ("stent", "A tube, often of mesh")
WARD = ("ward", "A room for patients")


def pairs(dictionary):
    return [(sense.lemma, sense.definition) for sense in dictionary.all_senses()]


@settings(max_examples=60)
@given(
    order=st.permutations(range(4)),
    header=st.sampled_from(HEADERS),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    above=st.sampled_from([[], [["Ward glossary"], []], [["Ward glossary", "", "", ""], [""] * 4]]),
)
def test_any_layout_gives_the_same_senses(
    load, tmp_path_factory, order, header, separator, encoding, line_end, quoting, above
):
    path = tmp_path_factory.mktemp("layout") / "terms.csv"
    rows = [[row[at] for at in order] for row in filter(None, [header, *ROWS])]
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, delimiter=separator, lineterminator=line_end, quoting=quoting)
        writer.writerows([*above, *rows[:2], [], *rows[2:], []])
    assert [(s.lemma, s.pos, s.definition, *s.examples) for s in load(path).all_senses()] == ROWS


@pytest.mark.parametrize(
    "text",
    [
        "word,definition\nstent,A tube, often of mesh\nward,A room for patients\n",
        'word, definition\n stent , "A tube, often of mesh"\nward, A room for patients \n',
        "sep=;\nNo.;Word;Definition\n1;stent;A tube, often of mesh\n2;ward;A room for patients\n",
        "#separator:tab\n#html:true\nstent\tA <b>tube</b>, often of mesh\nward\tA room&nbsp;for patients\n",
        "word|definition\nstent|A tube, often of mesh\nword|definition\nward|A room for patients\n",
        "stent (n.)\tA tube, often of mesh\nward (n.)\t\x1b[32mA room for patients\x1b[0m\n",
    ],
    ids=["unquoted commas", "spaces", "numbered", "Anki", "header twice", "class by the word"],
)
def test_typed_and_exported_files(load, tmp_path, text):
    assert pairs(load(write(tmp_path / "terms.txt", text))) == [STENT, WARD]


def test_a_glossary_without_a_header_may_define_the_word_term(load, tmp_path):
    dictionary = load(write(tmp_path / "a.csv", "term,The length of a pregnancy\nward,A room for patients\n"))
    assert pairs(dictionary) == [("term", "The length of a pregnancy"), WARD]


def test_a_column_of_remarks_is_not_taken_for_the_words(load, tmp_path):
    text = "café au lait spot\tA flat brown birthmark\tchecked\nward\tA room for patients\tnew\n"
    assert [word for word, _ in pairs(load(write(tmp_path / "a.tsv", text)))] == ["café au lait spot", "ward"]


def test_every_sheet_with_a_glossary_is_read(load, tmp_path):
    sheets = [[["Notes for the team"]], [["word", "definition"], STENT], [WARD[::-1]]]
    sheets[1].append([404, "A page that was not found"])
    assert pairs(load(workbook(tmp_path, sheets))) == [("404", "A page that was not found"), STENT, WARD]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("stent\nward\n", "no column of words"),
        (
            "It was late in the day, and dark.\nNobody came.\nSo the nurses all went home, at last.\n",
            "no column",
        ),
        ('word,definition\nstent,"A tube\nward,A room\n', "line 2"),
    ],
)
def test_what_is_no_glossary_is_refused(refusal, tmp_path, text, cause):
    assert cause in refusal(write(tmp_path / "a.csv", text)).message
