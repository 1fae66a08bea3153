"""Starting Chromium with the extension, cut off from the network."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver


def start(extension: Path | None, *arguments: str) -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = _program("chromium", "chromium-browser")
    # Lets a test load the extension into a browser that is already running.
    options.enable_bidi = options.enable_webextensions = extension is None
    for argument in [
        "--headless",
        "--window-size=1200,900",
        "--disable-dev-shm-usage",
        "--no-proxy-server",
        "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        *([f"--load-extension={extension}"] if extension else []),
        *(["--no-sandbox"] if os.name == "posix" and os.geteuid() == 0 else []),
        *arguments,
    ]:
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


def _program(*names: str) -> str:
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        pytest.fail(f"The browser tests need {names[0]} on the PATH. `python3 build.py test` says how to get it.")
    return found
