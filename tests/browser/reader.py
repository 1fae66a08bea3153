"""What a reader does in the browser, with a real pointer and real keys."""

import json
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import websocket
from selenium.common import exceptions
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

_AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# The middle of the first letter of some text, in the document or in a root that the page exposes.
_LOCATE = """
const [text] = arguments;
const walker = document.createTreeWalker(window.exposedRoot ?? document.body, NodeFilter.SHOW_TEXT);
while (walker.nextNode()) {
  const start = walker.currentNode.data.indexOf(text);
  const range = new Range();
  if (start < 0) continue;
  range.setStart(walker.currentNode, start);
  range.setEnd(walker.currentNode, start + 1);
  const box = [...range.getClientRects()].at(-1);
  if (box) return [box.left + box.width / 2, box.top + box.height / 2];
}
"""
_REDRAWN = (
    exceptions.StaleElementReferenceException,
    exceptions.DetachedShadowRootException,
    exceptions.NoSuchShadowRootException,
    exceptions.NoSuchElementException,
)
# Twice the time that resting takes. On a slow machine this can miss a fault, but never invents one.
_QUIET_SECONDS = 1
_PATIENCE_SECONDS = 60


class Reader:
    def __init__(self, driver: WebDriver, extension_url: str) -> None:
        self.driver = driver
        self.extension_url = extension_url
        self.options_url = f"{extension_url}options/index.html"

    def until[Found](self, condition: Callable[[], Found]) -> Found:
        return WebDriverWait(self.driver, _PATIENCE_SECONDS, 0.05, _REDRAWN).until(lambda _: condition())

    def run(self, script: str, *arguments: object):
        """The script may await."""
        return self.driver.execute_script(f"return (async () => {{ {script}\n}})()", *arguments)

    def open(self, url: str) -> None:
        self.move_to(2, 2)
        # An address that differs only after the # would not load the page again.
        if url.partition("#")[0] == self.driver.current_url.partition("#")[0]:
            self.driver.get("about:blank")
        self.driver.get(url)

    def find(self, selector: str) -> WebElement:
        return self.until(lambda: next(filter(WebElement.is_displayed, self.find_all(selector)), None))

    def find_all(self, selector: str) -> list[WebElement]:
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def sees(self, text: str, selector: str = "body") -> bool:
        return self.until(lambda: any(text in element.text for element in self.find_all(selector)))

    def locate(self, text: str) -> tuple[float, float]:
        x, y = self.run(_LOCATE, text)
        return x, y

    def move_to(self, x: float, y: float, holding: str | None = None) -> None:
        actions = ActionChains(self.driver, duration=0)
        if holding:
            actions.key_down(holding)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y))
        actions.w3c_actions.key_action.pause()
        if holding:
            actions.key_up(holding)
        actions.perform()

    def rest_on(self, text: str) -> None:
        self.move_to(*self.locate(text))

    def shift_hover(self, text: str) -> None:
        self.move_to(*self.locate(text), holding=Keys.SHIFT)

    def press(self, keys: str, holding: str | None = None) -> None:
        actions = ActionChains(self.driver)
        if holding:
            actions.key_down(holding).send_keys(keys).key_up(holding).perform()
        else:
            actions.send_keys(keys).perform()

    def double_click(self, text: str) -> None:
        self.rest_on(text)
        ActionChains(self.driver).double_click().perform()

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*map(round, start)).pointer_down()
        actions.pointer_action.move_to_location(*map(round, end)).pointer_up()
        actions.perform()

    def tap(self, x: float, y: float) -> None:
        actions = ActionBuilder(self.driver, mouse=PointerInput("touch", "finger"), duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).pointer_down().pointer_up()
        actions.perform()

    def use_shortcut(self) -> None:
        """A driver's keys go past the browser's own, so this starts where the browser has recognised them."""
        if self.is_firefox:
            self.run_in_firefox("document.querySelector('[id^=ext-keyset] [key=L]').doCommand()")
        else:
            self._run_in_worker("chrome.commands.onCommand.dispatch('look-up', tab)")

    def use_menu(self, x: float, y: float, item: str = "look-up") -> None:
        """Choose an item of the context menu. Chromium's is out of reach, so its event stands in."""
        if not self.is_firefox:
            self._run_in_worker(f"chrome.contextMenus.onClicked.dispatch({{ menuItemId: '{item}' }}, tab)")
            return
        self.move_to(x, y)
        ActionChains(self.driver).context_click().perform()
        choose = """
        const menu = document.getElementById("contentAreaContextMenu");
        const item = menu.state === "open" && menu.querySelector(`[id$=menuitem-_${arguments[0]}]`);
        if (item) menu.activateItem(item);
        return Boolean(item);
        """
        self.until(lambda: self.run_in_firefox(choose, item))

    def _run_in_worker(self, script: str) -> None:
        def workers() -> list[str]:
            self.driver.execute_cdp_cmd("ServiceWorker.enable", {})
            self.driver.execute_cdp_cmd("ServiceWorker.startWorker", {"scopeURL": self.extension_url})
            targets = self.driver.execute_cdp_cmd("Target.getTargets", {})["targetInfos"]
            return [each["targetId"] for each in targets if each["url"].endswith("/background/main.js")]

        port = self.driver.capabilities["goog:chromeOptions"]["debuggerAddress"].rpartition(":")[2]
        address = f"ws://127.0.0.1:{port}/devtools/page/{self.until(workers)[0]}"
        expression = f"chrome.tabs.query({{ active: true }}).then(([tab]) => {{ {script} }})"
        call = {
            "id": 1,
            "method": "Runtime.evaluate",
            "params": {"expression": expression, "awaitPromise": True},
        }
        with closing(
            websocket.create_connection(address, 60, suppress_origin=True, http_no_proxy=["*"])
        ) as line:
            line.send(json.dumps(call))
            reply = next(message for message in map(json.loads, line) if "id" in message)
        assert "exceptionDetails" not in reply["result"]

    def change_settings(self, **settings: object) -> None:
        self.open(f"{self.extension_url}toolbar/index.html")
        self.run("await (await import('/common/settings.js')).changeSettings(() => arguments[0])", settings)

    def box(self, element: WebElement) -> dict[str, float]:
        return self.run("return arguments[0].getBoundingClientRect().toJSON()", element)

    def in_card(self, selector: str) -> list[WebElement]:
        """The driver, unlike a page, can look into a closed shadow root."""
        hosts = self.find_all(":is(:root, :modal) > div:empty:not([id])")
        return [
            found for host in hosts for found in host.shadow_root.find_elements(By.CSS_SELECTOR, selector)
        ]

    def card(self, saying: str = "") -> WebElement:
        """Wait for a card that has its answer."""
        ready = ".card[aria-busy=false]"
        try:
            return self.until(
                lambda: next((card for card in self.in_card(ready) if saying in card.text), None)
            )
        except exceptions.TimeoutException:
            shown = [card.text for card in self.in_card(".card")]
            raise AssertionError(f"No card says {saying!r}. Shown: {shown}") from None

    def click_in_card(self, selector: str) -> None:
        box = self.box(self.until(lambda: self.in_card(selector))[0])
        self.move_to(box["left"] + min(12, box["width"] / 2), box["top"] + box["height"] / 2)
        ActionChains(self.driver).click().perform()

    def card_closes(self) -> bool:
        return self.until(lambda: not self.in_card(".card"))

    def card_stays_closed(self) -> bool:
        time.sleep(_QUIET_SECONDS)
        return not self.in_card(".card")

    @property
    def is_firefox(self) -> bool:
        return self.driver.name == "firefox"

    def run_in_firefox(self, script: str, *arguments: object):
        """Run in Firefox's own window, where `addon` is the extension."""
        address = f"Services.io.newURI('{self.extension_url}')"
        addon = f"const addon = WebExtensionPolicy.getByURI({address}).extension;"
        with self.driver.context("chrome"):
            return self.run(addon + script, *arguments)

    def stop_background(self) -> None:
        """What the browser does after half a minute without work."""
        if self.is_firefox:
            stop = """
            await addon.terminateBackground({ disableResetIdleForTest: true });
            return addon.backgroundState;
            """
            self.until(lambda: self.run_in_firefox(stop) == "stopped")
        else:
            self.driver.execute_cdp_cmd("ServiceWorker.enable", {})
            self.driver.execute_cdp_cmd("ServiceWorker.stopAllWorkers", {})

    def accessibility_faults(self) -> list[str]:
        """What axe-core finds on the page."""
        self.driver.execute_script(_AXE.read_text(encoding="utf-8"))
        return self.run(
            """
            const { violations } = await axe.run();
            return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
            """
        )

    def faults_of_card(self) -> list[str]:
        """Axe-core runs as the page, so the driver hands it the card's closed root."""
        self.run(
            """
            const root = arguments[0].getRootNode();
            Object.defineProperty(root.host, "shadowRoot", { value: root, configurable: true });
            """,
            self.card(),
        )
        return self.accessibility_faults()

    def pairing_state(self) -> str:
        return self.until(lambda: self.run("return document.documentElement.dataset.pairing"))

    def reset(self) -> None:
        """Back to a newly installed extension."""
        self.open(f"{self.extension_url}toolbar/index.html")
        self.run(
            """
            const { writePairing } = await import("/link/pairings.js");
            await Promise.all([writePairing("current"), writePairing("offered")]);
            await chrome.storage.local.clear();
            """
        )

    def pair(self, pair_url: str) -> None:
        self.reset()
        self.open(pair_url)
        assert self.pairing_state() == "paired"
