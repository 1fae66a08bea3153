"""Every format, from a file to the senses in the store."""

import gzip
import tarfile
from functools import partial

import pytest

from whichsense.dictionaries.readers.ripemd128 import ripemd128

from . import builders
from .builders import WORDS, record, write, zipped

FORMATS = {
    "wiktextract": builders.wiktextract,
    "wiktextract gzip": builders.wiktextract_gzip,
    "stardict html": builders.stardict,
    "stardict text, 64-bit": partial(builders.stardict, kind="m", offset_bits=64),
    "dictd": builders.dictd,
    "mdict 2": builders.mdict,
    "mdict 2 scrambled": partial(builders.mdict, encrypted="2"),
    "mdict 2 lzo utf-16": partial(builders.mdict, method=1, encoding="UTF-16"),
    "mdict 1 stored gbk": partial(builders.mdict, version=1, method=0, encoding="GBK"),
    "dsl utf-16": builders.dsl,
    "dsl utf-16 unmarked": partial(builders.dsl, encoding="utf-16-le"),
    "dsl utf-8": partial(builders.dsl, encoding="utf-8-sig"),
    "yomitan zip": builders.yomitan,
    "yomitan unpacked": builders.yomitan_folder,
    "csv": builders.glossary,
    "csv from a European Excel": partial(builders.glossary, separator=";", encoding="cp1252"),
    "unicode text from Excel": partial(builders.glossary, name="W.TXT", separator="\t", encoding="utf-16"),
    "xlsx": builders.workbook,
}
EXPECTED = [(word, "noun", definition) for word, senses in WORDS.items() for definition in senses]


def contents(dictionary):
    return [(sense.lemma, sense.pos, sense.definition) for sense in dictionary.all_senses()]


def bases(dictionary, key):
    return [form.lemma for form in dictionary.bases(key)]


@pytest.mark.parametrize("build", FORMATS.values(), ids=FORMATS)
def test_every_format_gives_the_same_senses(load, tmp_path, build):
    dictionary = load(build(tmp_path))
    assert contents(dictionary) == EXPECTED
    assert not dictionary.bilingual


def test_a_dictionary_in_parts_is_found_from_any_part_its_folder_or_an_archive(load, tmp_path):
    folder = tmp_path / "Words 2.0"
    folder.mkdir()
    builders.stardict(folder)
    write(folder / "README.txt", "about,this\n")
    members = {f"a/b/{path.name}": path.read_bytes() for path in folder.iterdir()}
    archive = zipped(tmp_path / "words.zip", members | {"__MACOSX/a/b/._words.ifo": "shadow"})
    with tarfile.open(tmp_path / "words.tar.bz2", "w:bz2") as tar:
        tar.add(folder, folder.name)
    for source in [
        folder / "words.idx",
        folder / "words.dict.dz",
        folder,
        archive,
        tmp_path / "words.tar.bz2",
    ]:
        assert contents(load(source)) == EXPECTED


def test_synonyms_and_links_lead_to_their_headword(load, tmp_path):
    assert bases(load(builders.stardict(tmp_path, synonyms={"kedger": "kedge anchor"})), "kedger") == [
        "kedge anchor"
    ]
    assert bases(load(builders.mdict(tmp_path, links={"caff": "café"})), "caff") == ["café"]


@pytest.mark.parametrize(
    ("message", "digest"),
    [
        (b"", "cdf26213a150dc3ecb610f18f6b38b46"),
        (b"abc", "c14a12199c66e4ba84636b0f69144c77"),
        (b"1234567890" * 8, "3f45ef194732c2dbb2c4a2c769795fa3"),
    ],
)
def test_ripemd128_gives_the_published_digests(message, digest):
    assert ripemd128(message).hex() == digest


