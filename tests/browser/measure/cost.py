"""What the extension costs: the wait for a card, finding a word, a page load, and a still pointer."""

import statistics
import time

from selenium.webdriver import Chrome, Keys
from tests.browser.browsers import reading_in, start_chromium
from tests.browser.reader import Reader
from tests.browser.servers import Site

from .setting import helper_and_site, parser

TEXT = (
    "We moored the boat and climbed the muddy bank of the river. A crane stood among the reeds, spread its "
    "wings and flew off. Later, in town, the manager refused us a loan, so we watched men lift steel beams. "
)
WORDS = ("moored", "boat", "climbed", "bank", "river", "crane", "stood", "spread", "wings", "loan", "beams")
ROUNDS = 4
LOADS = 30
# The card's host joins the document, and a task queued from the next frame runs once that is painted.
_STOPWATCH = """
window.waits = [];
let began;
addEventListener("keydown", (event) => (began = event.timeStamp), true);
new MutationObserver((changes) => {
  if (!changes.some((change) => change.addedNodes.length)) return;
  const stop = () => waits.push(performance.now() - began);
  requestAnimationFrame(() => scheduler.postTask(stop, { priority: "user-blocking" }));
}).observe(document.documentElement, { childList: true });
"""
# One of our own pages can import the content script's modules, and so time them alone.
_FINDING = """
const [text, paragraphs, repeats, whiteSpace] = arguments;
const { wordAt } = await import("/content/text/word.js");
const { topicOf } = await import("/content/text/topic.js");
document.body.style.cssText = `width: 900px; font: 16px/1.3 serif; white-space: ${whiteSpace}`;
document.body.replaceChildren();
for (let count = 0; count < paragraphs; count++) {
  document.body.appendChild(document.createElement("p")).append(text.repeat(repeats));
}
scrollTo(0, document.body.scrollHeight * 0.9);
await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 500)));
const { left, top } = document.body.getBoundingClientRect();
const points = Array.from({ length: 200 }, (_, index) => ({
  x: left + 20 + ((index * 37) % 700),
  y: Math.max(top, 0) + 20 + (index % 20) * 13,
})).filter(wordAt);
window.findWords = () => {
  const began = performance.now();
  for (const point of points) topicOf(wordAt(point).element);
  return [points.length, performance.now() - began];
};
"""
PAGES = {
    "a small page": (TEXT, 10, 5, "normal"),
    "a 5 MB page": (TEXT, 1_000_000 // len(TEXT), 5, "normal"),
    "a 1 MB text node": (TEXT, 1, 1_000_000 // len(TEXT), "normal"),
    "1 MB of plain text": (f"{TEXT[:110]}\n", 1, 9_000, "pre-wrap"),
}


def waits_for_cards(reader: Reader, address: str) -> list[float]:
    reader.open(address)
    reader.run(_STOPWATCH)
    for count, word in enumerate(WORDS * (ROUNDS + 1), 1):
        reader.rest_on(word)
        reader.press(Keys.SHIFT)
        # Polling would take a core from what is being timed.
        time.sleep(0.2)
        reader.card()
        reader.until(lambda count=count: reader.run("return waits.length") >= count)
        reader.press(Keys.ESCAPE)
    # The first round makes the words known.
    return reader.run("return waits")[-len(WORDS) * ROUNDS :]


def processor_ms(driver: Chrome, metric: str) -> float:
    metrics = driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return 1000 * next(each["value"] for each in metrics if each["name"] == metric)


def time_to_find(reader: Reader, page: tuple) -> float:
    """Processor time in Chromium. Firefox tells only the clock's."""
    reader.open(f"{reader.extension_url}toolbar/index.html")
    reader.sees("connected", "#state")
    reader.run(_FINDING, *page)
    if reader.is_firefox:
        count, elapsed = reader.run("return findWords()")
        return elapsed / count
    reader.driver.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
    before = processor_ms(reader.driver, "TaskDuration")
    count, _ = reader.run("return findWords()")
    return (processor_ms(reader.driver, "TaskDuration") - before) / count


def added_to_a_load(extended: Chrome, site: Site) -> float:
    with start_chromium(None) as plain:
        times = {plain: [], extended: []}
        for driver in times:
            driver.switch_to.new_window("tab")
            driver.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
        for _ in range(LOADS):
            for driver, taken in times.items():
                driver.get(site.add(TEXT))
                taken.append(processor_ms(driver, "TaskDuration"))
        return statistics.median(times[extended]) - statistics.median(times[plain])


def script_while_still(reader: Reader, address: str) -> float:
    reader.open(address)
    reader.shift_hover("crane")
    reader.card()
    time.sleep(1)
    before = processor_ms(reader.driver, "ScriptDuration")
    time.sleep(5)
    return processor_ms(reader.driver, "ScriptDuration") - before


def main() -> None:
    options = parser(__doc__).parse_args()
    with helper_and_site(options.home) as (helper, site), reading_in(options.browser) as reader:
        reader.pair(helper.pair_url)
        reader.change_settings(rest=False)
        waits = waits_for_cards(reader, site.add(TEXT))
        slow = statistics.quantiles(waits, n=10)[-1]
        print(f"Shift to a painted card: median {statistics.median(waits):.0f} ms, 90% within {slow:.0f} ms")

        for name, page in PAGES.items():
            print(f"Finding a word in {name}: {time_to_find(reader, page):.2f} ms")

        if not reader.is_firefox:
            print(f"Added to a page load: {added_to_a_load(reader.driver, site):.1f} ms of processor time")
            print(
                f"Script run in 5 s with a still pointer: {script_while_still(reader, site.add(TEXT)):.1f} ms"
            )


if __name__ == "__main__":
    main()
