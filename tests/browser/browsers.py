"""Starting Chromium or Firefox with the extension, cut off from the network."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait
from werkzeug import Response

from whichsense import extension

from .reader import Reader
from .servers import HOSTS, serving

# Tests without this mark run in Chromium alone.
in_both_browsers = pytest.mark.parametrize("browser", extension.BROWSERS, indirect=True)
in_firefox = pytest.mark.parametrize("browser", ["firefox"], indirect=True)

_FIREFOX_UUID = "0b5e7c1a-3d52-4f68-9a41-7c2e8d6b1f90"
_WINDOW = (1200, 900)


@contextmanager
def reading_in(browser: extension.Browser) -> Iterator[Reader]:
    with TemporaryDirectory() as folder:
        built = extension.build(browser, Path(folder))
        with (_in_chromium if browser == "chrome" else _in_firefox)(built) as reader:
            yield reader


def start_chromium(built: Path | None, *arguments: str, bidi: bool = False) -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = _program("chromium", "chromium-browser")
    # Lets a test load the extension into a browser that is already running.
    options.enable_bidi = options.enable_webextensions = bidi
    for argument in [
        "--headless",
        "--window-size={},{}".format(*_WINDOW),
        "--disable-dev-shm-usage",
        "--no-proxy-server",
        "--disable-background-networking",
        "--disable-component-update",
        "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        *([f"--load-extension={built}"] if built else []),
        *(["--no-sandbox"] if os.name == "posix" and os.geteuid() == 0 else []),
        *arguments,
    ]:
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


@contextmanager
def _in_chromium(built: Path) -> Iterator[Reader]:
    with start_chromium(built) as driver:

        def backgrounds(_: object) -> list[str]:
            targets = driver.execute_cdp_cmd("Target.getTargets", {})["targetInfos"]
            return [target["url"] for target in targets if target["url"].endswith("/background/main.js")]

        background = WebDriverWait(driver, 60, 0.05).until(backgrounds)[0]
        yield Reader(driver, background.removesuffix("background/main.js"))


@contextmanager
def _in_firefox(built: Path) -> Iterator[Reader]:
    addon = extension.manifest("firefox")["browser_specific_settings"]["gecko"]["id"]
    # Firefox has no resolver rules, so all other hosts go to a proxy that refuses them.
    with serving(lambda _: Response(status=403)) as proxy_port:
        options = webdriver.FirefoxOptions()
        options.binary_location = _program("firefox-esr", "firefox")
        options.add_argument("--headless")
        for name, value in {
            "extensions.webextensions.uuids": json.dumps({addon: _FIREFOX_UUID}),
            # Silent voices, since a test machine has none.
            "media.webspeech.synth.test": True,
            "network.dns.localDomains": ",".join(HOSTS),
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": proxy_port,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": proxy_port,
            "network.proxy.no_proxies_on": ",".join(HOSTS),
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.trr.mode": 5,
            "network.dns.disablePrefetch": True,
            "network.http.speculative-parallel-limit": 0,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
        }.items():
            options.set_preference(name, value)
        # Without system access, the driver may not open the extension's own pages.
        service = webdriver.FirefoxService(_program("geckodriver"), service_args=["--allow-system-access"])
        with webdriver.Firefox(options, service) as driver:
            driver.set_window_size(*_WINDOW)
            driver.execute(
                "INSTALL_ADDON", {"path": str(built), "temporary": True, "allowPrivateBrowsing": True}
            )
            yield Reader(driver, f"moz-extension://{_FIREFOX_UUID}/")


def _program(*names: str) -> str:
    # Where the system has no geckodriver, build.py puts one in the environment.
    path = os.pathsep.join([*os.get_exec_path(), str(Path(sys.prefix, "geckodriver", "bin"))])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    if not found:
        pytest.fail(f"The browser tests need {names[0]}. `python3 build.py test` says how to get it.")
    return found
