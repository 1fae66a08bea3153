import os
import sys

import pytest

from whichsense import pairing
from whichsense.service import instance

# Stands in for the programs that would otherwise reach the developer's own service manager.
RECORDER = f"""#!{sys.executable} -IS
import json, os, sys
with open(os.environ["CALLS"], "a") as calls:
    print(json.dumps([os.path.basename(sys.argv[0]), *sys.argv[1:]]), file=calls)
sys.exit(any(word in sys.argv for word in os.environ["FAILING"].split()))
"""


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """A user of our own, whose session has no service manager."""
    folder = tmp_path / "user"
    (folder / "bin").mkdir(parents=True)
    for program in ("systemctl", "launchctl", "reg"):
        (folder / "bin" / program).write_text(RECORDER)
        (folder / "bin" / program).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder / "bin"), prepend=os.pathsep)
    monkeypatch.setenv("CALLS", str(folder / "calls"))
    monkeypatch.setenv("FAILING", "--user")
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / ".config"))
    return folder


@pytest.fixture
def odd_home(home, monkeypatch):
    folder = home.rename(home.with_name("""Zoë's "100%" $HOME \\ `data`"""))
    monkeypatch.setenv("WHICHSENSE_HOME", str(folder))
    yield folder
    instance.stop(folder)
    folder.rename(home)


@pytest.fixture
def port():
    with pairing.listen(0, "") as listening:
        return listening.getsockname()[1]