def test_wiktextract_keeps_labels_examples_forms_and_sound(load, tmp_path):
    sense = {
        "glosses": ["A water bird:", "the female of it."],
        "tags": ["archaic", "UK"],
        "topics": ["ornithology"],
        "examples": [{"text": "An old quotation.", "ref": "1650"}, {"text": "The goose sat."}],
    }
    forms = [{"form": "geese", "tags": ["plural"]}, {"form": "-"}, {"form": "en-noun", "tags": ["class"]}]
    lines = [
        record("goose", sense, forms=forms, sounds=[{"audio": "x"}, {"ipa": "/ɡuːs/"}]),
        record("Gans", "goose", lang_code="de"),
        '{"title": "Goose", "redirect": "goose"}\n',
    ]
    dictionary = load(write(tmp_path / "dump.jsonl", "".join(lines)))
    [goose] = dictionary.all_senses()
    assert goose.definition == "A water bird: the female of it."
    assert (goose.labels, goose.topics) == (("archaic", "british"), ("ornithology",))
    assert (goose.examples, goose.pronunciation) == (("The goose sat.", "An old quotation."), "/ɡuːs/")
    assert [form.form for form in dictionary.all_forms()] == ["geese"]


@pytest.mark.parametrize(
    ("gloss", "shown"),
    [
        ("The 1<sup>st</sup> letter.", "The 1st letter."),
        ("H<sub>2</sub>O, at 10<sup>&minus;3</sup> bar &mdash; a vapour.", "H₂O, at 10⁻³ bar — a vapour."),
        (r"The set <math>\{x \in \mathbb{R}: x^2 < \frac{1}{2}\}</math>.", "The set {x ∈ R: x² < 1/2}."),
        ("A plant of the genus ''Actaea'', 6'' high.", "A plant of the genus Actaea, 6'' high."),
        ("The <div> element, where a < b.", "The <div> element, where a < b."),
    ],
)
def test_wiktextract_leaves_no_markup(load, tmp_path, gloss, shown):
    line = record("x", {"glosses": [gloss], "examples": [{"text": gloss}]})
    [sense] = load(write(tmp_path / "dump.jsonl", line)).all_senses()
    assert (sense.definition, sense.examples) == (shown, (shown,))


@pytest.mark.parametrize("build", [builders.gcide_markup, builders.gcide_dictd])
def test_both_editions_of_gcide_read_alike(load, tmp_path, build):
    dictionary = load(build(tmp_path))
    assert contents(dictionary) == [
        ("bank", "noun", "A ridge of earth beside a stream."),
        ("bank", "noun", "A bench for rowers, as in a triĕme."),
        ("bank swallow", "noun", "A small bird that nests in a bank."),
    ]
    ridge, bench = dictionary.senses("bank")
    assert ridge.examples == ("a steep bank", "We sat upon the bank till noon.")
    assert (bench.labels, bench.topics) == (("obsolete",), ("nautical",))
    assert (bases(dictionary, "bought"), dictionary.kind) == (["buy"], "historical")


def test_wordnet_keeps_its_keys_order_and_exceptions(library):
    (wordnet,) = library.open()
    assert [sense.id for sense in wordnet.senses("bank")[:2]] == ["bank%1:17:01::", "bank%1:14:00::"]
    assert bases(wordnet, "geese") == ["goose"]
    [denial] = wordnet.bases("number")
    assert (denial.lemma, denial.pos, denial.is_base) == ("number", "adjective", True)
    assert wordnet.known(["his", "geese"]) == {"geese"}


def test_a_dictd_article_that_quotes_tags_is_still_text(load, tmp_path):
    paragraphs = ["1. <data> An item of an {array}.", '2. A node that ends with\n   "</p>".', "(2001-01-30)"]
    text = "\n\n   ".join(["element", *paragraphs])
    dictionary = load(builders.dictd(tmp_path, {"element": text}, title="A Dictionary of Computing"))
    assert [(sense.definition, sense.topics) for sense in dictionary.all_senses()] == [
        ("An item of an array.", ("computing",)),
        ('A node that ends with "</p>".', ()),
    ]
    assert dictionary.kind == "specialist"


