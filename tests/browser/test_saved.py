"""The page of saved words, against a helper of its own."""

import csv
import zipfile

import pytest
from selenium.webdriver import ActionChains, Keys

from saved.samples import RIVER, call, saved_word, senses
from whichsense.saved.words import SavedWords

from .browsers import in_both_browsers

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def words(helper):
    return SavedWords(helper.home)


@pytest.fixture
def show(reader, helper):
    reader.pair(helper.pair_url)
    return lambda: reader.open(f"{reader.extension_url}saved/index.html")


@pytest.fixture
def downloads(reader, tmp_path):
    if reader.is_firefox:
        reader.run_in_firefox(
            """
            Services.prefs.setIntPref("browser.download.folderList", 2);
            Services.prefs.setStringPref("browser.download.dir", arguments[0]);
            Services.prefs.setBoolPref("browser.download.alwaysOpenPanel", false);
            """,
            str(tmp_path),
        )
    else:
        behaviour = {"behavior": "allow", "downloadPath": str(tmp_path)}
        reader.driver.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
    return tmp_path


def listed(reader):
    return reader.run("return [...document.querySelectorAll('#words h3')].map((word) => word.textContent)")


@in_both_browsers
def test_words_are_listed_searched_deleted_and_exported(reader, show, words, downloads):
    show()
    reader.sees("Nothing saved yet")
    assert reader.accessibility_faults() == []
    words.add(saved_word())
    words.add(saved_word("café", "=1+1", title=MARKUP, before=MARKUP, word="cafés"))
    show()
    reader.sees("2 words", "#count")
    assert listed(reader) == ["café", "bank"]
    reader.sees("They fished from the banks of the river.", "blockquote")
    assert reader.find("#words a").text == MARKUP
    assert reader.accessibility_faults() == []

    # The second click lands where Undo appears.
    ActionChains(reader.driver).double_click(reader.find("[aria-label='Delete bank']")).perform()
    reader.sees("Deleted “bank”")
    assert words.find().total == 1
    reader.press(Keys.ENTER)
    reader.sees("2 words", "#count")
    assert [word.lemma for word in words.find().words] == ["café", "bank"]

    reader.find("#apkg").click()
    assert reader.until(lambda: zipfile.is_zipfile(downloads / "whichsense-words.apkg"))
    reader.find("#search").send_keys("CAFE")
    reader.sees("1 word found", "#count")
    assert listed(reader) == ["café"]
    reader.find("#csv").click()
    sheet = downloads / "whichsense-words.csv"
    rows = csv.DictReader(reader.until(lambda: sheet.exists() and sheet.read_text("utf-8-sig")).splitlines())
    assert [(row["Word"], row["Definition"]) for row in rows] == [("café", "'=1+1")]


def test_a_long_list_comes_in_parts_and_outlasts_a_stopped_helper(reader, show, words, helper):
    lemmas = [f"word{number}" for number in range(60)]
    for lemma in lemmas:
        words.add(saved_word(lemma))
    helper.stop()
    show()
    reader.sees("whichsense serve", "#trouble")
    helper.start()
    reader.find("#trouble button").click()
    reader.sees("60 words", "#count")
    reader.find("[aria-label='Delete word59']").click()
    reader.sees("59 words", "#count")
    reader.find("#more").click()
    assert reader.until(lambda: listed(reader) == lemmas[-2::-1])
    assert not reader.find_all("#more")[0].is_displayed()


def test_a_pick_is_listed_and_undone(reader, show, helper):
    request = RIVER | {"site": "reading.test"}
    lower = senses(helper, request)[3]
    call(helper, "POST", "corrections", {"request": request, "meaning": lower})
    show()
    reader.sees(lower["definition"], "#picks")
    assert reader.accessibility_faults() == []
    reader.find("#picks button").click()
    reader.until(lambda: not reader.find_all("#picks li"))
    assert senses(helper, request)[3] == lower
