"""What both measurements need."""

import argparse
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.servers import Site, serving
from tests.conftest import Helper

from whichsense import extension


def parser(description: str) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("--browser", choices=extension.BROWSERS, default="chrome")
    arguments.add_argument("--home", type=Path, help="a data folder; by default a new one with WordNet alone")
    return arguments


@contextmanager
def helper_and_site(home: Path | None) -> Iterator[tuple[Helper, Site]]:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    os.environ.update(WHICHSENSE_WARM="0", WHICHSENSE_DICTD_PATH="")
    site = Site()
    with TemporaryDirectory() as folder, serving(site.answer) as site.port:
        helper = Helper(home or Path(folder, "home"), Path(folder, "helper.log"))
        try:
            yield helper, site
        finally:
            helper.stop()