def test_dsl_variants_subentries_and_comments(load, tmp_path):
    text = (
        "colo(u)r\nhue\n\t[m1]a {{not\n shown}}\\[visible\\] shade [s]c.wav[/s][/m]\n\t[ex]a bright ~[/ex]\n"
        "\t@ off ~\n\tslightly ill\n\t@\n"
    )
    dictionary = load(write(tmp_path / "words.dsl.dz", gzip.compress(text.encode())))
    assert contents(dictionary) == [("colour", "", "a [visible] shade"), ("off colour", "", "slightly ill")]
    assert dictionary.senses("colour")[0].examples == ("a bright colour",)
    assert bases(dictionary, "color") == bases(dictionary, "hue") == ["colour"]


def test_yomitan_structured_content(load, tmp_path):
    def node(tag, content, role=""):
        return {"tag": tag, "content": content, "data": {"content": role}}

    first = ["To carry here.", node("div", "Bring it in.", "example-sentence")]
    content = [
        node("ol", [node("li", first), node("li", "To cause.")]),
        node("ul", node("li", "get"), "synonyms"),
    ]
    terms = [
        ["bring", "", "v", "", 0, [{"type": "structured-content", "content": content}], 1, ""],
        ["brought", "", "", "", 0, [["bring", ["past"]]], 2, ""],
    ]
    dictionary = load(builders.yomitan_folder(tmp_path, terms))
    assert contents(dictionary) == [("bring", "verb", "To carry here."), ("bring", "verb", "To cause.")]
    assert (dictionary.senses("bring")[0].examples, bases(dictionary, "brought")) == (
        ("Bring it in.",),
        ["bring"],
    )


def test_translations_are_told_from_definitions(load, tmp_path):
    assert load(write(tmp_path / "a.csv", "bank,Ufer\nmoney,Geld\nriver,Fluss\nsmall,winzig\n")).bilingual
    freedict = builders.dictd(tmp_path, {"bank": "bank /bæŋk/\nrive <n>\n"}, title="English-French FreeDict")
    assert (contents(load(freedict)), load(freedict).bilingual) == ([("bank", "noun", "rive")], True)


@pytest.mark.parametrize(
    ("build", "code", "cause"),
    [
        (partial(builders.mdict, version=3), "unsupported_format", "version 3"),
        (partial(builders.mdict, encrypted="1"), "unsupported_format", "registration code"),
        (lambda folder: write(folder / "a.mdd", "x"), "unsupported_format", "Add the .mdx"),
        (lambda folder: write(folder / "a.ods", "x"), "unsupported_format", "Save it as xlsx"),
        (
            lambda folder: zipped(folder / "a.zip", {"a.png": "x"}),
            "unsupported_format",
            "holds no dictionary",
        ),
        (lambda folder: write(folder / "a.idx", "x"), "missing_file", "a.ifo"),
        (lambda folder: write(folder / "a.index", "x\tA\tB\n"), "missing_file", "a.dict"),
        (
            lambda folder: zipped(folder / "a.zip", {"a.csv": "", "b.csv": ""}),
            "several_dictionaries",
            "b.csv",
        ),
        (lambda folder: write(folder / "a.jsonl", record("x", "y") + "{"), "damaged_file", "line 2"),
        (lambda folder: write(folder / "a.dsl", "a\n\tb {{c\nd\n\te"), "damaged_file", "never closes"),
        (lambda folder: write(folder / "a.dsl", ""), "empty_dictionary", "a.dsl"),
        (lambda folder: folder / "absent.csv", "not_found", "absent.csv"),
    ],
)
def test_a_refusal_names_its_cause(refusal, tmp_path, build, code, cause):
    error = refusal(build(tmp_path))
    assert error.code == code
    assert cause in error.message
