"""When the card opens and closes, and what it holds."""

import threading

import pytest
from selenium.webdriver import ActionChains, Keys

from .browsers import in_both_browsers

pytestmark = in_both_browsers

SENTENCE = "<p>They fished from the banks of the river, near an egret.</p>"


def test_resting_shows_three_meanings_under_the_line(reader, read):
    read(SENTENCE)
    reader.rest_on("banks")
    card = reader.card("bank")
    assert len(reader.in_card(".meaning")) == 3
    assert reader.in_card(".meaning:first-child .definition")[0].text
    assert reader.box(card)["top"] >= reader.box(reader.find("p"))["bottom"] - 4


def test_the_lookup_starts_during_the_rest(reader, read, relay, choose):
    choose(restDelay=600_000)
    read(SENTENCE)
    reader.rest_on("egret")
    assert "[egret]" in reader.until(relay.sent)
    assert not reader.in_card(".card")


def test_near_the_corner_the_card_goes_above_and_stays_in_view(reader, read):
    read("<p style='position:fixed; right:0; bottom:0; margin:0'>river bank</p>")
    reader.shift_hover("bank")
    box = reader.box(reader.card("bank"))
    assert 0 <= box["top"] < box["bottom"] <= reader.box(reader.find("p"))["top"] + 4
    assert box["right"] <= reader.run("return innerWidth")


@pytest.mark.parametrize(
    ("body", "word"),
    [
        ("<p>Look <b>about</b> you</p>", "about"),
        ("<a href=#x>river</a>", "river"),
        ("<button>save</button>", "save"),
    ],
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
        reader.shift_hover("egret")
        reader.card("egret")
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
    reader.shift_hover("egret")
    reader.card("egret")
    gate.set()
    assert not reader.card_stays_closed()
    assert "egret" in reader.card().text


def test_lookups_wake_a_stopped_background_script(reader, read):
    read(SENTENCE)
    reader.shift_hover("egret")
    reader.card("egret")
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
    reader.rest_on("egret")
    reader.card()
    reader.press("m")
    reader.card_closes()
    reader.press(Keys.ESCAPE)
    assert reader.run("return keys") == ["m", "Escape"]

    reader.find("input").click()
    reader.rest_on("the")
    reader.press(Keys.SHIFT)
    assert reader.card_stays_closed()


def test_one_meaning_leads_when_sure_and_two_or_three_when_not(reader, read, relay):
    for probabilities, in_full in [((0.9, 0.05, 0.04), 1), ((0.7, 0.1, 0.1), 2), ((0.4, 0.3, 0.25), 3)]:
        relay.odds = probabilities
        read(SENTENCE)
        reader.shift_hover("banks")
        reader.card()
        assert len(reader.in_card(".meaning:not(.brief)")) == in_full


def test_a_word_inside_the_card_is_looked_up_in_its_definition_with_a_way_back(reader, read, relay):
    read(SENTENCE)
    reader.shift_hover("egret")
    first = reader.card("plumes").text
    reader.click_in_card(".definition .word:nth-child(5)")
    reader.card("Back to “egret”")
    assert "usually [white] herons having" in relay.sent()
    reader.press("b", holding=Keys.ALT)
    reader.until(lambda: not reader.in_card(".back"))
    assert reader.card().text.startswith(first[:40])


def test_one_key_saves_the_meaning_with_its_sentence_and_page(reader, read, relay):
    read(SENTENCE, title="Angling")
    reader.shift_hover("egret")
    reader.card("plumes")
    reader.press("s", holding=Keys.ALT)
    reader.until(lambda: reader.in_card(".saved"))
    saved = relay.call("GET", "/v1/saved")["words"][0]
    assert (saved["word"], saved["title"], saved["url"]) == ("egret", "Angling", reader.driver.current_url)
    assert saved["before"].endswith("near an ")
    reader.click_in_card(".save")
    reader.until(lambda: not reader.in_card(".saved"))
    assert relay.call("GET", "/v1/saved")["words"] == []


def test_a_picked_meaning_leads_on_that_site_until_it_is_undone(reader, read, relay):
    def leader(**page) -> str:
        read(SENTENCE, **page)
        reader.shift_hover("banks")
        reader.card()
        return reader.in_card(".definition")[0].text

    usual = leader()
    reader.press(Keys.ARROW_DOWN, holding=Keys.ALT)
    reader.click_in_card(".meaning:nth-child(4) button")
    picked = reader.until(lambda: reader.in_card(".meaning:nth-child(4) p.definition"))[0].text
    reader.click_in_card(".meaning:nth-child(4) .pick")
    reader.card("Your pick on this site")
    assert leader(host="inner.test") == usual
    assert leader() == picked
    reader.click_in_card(".undo")
    assert reader.until(lambda: reader.in_card(".definition")[0].text == usual)
    assert relay.call("GET", "/v1/corrections")["corrections"] == []
