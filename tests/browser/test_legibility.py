"""The card's looks and voice, and what axe-core finds on it and on our pages."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from .browsers import in_both_browsers, in_firefox

SENTENCE = "<p>They fished from the banks of the river, near an egret.</p>"
# A test machine has no voices, so the browser's speech service is replaced.
VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => arguments[0];
speechSynthesis.speak = ({ text, voice }) => spoken.push([voice.name, text]);
"""


@pytest.fixture(params=["light", "dark"])
def scheme(request, reader):
    features = [{"name": "prefers-color-scheme", "value": request.param}]
    reader.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    yield
    reader.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})


@in_both_browsers
def test_the_looks_chosen_in_the_options_reach_the_card(reader, read, choose):
    reader.open(reader.options_url)
    reader.find(".card .meaning")
    for control, value in [("#text-size", "28"), ("#spacing", "wide"), ("#font", "monospace")]:
        Select(reader.find(control)).select_by_value(value)
    reader.find("#high-contrast").click()
    reader.find(".card[data-contrast=high][data-font=monospace][data-spacing=wide]")

    read(SENTENCE)
    reader.shift_hover("banks")
    card = reader.card()
    assert card.value_of_css_property("font-size") == "28px"
    assert card.value_of_css_property("letter-spacing") == "3.36px"
    assert "monospace" in card.value_of_css_property("font-family")
    assert "(0, 0, 0" in reader.in_card(".pos")[0].value_of_css_property("color")
    assert reader.box(card)["bottom"] <= reader.run("return innerHeight")


@in_both_browsers
def test_one_meaning_at_a_time(reader, read, choose):
    choose(oneAtATime=True)
    read(SENTENCE)
    reader.shift_hover("banks")
    reader.card("1 of ")
    first = reader.in_card(".definition")[0].text
    reader.press(Keys.ARROW_DOWN, holding=Keys.ALT)
    reader.card("2 of ")
    (second,) = reader.in_card(".definition")
    assert second.text != first
    reader.click_in_card(".previous")
    assert reader.card(first)


@in_both_browsers
def test_the_card_is_announced_and_holds_still(reader, read):
    read(SENTENCE)
    x, y = reader.locate("egret")
    reader.shift_hover("egret")
    card = reader.card()
    box = reader.box(card)
    assert (card.aria_role, card.accessible_name) == ("dialog", "Meanings of egret")
    announced = reader.until(lambda: reader.in_card("[role=status]")[0].get_property("textContent"))
    assert announced.startswith("egret, noun: ")
    reader.move_to(x + 20, y, holding=Keys.SHIFT)
    assert reader.box(card) == box


def test_only_a_local_voice_reads_aloud(reader, relay):
    online = {"name": "online", "lang": "en-US", "localService": False, "default": True}
    local = {"name": "local", "lang": "en-GB", "localService": True}
    reader.open(f"{reader.extension_url}toolbar/index.html?word=harbour")
    reader.run(VOICES, [online])
    reader.find(".say").click()
    reader.sees("no English voice", ".card")
    assert reader.run("return spoken") == []

    reader.run(VOICES, [online, local])
    reader.find(".say").click()
    reader.find(".read").click()
    lemma, definition = reader.find(".lemma").text, reader.find(".definition").text
    assert reader.run("return spoken") == [["local", lemma], ["local", f"{lemma}. {definition}"]]


@in_firefox
def test_the_card_speaks_on_a_web_page(reader, read):
    read(SENTENCE)
    reader.run("speechSynthesis.pause()")
    reader.shift_hover("egret")
    reader.card()
    assert not reader.run("return speechSynthesis.pending || speechSynthesis.speaking")
    reader.press("r", holding=Keys.ALT)
    assert reader.until(lambda: reader.run("return speechSynthesis.pending || speechSynthesis.speaking"))


def test_axe_finds_nothing_on_our_pages(reader, relay, shared_helper, scheme):
    for address, ready in [
        (reader.options_url, ".meaning"),
        (f"{reader.extension_url}toolbar/index.html?word=bank", ".meaning"),
        (shared_helper.url, "#trouble"),
        (shared_helper.pair_url, ".offers li"),
    ]:
        reader.open(address)
        reader.find(ready)
        assert reader.accessibility_faults() == []


@pytest.mark.parametrize(
    "settings", [{}, {"oneAtATime": True, "highContrast": True}], ids=["usual", "adapted"]
)
def test_axe_finds_nothing_on_the_card(reader, read, choose, scheme, settings):
    choose(**settings)
    read("<main><h1>Notes</h1><p>Banks of the river harbourr</p></main>")
    reader.run(
        "document.documentElement.lang = 'en'; getSelection().collapse(arguments[0].firstChild, 1)",
        reader.find("p"),
    )
    reader.use_shortcut()
    reader.card("bank")
    reader.press("w")
    reader.until(lambda: reader.in_card(".clues"))
    reader.click_in_card("summary")
    assert reader.faults_of_card() == []
    reader.press(Keys.ARROW_DOWN, holding=Keys.ALT)
    assert reader.faults_of_card() == []
    reader.press(Keys.ESCAPE)
    reader.shift_hover("harbourr")
    reader.card("No entry")
    assert reader.faults_of_card() == []
    # Axe-core does look inside.
    reader.run("arguments[0].append(document.createElement('button'))", reader.card())
    assert reader.faults_of_card()[0].startswith("button-name")
