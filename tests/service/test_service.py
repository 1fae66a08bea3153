"""The service's commands against real helpers, as on a Linux desktop without a user systemd."""

import socket
import sys

import pytest

from commands import complaint, output, run
from whichsense import pairing
from whichsense.service import instance, logs

linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the stand-in manager starts nothing")


@linux
def test_the_life_of_a_service(odd_home, port, user):
    def service(*arguments):
        return output("service", *arguments, home=odd_home)

    assert "service install" in complaint(run("service", "start", home=odd_home))
    assert f"running on port {port}" in service("install", "--port", port)
    assert (user / ".config/autostart/whichsense.desktop").exists()
    assert "through an autostart entry" in service("status")
    assert "already running" in complaint(run("serve", "--no-browser", "--port", 0, home=odd_home))

    service("stop")
    assert run("service", "status", home=odd_home).returncode == 3
    assert service("logs").endswith("INFO Stopped\n")
    with socket.create_server(("127.0.0.1", port)):
        assert "Another program" in complaint(run("service", "start", home=odd_home))
    service("start")

    first = instance.process_id(odd_home)
    output("data", "restore", output("data", "backup", user, home=odd_home).split()[1][:-1], home=odd_home)
    assert pairing.running_port(odd_home) == port
    assert instance.process_id(odd_home) != first

    service("uninstall")
    assert not instance.is_running(odd_home)
    assert not [path for path in (user / ".config").rglob("*") if path.is_file()]


@linux
def test_installing_takes_over_from_a_helper_in_a_terminal_and_keeps_its_port(helper):
    try:
        output("service", "install", home=helper.home)
        assert helper.process.wait(30) == 0
        assert helper.ask("GET", "/v1/status").ok
    finally:
        instance.stop(helper.home)


@linux
def test_a_service_that_cannot_start_says_why(odd_home, port):
    (odd_home / "extension/chrome").mkdir(parents=True)
    (odd_home / "extension/chrome/notes.txt").touch()
    result = run("service", "install", "--port", port, home=odd_home)
    assert (result.returncode, "Move them away" in result.stderr) == (1, True)


def test_a_killed_helper_leaves_no_lock_and_its_number_is_never_signalled(helper):
    helper.kill()
    assert instance.process_id(helper.home) == helper.process.pid
    assert "not running" in output("service", "stop", home=helper.home)
    helper.start()
    assert instance.process_id(helper.home) == helper.process.pid


LOGGER = """
import logging, os, pathlib, sys, threading, warnings
from whichsense.service import logs
logs.keep(pathlib.Path(os.environ["WHICHSENSE_HOME"]), "helper")
for number in range(5_000):
    logging.getLogger("whichsense").info("%s", "x" * 1_000)
text = sys.argv[1]
logging.getLogger("library").warning(text)
warnings.warn(text)
thread = threading.Thread(target=lambda: {}[text])
thread.start()
thread.join()
int(text)
"""


def test_logs_rotate_and_never_quote_input(tmp_path):
    result = run("xylophonequartz", home=tmp_path, command=[sys.executable, "-c", LOGGER])
    sizes = [path.stat().st_size for path in (tmp_path / "logs").iterdir()]
    assert (len(sizes), max(sizes) <= logs.MAX_BYTES) == (logs.OLDER_FILES + 1, True)
    for text in (result.stderr, output("service", "logs", home=tmp_path)):
        assert all(word in text for word in ("from library", "KeyError", "ValueError"))
        assert "xylophonequartz" not in text
