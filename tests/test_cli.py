"""The command line, as real processes."""

import json
import os
import socket
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commands import COMMAND, complaint, run
from whichsense import pairing
from whichsense.cli.terminal import print_json, printable
from whichsense.wire import MAX_REQUEST_BYTES


def test_define_prints_meanings(home):
    assert "sloping land" in run("define", "banks", "They fished from the banks.", home=home).stdout
    assert "receive" in run("define", "recieve", home=home).stdout


def test_define_json_follows_the_options(home):
    options = ["--json", "--no-merge", "--dictionaries", "wordnet", "--ranker", "dictionary-order"]
    reply = json.loads(run("define", "bank", *options, home=home).stdout)
    assert reply["senses"][0]["sources"][0]["id"] == "bank%1:17:01::"
    assert {len(sense["sources"]) for sense in reply["senses"]} == {1}


@pytest.mark.parametrize("option", ["--ranker", "--dictionaries"])
def test_an_error_is_one_line_naming_the_value(home, option):
    assert "nonesuch" in complaint(run("define", "bank", option, "nonesuch", home=home))


def test_unusable_data_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert str(tmp_path / "file") in complaint(run("pair", home=tmp_path / "file"))


def test_missing_extra_names_the_install_command(home):
    without = "import sys; sys.modules['sklearn'] = None; from whichsense.cli import main; main()"
    result = run("train", "overlap", "--data", str(home), home=home, command=[sys.executable, "-c", without])
    assert 'pip install -e ".[evaluate]"' in complaint(result)


def test_annotate_answers_every_line_in_order(home):
    lines = [
        '\ufeff{"word": "geese"}\r',
        "not JSON",
        "",
        " " * (2 * MAX_REQUEST_BYTES + 5),
        '{"word": "went"}',
    ]
    result = run("annotate", home=home, stdin="\n".join(lines))
    assert result.returncode == 0
    assert "3 of 5 lines" in result.stderr
    replies = map(json.loads, result.stdout.splitlines())
    answers = [
        reply["error"]["code"] if "error" in reply else reply["senses"][0]["lemma"] for reply in replies
    ]
    assert answers == ["goose", "bad_request", "bad_request", "too_large", "go"]


def test_annotate_answers_before_its_input_ends(home):
    with subprocess.Popen([*COMMAND, "annotate"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for word in ["cat", "dog"]:
            os.write(process.stdin.fileno(), json.dumps({"word": word}).encode() + b"\n")
            assert json.loads(process.stdout.readline())["word"] == word
    assert process.returncode == 0


def test_pair_prints_the_port_in_use(shared_helper):
    result = run("pair", home=shared_helper.home)
    assert (result.stdout, result.stderr) == (shared_helper.pair_url + "\n", "")


def test_pair_says_when_no_helper_runs(tmp_path):
    result = run("pair", home=tmp_path)
    assert result.stdout == f"http://127.0.0.1:28734/#token={pairing.token(tmp_path)}\n"
    assert "whichsense serve" in result.stderr


def test_damaged_token_is_never_used(tmp_path):
    (tmp_path / "token").write_text("")
    assert "damaged" in complaint(run("pair", home=tmp_path))


def test_port_held_by_a_helper(shared_helper, tmp_path):
    serve = ["serve", "--no-browser", "--port", str(shared_helper.port)]
    assert f"already running on port {shared_helper.port}" in complaint(run(*serve, home=shared_helper.home))
    assert "another data folder" in complaint(run(*serve, home=tmp_path))


def test_port_held_by_another_program(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = run("serve", "--no-browser", "--port", str(port), home=tmp_path)
    assert f"Another program is using port {port}" in complaint(result)


@given(st.text())
def test_printable_text_is_one_line_without_controls(text):
    shown = printable(text + "\x1b[2J\x9b\u2028")
    assert len(shown.splitlines()) == 1
    assert "Cc" not in map(unicodedata.category, shown)


def test_json_output_escapes_controls_without_losing_them(capsys):
    text = "é\x1b\x7f\x85\x9b\u2028\u202e"
    print_json([text])
    line = capsys.readouterr().out.removesuffix("\n")
    assert line.isprintable()
    assert json.loads(line) == [text]
