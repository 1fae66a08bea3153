"""When the card opens and closes, and what it holds."""

import threading

import pytest
from selenium.webdriver import ActionChains, Keys

from .browsers import in_both_browsers

pytestmark = in_both_browsers

SENTENCE = "<p>They fished from the banks of the river, near a heron.</p>"


def test_resting_shows_three_meanings_under_the_line(reader, read):
    read(SENTENCE)
    reader.rest_on("banks")
    card = reader.card("bank")
    assert len(reader.in_card(".meaning")) == 3
    assert reader.in_card(".meaning:first-child .definition")[0].text
    assert reader.box(card)["top"] >= reader.box(reader.find("p"))["bottom"] - 4


def test_near_the_corner_the_card_goes_above_and_stays_in_view(reader, read):
    read("<p style='position:fixed; right:0; bottom:0; margin:0'>river bank</p>")
    reader.shift_hover("bank")
    box = reader.box(reader.card("bank"))
    assert 0 <= box["top"] < box["bottom"] <= reader.box(reader.find("p"))["top"] + 4
    assert box["right"] <= reader.run("return innerWidth")


@pytest.mark.parametrize(
    ("body", "word"),
    [("<p>Look <b>about</b> you</p>", "about"), ("<a href=#x>river</a>", "river"), ("<button>save</button>", "save")],
)
def test_function_words_links_and_controls_need_the_modifier(reader, read, relay, body, word):
    read(body)
    reader.rest_on(word)
    assert reader.card_stays_closed()
    assert not relay.lookups
    reader.press(Keys.SHIFT)
    assert reader.card(word)


def test_the_card_closes_on_leaving_on_escape_and_on_scrolling(reader, read):
    read(f"{SENTENCE}<div style='height:3000px'></div>")
    for leave in [
        lambda: reader.move_to(900, 600),
        lambda: reader.press(Keys.ESCAPE),
        lambda: reader.run("scrollBy(0, 20)"),
    ]:
        reader.move_to(2, 2)
        reader.shift_hover("heron")
        reader.card("heron")
        leave()
        assert reader.card_closes()


def test_the_other_meanings_are_one_click_or_one_key_away(reader, read):
    read(SENTENCE)
    reader.shift_hover("banks")
    reader.card("more meanings")
    rest = int(reader.in_card(".more")[0].text.split()[0])
    reader.press(Keys.ARROW_DOWN, holding=Keys.ALT)
    assert reader.until(lambda: len(reader.in_card(".meaning")) == 3 + rest)
    reader.click_in_card(".more")
    assert reader.until(lambda: len(reader.in_card(".meaning")) == 3)


def test_a_line_opens_into_a_meaning_and_a_meaning_into_its_sources(reader, read):
    read(SENTENCE)
    reader.shift_hover("banks")
    reader.card()
    reader.click_in_card("summary")
    assert reader.card("Princeton")
    reader.click_in_card(".more")
    lines = len(reader.in_card(".brief"))
    reader.click_in_card(".meaning:nth-child(4) button")
    assert reader.until(lambda: len(reader.in_card(".brief")) == lines - 1)


def test_why_asks_again_for_the_clues(reader, read, relay):
    read(SENTENCE)
    reader.shift_hover("banks")
    reader.click_in_card(".why")
    assert reader.until(lambda: reader.in_card(".clues"))[0].text
    assert relay.lookups[1] == relay.lookups[0] | {"explain": True}


def test_an_unknown_word_offers_spellings_to_click(reader, read):
    read("<p>The harbourr was calm.</p>")
    reader.shift_hover("harbourr")
    reader.card("No entry for “harbourr”")
    reader.click_in_card(".suggestions button")
    assert reader.until(lambda: reader.in_card(".meaning"))


def test_a_late_reply_never_shows_under_another_word(reader, read, relay):
    relay.held["banks"] = gate = threading.Event()
    read(SENTENCE)
    reader.shift_hover("banks")
    reader.until(lambda: reader.in_card(".waiting"))
    reader.shift_hover("heron")
    reader.card("heron")
    gate.set()
    assert not reader.card_stays_closed()
    assert "heron" in reader.card().text


def test_lookups_wake_a_stopped_background_script(reader, read):
    read(SENTENCE)
    reader.shift_hover("heron")
    reader.card("heron")
    reader.stop_background()
    reader.shift_hover("river")
    assert reader.card("river")


def test_selecting_text_works_and_outlives_a_click_in_the_card(reader, read, relay):
    read(SENTENCE)
    start, middle, end = (map(round, reader.locate(word)) for word in ("They", "banks", "river"))
    drag = ActionChains(reader.driver, duration=0)
    pointer = drag.w3c_actions.pointer_action
    pointer.move_to_location(*start).pointer_down().move_to_location(*middle).pause(1)
    pointer.move_to_location(*end).pointer_up()
    drag.perform()
    assert not relay.lookups
    selected = reader.run("return String(getSelection())")
    assert "fished from the banks of the" in selected

    reader.rest_on("banks")
    reader.click_in_card(".more")
    reader.card("Fewer meanings")
    assert reader.run("return String(getSelection())") == selected


def test_the_page_keeps_its_keys_and_capitals_open_nothing(reader, read):
    read(f"{SENTENCE}<input><script>keys = []; onkeydown = (event) => keys.push(event.key)</script>")
    reader.rest_on("heron")
    reader.card()
    reader.press("m")
    reader.card_closes()
    reader.press(Keys.ESCAPE)
    assert reader.run("return keys") == ["m", "Escape"]

    reader.find("input").click()
    reader.rest_on("the")
    reader.press(Keys.SHIFT)
    assert reader.card_stays_closed()
