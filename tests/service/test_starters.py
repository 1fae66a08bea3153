"""What each system is told. Only Linux has validators to try it on; the managers are stand-ins."""

import json
import os
import plistlib
import subprocess
import sys

import pytest

from commands import eventually
from whichsense.errors import WhichsenseError
from whichsense.service.starters import Autostart, Launchd, RunKey, Systemd

ODD = """Zoë's "100%" $HOME \\ `data`"""


def calls(user):
    return [json.loads(line) for line in (user / "calls").read_text().splitlines()]


@pytest.fixture
def echo(tmp_path):
    """A command with odd paths, and the file in which it writes its arguments."""
    (tmp_path / ODD).mkdir()
    (tmp_path / ODD / "python").symlink_to(sys.executable)
    script = "import json, sys; json.dump(sys.argv[2:], open(sys.argv[1], 'w'))"
    return [str(tmp_path / ODD / "python"), "-c", script, str(tmp_path / "heard"), ODD], tmp_path / "heard"


@pytest.mark.skipif(sys.platform != "linux", reason="systemd-analyze is Linux's")
def test_systemd_reads_the_unit_as_meant(user, tmp_path, monkeypatch):
    monkeypatch.setenv("FAILING", "")
    starter = Systemd()
    assert starter.is_available()
    starter.install([f"/{ODD}/python", "--home", "/a b/é"])
    starter.start([])
    checked = subprocess.run(
        ["systemd-analyze", "--user", "verify", starter.file],
        env=os.environ | {"SYSTEMD_LOG_LEVEL": "debug", "XDG_RUNTIME_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert checked.returncode == 0, checked.stderr
    assert "whichsense.service:" not in "".join(
        line for line in checked.stderr.splitlines() if line[0] == "/"
    )
    # As systemd prints it: quoted for a shell, and before it turns $$ into $.
    assert r'''whichsense "/Zoë's \"100%\" \$\$HOME \\ \`data\`/python" --home "/a b/é"''' in checked.stdout
    assert [call[2] for call in calls(user)] == ["show", "daemon-reload", "enable", "reset-failed", "start"]
    starter.uninstall()
    assert not starter.is_installed()


@pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")
def test_a_desktop_launches_the_autostart_entry(echo):
    command, heard = echo
    starter = Autostart()
    starter.install(command)
    assert subprocess.check_output(["desktop-file-validate", starter.file]) == b""
    subprocess.run(["gio", "launch", starter.file], check=True, env=os.environ | {"GIO_USE_VFS": "local"})
    assert json.loads(eventually(lambda: heard.exists() and heard.read_text())) == [ODD]


@pytest.mark.parametrize(("failing", "verb"), [("print", "bootstrap"), ("", "kickstart")])
def test_launchd_loads_the_agent_only_once(user, monkeypatch, failing, verb):
    monkeypatch.setenv("FAILING", failing)
    starter = Launchd()
    starter.install([f"/{ODD}/python", "<&>"])
    starter.start([])
    agent = plistlib.loads(starter.file.read_bytes())
    assert (agent["ProgramArguments"], agent["Label"]) == ([f"/{ODD}/python", "<&>"], starter.file.stem)
    assert calls(user)[-1][:2] == ["launchctl", verb]


def test_windows_starts_without_a_console_and_within_its_limit(user):
    RunKey().install([r"C:\Zoë B\python.exe", "--home", r"C:\my data"])
    assert calls(user)[0][-2] == r'"C:\Zoë B\pythonw.exe" --home "C:\my data"'
    with pytest.raises(WhichsenseError, match="shorter path"):
        RunKey().install([r"C:\python.exe", "x" * 260])
