"""The ways to open the card other than hovering, and the toolbar button."""

import pytest
from selenium.webdriver import ActionChains, Keys

from .browsers import in_both_browsers

pytestmark = in_both_browsers

SENTENCE = "<p>An egret stood near the <b>sea</b> wall, beside <a href=#x>boats</a>.</p>"
SELECT_EGRET = "const text = arguments[0].firstChild; getSelection().setBaseAndExtent(text, 3, text, 8)"


def test_a_double_click_opens_a_card_that_stays_until_a_click_elsewhere(reader, read):
    read(SENTENCE)
    reader.double_click("egret")
    reader.card("plumes")
    reader.rest_on("wall")
    assert not reader.card_stays_closed()
    assert "plumes" in reader.card().text
    assert reader.run("return String(getSelection())").strip() == "egret"
    reader.move_to(900, 600)
    ActionChains(reader.driver).click().perform()
    assert reader.card_closes()


def test_a_selected_phrase_is_looked_up_whole_but_a_sentence_is_not(reader, read, relay, choose):
    choose(selection=True, rest=False)
    read(SENTENCE)
    reader.drag(reader.locate(" egret"), reader.locate("."))
    assert reader.card_stays_closed()
    reader.run("getSelection().removeAllRanges()")
    x, y = reader.locate("sea")
    reader.drag((x - 5, y), reader.locate(", "))
    reader.card()
    assert relay.sent() == "An egret stood near the [sea wall], beside boats."


def test_a_tap_opens_the_card_and_a_tap_on_blank_space_closes_it(reader, read):
    read(SENTENCE)
    reader.tap(*reader.locate("egret"))
    reader.card("plumes")
    reader.tap(900, 600)
    reader.card_closes()
    reader.tap(*reader.locate("boats"))
    assert reader.card_stays_closed()


def test_triggers_that_are_switched_off_do_nothing(reader, read, relay, choose):
    choose(rest=False, doubleClick=False, touch=False, modifier="none")
    read(SENTENCE)
    reader.shift_hover("egret")
    reader.double_click("egret")
    reader.tap(*reader.locate("stood"))
    assert reader.card_stays_closed()
    assert not relay.lookups


def test_the_context_menu_looks_up_the_selection_in_its_sentence(reader, read, relay, choose):
    choose(rest=False)
    read(SENTENCE)
    reader.run(SELECT_EGRET, reader.find("p"))
    reader.use_menu(*reader.locate("gret"))
    reader.card("plumes")
    assert relay.sent().startswith("An [egret] stood")
    reader.press(Keys.ESCAPE)
    reader.card_closes()
    assert reader.run("return String(getSelection())") == "egret"


def test_the_keyboard_alone_finds_a_word_and_works_the_card(reader, read, relay):
    read(f"<a href=#x>Home</a>{SENTENCE}<p style='margin-top:2000px'>Distant <i>crane</i></p>")

    def reaches(word: str) -> bool:
        return reader.until(lambda: reader.card().get_attribute("aria-label") == f"Meanings of {word}")

    reader.use_shortcut()
    reaches("egret")
    for key, word in [
        (Keys.RIGHT, "stood"),
        (Keys.LEFT, "egret"),
        (Keys.DOWN, "Distant"),
        (Keys.RIGHT, "crane"),
    ]:
        reader.press(key)
        reaches(word)
    assert reader.run("return scrollY") > 1000

    reader.press("w")
    reader.until(lambda: reader.in_card(".clues"))
    reader.press(Keys.TAB, holding=Keys.SHIFT)
    reader.press(f"harbour{Keys.ENTER}")
    reaches("harbour")
    reader.press(Keys.TAB + Keys.ENTER)
    assert reaches("crane")


def test_the_shortcut_takes_the_word_at_a_fields_caret_and_gives_the_caret_back(reader, read, relay):
    read("<textarea></textarea>")
    field = reader.find("textarea")
    field.send_keys("a grey egret")
    reader.use_shortcut()
    reader.card("plumes")
    assert relay.sent() == "a grey [egret]"
    reader.press(Keys.ESCAPE)
    reader.card_closes()
    reader.press("s")
    assert field.get_property("value") == "a grey egrets"


def test_the_shortcut_finds_a_selection_in_a_shadow_root(reader, read, relay):
    read(f"<p>Money</p><div id=host><template shadowrootmode=open>{SENTENCE}</template></div>")
    reader.run(SELECT_EGRET.replace("arguments[0]", "host.shadowRoot.firstChild"))
    reader.use_shortcut()
    assert reader.until(relay.sent).startswith("An [egret] stood")


def test_the_shortcut_works_in_the_frame_that_has_the_focus(reader, read):
    read(f'<p>Money</p><iframe srcdoc="{SENTENCE}"></iframe>')
    reader.find("iframe").click()
    reader.use_shortcut()
    reader.card("plumes")
    reader.press(Keys.RIGHT)
    assert reader.card("stand")


@pytest.mark.parametrize(("switch", "works_elsewhere"), [("#on-site", True), ("#enabled", False)])
def test_the_toolbar_switches_it_off(reader, read, choose, open_toolbar, switch, works_elsewhere):
    read(SENTENCE)
    reader.shift_hover("egret")
    reader.card()
    reader.press(Keys.ESCAPE)
    page = open_toolbar()
    reader.sees("reading.test", "#site")
    reader.find(switch).click()
    badge = """
    const [tab] = await chrome.tabs.query({ url: "http://reading.test/*" });
    return chrome.action.getBadgeText({ tabId: tab.id });
    """
    reader.until(lambda: reader.run(badge) == "off")
    reader.driver.switch_to.window(page)
    reader.shift_hover("stood")
    assert reader.card_stays_closed()
    read(SENTENCE, host="inner.test")
    reader.shift_hover("egret")
    assert reader.card() if works_elsewhere else reader.card_stays_closed()


def test_the_toolbar_shows_the_helpers_state_and_searches(reader, relay):
    reader.open(f"{reader.extension_url}toolbar/index.html")
    reader.sees("Helper connected", "#state")
    reader.find(".search").send_keys("egret", Keys.ENTER)
    reader.sees("plumes", ".card")
    assert relay.lookups[0]["site"] == ""
    assert not reader.find_all("#site-row")[0].is_displayed()
