"""The options page, against a helper of its own."""

import json

import pytest
import requests
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

GLOSSARY = (
    "word,definition\nbank,A store of blood <b>kept</b> for a ward\nstent,A tube that holds a vessel open\n"
)
_DROP = """
const files = new DataTransfer();
files.items.add(new File([arguments[1]], arguments[0]));
document.body.dispatchEvent(new DragEvent("drop", { dataTransfer: files, bubbles: true, cancelable: true }));
"""


@pytest.fixture
def system_dictionaries(tmp_path, monkeypatch):
    """Two tiny dictd dictionaries, where the catalogue finds them."""
    for name, entry in [
        ("sailing", "kedge\n   A small anchor used to haul a boat along.\n"),
        ("freedict-eng-fra", "bank\nrive, banque\n"),
    ]:
        (tmp_path / f"{name}.dict").write_text(entry)
        # The index gives an entry's offset and length in base 64.
        length = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[len(entry)]
        (tmp_path / f"{name}.index").write_text(f"{entry.split()[0]}\tA\t{length}\n")
    monkeypatch.setenv("WHICHSENSE_DICTD_PATH", str(tmp_path))


@pytest.fixture
def options(reader, system_dictionaries, helper):
    reader.pair(helper.pair_url)
    reader.open(reader.options_url)
    reader.sees("Connected", "#state")
    return reader


def installed(helper) -> dict[str, dict]:
    with requests.Session() as session:
        session.trust_env = False
        headers = {"Authorization": f"Bearer {helper.token}"}
        listing = session.get(f"{helper.url}/v1/dictionaries", headers=headers, timeout=30).json()
    return {dictionary["name"]: dictionary for dictionary in listing["installed"]}


def click(reader, selector: str) -> None:
    """Tries again if the list is drawn anew under the pointer."""
    reader.until(lambda: reader.find(selector).click() or True)


def trial_text(reader) -> str:
    return reader.run("return document.querySelector('#result').textContent")


def test_a_dropped_glossary_is_previewed_switched_off_and_removed(options, helper):
    options.sees("MB", "#dictionaries")
    options.run(_DROP, "clinic.csv", GLOSSARY)
    options.sees("Added clinic", ".jobs")
    options.sees("A tube that holds a vessel open", ".preview")

    options.find("#sentence").clear()
    options.find("#sentence").send_keys("He had a stent put in.")
    options.until(lambda: "holds a vessel open" in trial_text(options))
    click(options, "#use-clinic")
    options.until(lambda: "holds a vessel open" not in trial_text(options))
    assert not installed(helper)["clinic"]["enabled"]

    assert not options.find_all("#remove-wordnet")
    click(options, "#remove-clinic")
    options.driver.switch_to.alert.accept()
    options.until(lambda: not options.find_all("#use-clinic"))
    assert list(installed(helper)) == ["wordnet"]


def test_a_chosen_file_is_reordered_and_preferred(options, helper, tmp_path):
    (tmp_path / "clinic.csv").write_text(GLOSSARY)
    options.find_all("#files")[0].send_keys(str(tmp_path / "clinic.csv"))
    options.sees("Added clinic", ".jobs")
    order = list(installed(helper))
    click(options, f"#up-{order[1]}")
    options.until(lambda: not options.find(f"#up-{order[1]}").is_enabled())
    assert list(installed(helper)) == order[::-1]

    Select(options.find("#prefer-clinic")).select_by_value("sites")
    options.find("#sites-clinic").send_keys("https://ward.test/notes, clinic.test", Keys.ENTER)
    options.until(lambda: options.find("#sites-clinic").get_property("value").count("/") == 0)
    assert set(installed(helper)["clinic"]["preferred_sites"]) == {"ward.test", "clinic.test"}

    Select(options.find("#prefer-clinic")).select_by_value("everywhere")
    assert options.until(lambda: installed(helper)["clinic"]["preferred"])


def test_the_card_merges_a_new_dictionary_and_shows_its_pronunciation(options):
    gloss = "Any of various usually white herons having long plumes during the breeding season."
    entry = {"word": "egret", "pos": "noun", "lang_code": "en", "sounds": [{"ipa": "/ˈiːɡɹət/"}]}
    options.run(_DROP, "birds.jsonl", json.dumps(entry | {"senses": [{"glosses": [gloss]}]}))
    options.sees("Added", ".jobs")
    options.find("#sentence").clear()
    options.find("#sentence").send_keys("An egret flew.")
    options.sees(entry["sounds"][0]["ipa"], ".pronunciation")
    options.sees("2 dictionaries", "summary")
    click(options, ".card summary")
    assert len(options.find_all(".card .source")) == 2


def test_a_damaged_file_is_refused_with_a_reason(options, helper):
    options.run(_DROP, "broken.zip", "not an archive")
    options.sees("was not added", ".jobs")
    assert options.find(".jobs .notice p").text
    assert list(installed(helper)) == ["wordnet"]


def test_both_pages_add_from_the_catalogue(options, helper):
    options.sees("2.8 GB download", ".offers")
    click(options, "[aria-label^='Add FreeDict']")
    options.sees("banque", ".translations")

    options.open(helper.pair_url)
    click(options, "[aria-label='Add sailing']")
    options.sees("A small anchor", ".preview")
    options.sees("Added sailing", ".jobs")
    assert "sailing" in installed(helper)


def test_the_page_follows_the_helper_as_it_stops_and_starts(options, helper):
    helper.stop()
    options.driver.refresh()
    options.sees("whichsense serve", "#trouble")
    helper.start()
    options.sees("Connected", "#state")
    click(options, "#unpair")
    assert options.sees("whichsense pair", "#trouble")


def test_trigger_settings_reach_a_page_that_is_already_open(reader, site, shared_helper):
    reader.pair(shared_helper.pair_url)
    reader.open(site.add("<p>An egret stood near the harbour.</p>"))
    reader.rest_on("egret")
    reader.card("egret")
    reader.press(Keys.ESCAPE)

    page = reader.driver.current_window_handle
    reader.driver.switch_to.new_window("tab")
    reader.open(reader.options_url)
    reader.sees("Connected", "#state")
    click(reader, "#rest")
    reader.until(lambda: not reader.find("#rest-delay").is_enabled())
    Select(reader.find("#modifier")).select_by_value("Alt")
    reader.until(lambda: "Alt" in str(reader.run("return chrome.storage.local.get()")))

    reader.driver.switch_to.window(page)
    reader.shift_hover("harbour")
    assert reader.card_stays_closed()
    reader.move_to(*reader.locate("stood"), holding=Keys.ALT)
    assert reader.card("stand")
