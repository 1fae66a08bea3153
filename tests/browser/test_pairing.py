"""Pairing, and what happens when the helper is gone or something else has its port."""

import json

import pytest
from werkzeug import Response
from werkzeug.utils import redirect

from whichsense import extension

from .browsers import in_both_browsers, start_chromium
from .reader import Reader
from .servers import Relay, Stranger, serving

SENTENCE = "<p>An egret stood near the harbour.</p>"


@pytest.fixture
def other_helper(shared_helper):
    """A second server that can prove a token of its own."""
    other = Relay(shared_helper.url, "another-token")
    with serving(other.answer) as other.port:
        yield other


@in_both_browsers
def test_the_helpers_page_pairs_and_its_paragraph_works(reader, shared_helper):
    reader.pair(shared_helper.pair_url)
    reader.sees("Done", "#install")
    reader.sees("You have WordNet", "#more")
    reader.rest_on("crane")
    assert reader.card("crane")


def test_a_page_that_was_open_first_pairs_when_the_extension_is_loaded(tmp_path, shared_helper):
    with start_chromium(None, bidi=True) as driver:
        reader = Reader(driver, extension_url="")
        reader.open(shared_helper.pair_url)
        reader.sees(str(shared_helper.home / "extension" / "chrome"), "#install")
        driver.webextension.install(path=str(extension.build("chrome", tmp_path)))
        assert reader.pairing_state() == "paired"
        reader.rest_on("crane")
        assert reader.card("crane")


def test_the_helpers_page_without_its_token_says_how_to_pair(reader, shared_helper):
    reader.open(shared_helper.url)
    assert reader.sees("whichsense pair", "#trouble")


@in_both_browsers
def test_an_unpaired_extension_says_so_and_recovers_without_a_reload(reader, site, shared_helper):
    reader.reset()
    reader.open(site.add(SENTENCE))
    reader.shift_hover("egret")
    assert "whichsense pair" in reader.card("Not paired").text

    page = reader.driver.current_window_handle
    reader.driver.switch_to.new_window("tab")
    reader.open(shared_helper.pair_url)
    reader.pairing_state()
    reader.driver.switch_to.window(page)
    reader.shift_hover("harbour")
    assert reader.card("noun")


@in_both_browsers
def test_a_wrong_token_or_a_web_page_does_not_pair(reader, site, shared_helper, other_helper):
    reader.reset()
    reader.open(f"{shared_helper.url}/#token=wrong")
    assert reader.pairing_state() == "refused"
    reader.open(f"{site.add(f'{SENTENCE}<iframe src={other_helper.pair_url}></iframe>')}#token=another-token")
    reader.shift_hover("egret")
    assert reader.card("Not paired")


@in_both_browsers
def test_replacing_a_pairing_takes_a_real_click_in_the_options(reader, site, shared_helper, other_helper):
    reader.pair(shared_helper.pair_url)
    reader.open(other_helper.pair_url)
    assert reader.pairing_state() == "offered"
    reader.open(reader.options_url)
    reader.run("arguments[0].click()", reader.find("#offer .primary"))
    reader.open(site.add(SENTENCE))
    reader.shift_hover("egret")
    reader.card("plumes")
    assert not other_helper.lookups

    reader.open(reader.options_url)
    reader.find("#offer .primary").click()
    assert reader.sees(f"127.0.0.1:{other_helper.port}", "#helper")


@in_both_browsers
def test_a_stranger_on_the_port_gets_no_token_or_text_and_the_helper_can_return(reader, site, helper):
    reader.pair(helper.pair_url)
    reader.open(site.add(SENTENCE))

    def card_for_egret(saying: str) -> str:
        reader.move_to(900, 600)
        reader.card_closes()
        reader.shift_hover("egret")
        return reader.card(saying).text

    card_for_egret("plumes")
    helper.stop()
    assert "whichsense serve" in card_for_egret("not running")

    lure = json.dumps({"error": {"code": "not_paired", "message": "Run `this`"}})
    for reply, title in [
        (lambda: Response("Forbidden", 403), "Another program"),
        (lambda: Response(lure, 401), "Another program"),
        (lambda: Response("null"), "Another program"),
        (lambda: redirect("/elsewhere", 307), "Another program"),
        (lambda: Response(json.dumps({"proof": "0" * 64})), "Not paired"),
    ]:
        stranger = Stranger(reply)
        with serving(stranger.answer, helper.port):
            card_for_egret(title)
        assert stranger.paths == ["/v1/challenge"]
        assert not [secret for secret in (helper.token, "egret", "reading.test") if secret in stranger.heard]

    helper.start()
    assert card_for_egret("plumes")


@in_both_browsers
def test_a_page_on_another_local_port_cannot_call_the_helper_even_with_the_token(reader, site, shared_helper):
    reader.open(site.add(SENTENCE, host="127.0.0.1"))
    call = """
    const headers = { Authorization: `Bearer ${arguments[1]}` };
    return fetch(`${arguments[0]}/v1/status`, { headers }).then(() => "answered", () => "refused");
    """
    assert reader.run(call, shared_helper.url, shared_helper.token) == "refused"


def test_a_public_page_that_may_not_reach_the_local_network_still_gets_cards(tmp_path, site, shared_helper):
    as_public = f"--ip-address-space-overrides=127.0.0.1:{site.port}=public"
    with start_chromium(extension.build("chrome", tmp_path), as_public) as driver:
        reader = Reader(driver, extension_url="")
        reader.open(shared_helper.pair_url)
        assert reader.pairing_state() == "paired"
        reader.open(site.add(SENTENCE))
        probe = "return fetch(arguments[0], { mode: 'no-cors' }).then(() => 'reached', () => 'blocked')"
        with serving(lambda _: Response()) as local_port:
            assert reader.run(probe, f"http://127.0.0.1:{local_port}") == "blocked"
        reader.shift_hover("egret")
        assert reader.card("plumes")
