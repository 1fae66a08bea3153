"""Learning as a reader meets it, with a loopback server standing in for the web."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from commands import eventually
from learning import world


@pytest.fixture
def paired(reader, web, helper):
    helper.ask("PATCH", "/v1/learning", json={"rate": 60_000})
    reader.pair(helper.pair_url)
    return reader


def test_one_click_on_the_first_page_starts_learning_and_the_options_show_the_result(
    paired, web, helper, site
):
    reader = paired
    reader.open(site.add("<p>A crane waded through the marshes with the other birds.</p>"))
    reader.shift_hover("crane")
    reader.card("wading bird")
    reader.open(helper.pair_url)
    reader.sees("Sent to 127.0.0.1", "#learning")
    assert web.seen == []
    reader.find("#allow-learning").click()
    reader.sees("Allowed.", "#learning")

    reader.open(reader.options_url)
    reader.find("#learning-learned summary").click()
    eventually(lambda: helper.ask("GET", "/v1/learning").json()["learned"])
    reader.find("#learned-crane-button").click()
    reader.sees("feathers", ".lesson .signature")
    assert len(reader.find_all(".lesson .node")) >= 2 and reader.find_all(".lesson .arc")
    assert reader.accessibility_faults() == []
    reader.find("#forget-lesson").send_keys(Keys.ENTER)
    reader.until(lambda: not reader.find_all("#learned-crane-button"))
    assert helper.ask("GET", "/v1/learning/lesson?word=crane").status_code == 404


def test_the_options_pause_clear_and_choose_the_source(paired, web, helper, home):
    reader = paired
    world.add_glossary(home, "secrets", [("xylo", "Layoffs")])
    reader.open(reader.options_url)
    reader.find("#allow-learning").click()
    reader.find("#pause-learning").click()
    reader.sees("Paused", "#learning-state")
    helper.ask("POST", "/v1/lookup", json={"word": "port"})
    reader.find("#learning-queue summary").click()
    reader.sees("port", "#learning-queue")
    reader.find("#clear-queue").click()
    reader.sees("0 waiting", "#learning-state")

    reader.find("#learning-source summary").click()
    Select(reader.find("#learning-source-kind")).select_by_value("searxng")
    reader.find("#learning-address").send_keys("nonsense\n")
    reader.sees("is not a source", "#learning")
    reader.find("#learning-address").clear()
    reader.find("#learning-address").send_keys(f"{web.url}\n")
    reader.until(lambda: not reader.find_all("#learning .notice"))
    reader.find("#share-secrets").click()
    reader.until(lambda: reader.find("#share-secrets").is_selected())
    settings = helper.ask("GET", "/v1/learning").json()["settings"]
    assert (settings["address"], list(settings["shared"])) == (web.url, ["secrets"])
    assert reader.accessibility_faults() == []


def test_an_unknown_word_goes_to_wiktionary_only_on_a_click(paired, web, helper, site):
    reader = paired
    helper.ask("PATCH", "/v1/learning", json={"allowed": True, "paused": True})
    reader.open(site.add("<p>He has no rizz at all.</p>"))
    reader.shift_hover("rizz")
    reader.card("Look for it in Wiktionary")
    assert web.seen == []
    reader.click_in_card(".wiktionary")
    reader.card("Charm or skill")
