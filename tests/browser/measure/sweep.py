"""Point at words and at blank space on saved web pages, and count the right words sent."""

import random
import time
from collections import Counter
from pathlib import Path

from selenium.webdriver import ActionChains, Keys
from tests.browser.browsers import reading_in
from tests.browser.reader import Reader
from tests.browser.servers import Relay, serving
from werkzeug import Request, Response

from .setting import helper_and_site, parser

SCREENS = 4
# Runs as the page, and shares nothing with the extension's way of finding words.
_SURVEY = r"""
scrollTo({ top: arguments[0] * (document.scrollingElement.scrollHeight - innerHeight), behavior: "instant" });
await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
const { clientWidth } = document.documentElement;
const isInView = (box) => box.bottom > 0 && box.top < innerHeight;
const WORD = /(?<![\p{L}\d'’\u00ad])\p{Lu}?(\p{Ll}+|\p{Lu}+)(['’]\p{L}+)?(?![\p{L}\d'’\u00ad]|\.\p{L})/gu;
const words = [];
const fields = document.querySelectorAll("input, textarea, select, iframe");
const taken = [...fields].map((field) => field.getBoundingClientRect());
const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
const range = new Range();
while (walker.nextNode()) {
  const node = walker.currentNode, parent = node.parentElement;
  range.selectNodeContents(node);
  const lines = [...range.getClientRects()].filter(isInView);
  taken.push(...lines);
  if (!lines.length || !parent.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
  for (const { 0: word, index } of node.data.matchAll(WORD)) {
    if (word.length < 2 || !/^[\p{Script=Latin}'’]+$/u.test(word)) continue;
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const box = range.getClientRects()[0];
    if (!box || box.width < 4 || box.top < 0 || box.bottom > innerHeight) continue;
    if (box.left < 0 || box.right > clientWidth) continue;
    const x = box.left + box.width * (0.15 + 0.07 * (words.length % 11)), y = box.top + box.height / 2;
    if (document.elementFromPoint(x, y) !== parent) continue;
    // Markup can cut a word in two, and then the piece is not what the eye sees.
    const isAtEdge = index === 0 || index + word.length === node.length;
    let block = parent;
    while (isAtEdge && getComputedStyle(block).display === "inline") block = block.parentElement;
    const whole = new RegExp(`(?<![\\p{L}\\d'’])${word}(?![\\p{L}\\d'’])`, "iu");
    if (!isAtEdge || whole.test(block.innerText)) words.push([word, x, y]);
  }
}
const blanks = [];
for (let y = 11; y < innerHeight; y += 23) for (let x = 13; x < clientWidth; x += 37) {
  const isNear = (box) => x > box.left - 2 && x < box.right + 2 && y > box.top - 2 && y < box.bottom + 2;
  if (!taken.some(isNear)) blanks.push(["", x, y]);
}
return [words, blanks];
"""


class Listener(Relay):
    """Only the word matters here, so nothing is ranked."""

    def answer(self, request: Request) -> Response:
        if request.path != "/v1/lookup":
            return super().answer(request)
        self.lookups.append(request.json)
        return Response(status=503)


def word_sent(reader: Reader, relay: Relay, x: float, y: float, seconds: float) -> str:
    relay.lookups.clear()
    actions = ActionChains(reader.driver, duration=0).send_keys(Keys.ESCAPE)
    actions.w3c_actions.pointer_action.move_to_location(round(x), round(y))
    actions.w3c_actions.key_action.pause()
    actions.send_keys(Keys.SHIFT).perform()
    deadline = time.monotonic() + seconds
    while not relay.lookups and time.monotonic() < deadline:
        time.sleep(0.005)
    return relay.lookups[0]["word"] if relay.lookups else ""


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("pages", type=Path, nargs="+", help="HTML files")
    arguments.add_argument("--words", type=int, default=20, help=f"on each of {SCREENS} screens of a page")
    arguments.add_argument("--seed", type=int, default=0)
    options = arguments.parse_args()
    chance = random.Random(options.seed)
    tried, right = Counter(), Counter()

    with helper_and_site(options.home) as (helper, site), reading_in(options.browser) as reader:
        relay = Listener(helper.url, helper.token)
        with serving(relay.answer) as relay.port:
            reader.pair(relay.pair_url)
            reader.change_settings(rest=False)
            for page in options.pages:
                reader.open(
                    site.add_raw(
                        page.read_text(encoding="utf-8"), {"Content-Type": "text/html; charset=utf-8"}
                    )
                )
                for screen in range(SCREENS):
                    reader.press(Keys.ESCAPE)
                    words, blanks = reader.run(_SURVEY, (screen + chance.random()) / SCREENS if screen else 0)
                    points = chance.sample(words, min(options.words, len(words)))
                    points += chance.sample(blanks, min(options.words // 5, len(blanks)))
                    for word, x, y in points:
                        kind = "words" if word else "blank points"
                        sent = word_sent(reader, relay, x, y, 10 if word else 0.25)
                        tried[kind] += 1
                        right[kind] += sent == word
                        if sent != word:
                            print(
                                f"{page}, screen {screen} at {x:.0f},{y:.0f}: {word!r} gave {sent!r}",
                                flush=True,
                            )
    for kind, count in tried.items():
        print(f"{kind}: {right[kind]} of {count} right ({right[kind] / count:.2%})")


if __name__ == "__main__":
    main()
