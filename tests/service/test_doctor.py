import socket

from commands import run
from whichsense import extension, pairing
from whichsense.dictionaries.library import Library
from whichsense.jobs.queue import JobQueue
from whichsense.jobs.settings import SettingsStore
from whichsense.service import doctor


def findings(home, verdict="fault"):
    return {
        check: f"{each.found} {each.fix}" for check, each in doctor.examine(home) if each.verdict == verdict
    }


def test_a_running_helper_and_its_extension(helper):
    assert run("doctor", home=helper.home).returncode == 0
    assert "whichsense pair" in findings(helper.home, "note")["pairing"]
    helper.ask("GET", "/v1/status", headers={"Whichsense-Extension": extension.version()})
    assert findings(helper.home, "ok").keys() >= {"port", "pairing", "versions", "dictionaries", "model"}
    helper.ask("GET", "/v1/status", headers={"Whichsense-Extension": "0.0.1"})
    result = run("doctor", home=helper.home)
    assert result.returncode == 1
    assert "the extension 0.0.1" in result.stdout


def test_each_fault_is_named_with_its_fix(home, port, tmp_path, monkeypatch):
    pairing.record_port(home, port)
    assert list(findings(home)) == ["port"]
    SettingsStore(home).change(allowed=True)
    JobQueue(home).add({"bank": 1})
    JobQueue(home).hold_all("The source did not answer.")
    (home / "saved-words.sqlite").write_text("Not a database, but long enough to be taken for one.")
    with (home / "dictionaries" / Library(home).installed()["wordnet"].file).open("r+b") as file:
        file.seek(2**22)
        file.write(b"\xff" * 2**16)
    monkeypatch.setattr(doctor, "MODELS", tmp_path)
    monkeypatch.setattr(doctor, "_ROOM_NEEDED", 10**18)
    with socket.create_server(("127.0.0.1", port)):
        faults = findings(home)
    fixes = {
        "port": "Another program",
        "dictionaries": "dictionaries add wordnet",
        "model": "Install Whichsense again",
        "worker": "The source did not answer",
        "data": "data restore",
        "disk": "Free some space",
    }
    assert {check: fixes[check] in text for check, text in faults.items()} == dict.fromkeys(fixes, True)
