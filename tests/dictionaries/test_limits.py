"""Files that are far larger than they look."""

import gzip
import io
import json
import tarfile
import zipfile

import pytest

from whichsense.dictionaries.limits import INFLATION_ALLOWANCE, MAX_ENTRY, MAX_NESTING

from . import builders
from .builders import write, zipped

LINE = b" " * (2**20 - 1) + b"\n"
LINES = INFLATION_ALLOWANCE // len(LINE) + 1


def inflating(name):
    return lambda folder: write(folder / name, gzip.compress(LINE) * LINES)


def inflating_zip(name):
    def build(folder):
        with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.jsonl", LINE * LINES)
        return folder / name

    return build


@pytest.mark.parametrize(
    "build",
    [
        *map(inflating, ["a.jsonl.gz", "a.csv.gz", "a.dsl.dz"]),
        *map(inflating_zip, ["a.zip", "a.xlsx"]),
        lambda folder: write(folder / "a.jsonl", b" " * (MAX_ENTRY + 1)),
    ],
)
def test_a_file_past_a_limit_is_refused_with_the_limit(refusal, tmp_path, build):
    error = refusal(build(tmp_path))
    assert error.code == "too_large"
    assert " MB" in error.message


def test_nesting_is_bounded(load, refusal, tmp_path):
    deep = "<div>" * 50 * MAX_NESTING + "A slope"
    [sense] = load(builders.dictd(tmp_path, {"bank": deep + "</div>"})).all_senses()
    assert sense.definition == "A slope"
    content = json.loads("[" * 2 * MAX_NESTING + "]" * 2 * MAX_NESTING)
    terms = [["bank", "", "", "", 0, [{"type": "structured-content", "content": content}], 1, ""]]
    assert "nested" in refusal(builders.yomitan_folder(tmp_path, terms)).message


@pytest.mark.parametrize(
    "build",
    [
        lambda folder: builders.dictd(folder, {"bank": "<p>A slope</p>" + "<a " * 200_000}),
        lambda folder: write(folder / "a.dsl", "bank" + "{a" * 250_000 + "\n\tA slope\nx\n\tA slope"),
        lambda folder: write(folder / "CIDE.B", builders.GCIDE_MARKUP + "<p>" + "<hw>" * 100_000),
    ],
)
def test_marks_that_never_close_do_not_take_hours(load, tmp_path, build):
    assert list(load(build(tmp_path)).all_senses())


def test_an_archive_writes_nothing_outside_its_workspace(load, refusal, tmp_path):
    outside = tmp_path / "outside.csv"
    content = builders.glossary(tmp_path).read_bytes()
    assert load(zipped(tmp_path / "a.zip", {"../" * 20 + str(outside): content})).senses("bank")
    assert not outside.exists()
    link = tarfile.TarInfo("words.csv")
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "words.csv")
    with tarfile.open(tmp_path / "a.tar", "w") as tar:
        tar.addfile(link, io.BytesIO())
    assert refusal(tmp_path / "a.tar").code == "unsupported_format"
