"""One browser at a time, with the extension loaded."""

import logging
from collections.abc import Callable, Iterator

import pytest

from .browsers import reading_in
from .reader import Reader
from .servers import Relay, Site, serving

logging.getLogger("werkzeug").setLevel(logging.ERROR)


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """A driver can lose a click or a move on a busy machine. pytest's summary counts each second try."""
    for item in items:
        if "_reader" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.flaky(reruns=1, only_rerun=["TimeoutException"]))


@pytest.fixture(scope="package")
def browser(request: pytest.FixtureRequest) -> str:
    return getattr(request, "param", "chrome")


@pytest.fixture(scope="package")
def _reader(browser) -> Iterator[Reader]:
    with reading_in(browser) as started:
        yield started


@pytest.fixture
def reader(_reader: Reader) -> Iterator[Reader]:
    driver = _reader.driver
    first_tab = driver.current_window_handle
    yield _reader
    for tab in set(driver.window_handles) - {first_tab}:
        driver.switch_to.window(tab)
        driver.close()
    driver.switch_to.window(first_tab)


@pytest.fixture(scope="package")
def site() -> Iterator[Site]:
    pages = Site()
    with serving(pages.answer) as pages.port:
        yield pages


@pytest.fixture(scope="module")
def _relay(_reader: Reader, shared_helper) -> Iterator[Relay]:
    paired = Relay(shared_helper.url, shared_helper.token)
    with serving(paired.answer) as paired.port:
        _reader.pair(paired.pair_url)
        yield paired


@pytest.fixture
def relay(_relay: Relay) -> Relay:
    """Paired once for a module, so not for tests that change the pairing."""
    _relay.lookups.clear()
    _relay.held.clear()
    _relay.odds = ()
    return _relay


@pytest.fixture
def choose(reader: Reader, relay: Relay) -> Iterator[Callable[..., None]]:
    """Change settings for one test."""
    yield reader.change_settings
    reader.change_settings()
    reader.run("await chrome.storage.local.clear()")


@pytest.fixture
def read(reader: Reader, site: Site, relay: Relay) -> Callable[..., None]:
    """Open a page with this body, in a paired browser."""
    return lambda body, **page: reader.open(site.add(body, **page))


@pytest.fixture
def open_toolbar(reader: Reader) -> Callable[[], str]:
    """A driver cannot press the button, so its panel opens in a tab behind the page that it speaks of."""

    def opened() -> str:
        driver = reader.driver
        page, address = driver.current_window_handle, driver.current_url
        driver.switch_to.new_window("tab")
        reader.open(reader.options_url)
        reader.run(
            """
            const tabs = await chrome.tabs.query({});
            await chrome.tabs.update(tabs.find(({ url }) => url === arguments[0]).id, { active: true });
            """,
            address,
        )
        driver.get(f"{reader.extension_url}toolbar/index.html")
        reader.find("#site")
        driver.switch_to.window(driver.current_window_handle)
        return page

    return opened
