"""The word and the sentence that are sent are the ones that the eye sees."""

import random

import pytest
from selenium.webdriver import Keys

from .browsers import in_both_browsers

pytestmark = in_both_browsers

RIVER = "The river [bank] was steep."
HIDDEN = "position:absolute; width:1px; height:1px; overflow:hidden"
SHADOW = """<div id=host>{light}</div><script>
const root = host.attachShadow({{mode: "{mode}"}}); root.innerHTML = "{shadow}";
if (!host.textContent) window.exposedRoot = root</script>"""

# For each page: its markup, the text pointed at, and what should be sent, with the word in brackets.
PAGES = {
    "white space": ("<p>The   river\n  bank was&nbsp;steep.</p>", "bank", RIVER),
    "half in bold": ("<p>The <i>river</i> <b>ba</b>nk was <span>steep</span>.</p>", "nk", RIVER),
    "ruby": ("<p>The river bank <ruby><rb>was</rb><rt>money</rt></ruby> steep.</p>", "bank", RIVER),
    "soft hyphen": ("<p>A dic&shy;tion&#x200b;ary helps.</p>", "ary", "A [dictionary] helps."),
    "wrapped at a soft hyphen": (
        "<p style='width:6ch; font-family:monospace'>A <b>dic&shy;</b>tion&shy;ary</p>",
        "ary",
        "A [dictionary]",
    ),
    "apostrophes": ("<p>‘The nurse’s bag’</p>", "nurse", "‘The [nurse’s] bag’"),
    "ligature and accent": ("<p>Mild &#xfb01;brosis, café</p>", "brosis", "Mild [ﬁbrosis], café"),
    "control code for a ligature": ("<p>The e\x1bect</p>", "ect", "The [eﬀect]"),
    "straight apostrophe": ("<p>At six o'clock</p>", "clock", "At six [o'clock]"),
    "styled first letter": (
        "<style>p::first-letter { float:left; font-size:3em }</style><p>Banks slope.</p>",
        "anks",
        "[Banks] slope.",
    ),
    "a box for each letter": (
        "<style>i { display:inline-block }</style><p>A <i>b</i><i>a</i><i>n</i><i>k</i> fell.</p>",
        "k",
        "A [bank] fell.",
    ),
    "vertical": ("<p style='writing-mode:vertical-rl'>The river bank was steep.</p>", "bank", RIVER),
    "editable": ("<div contenteditable>The river bank was steep.</div>", "bank", RIVER),
    "drawing": (
        "<svg width=400><text y=40>The river <tspan>bank</tspan> was steep.</text></svg>",
        "bank",
        RIVER,
    ),
    "links that touch": ("<a href=#a>river</a><a href=#b>bank</a>", "bank", "river [bank]"),
    "hyphenated": ("<p>Her well-being matters.</p>", "being", "Her well-[being] matters."),
    "abbreviation": ("<p>Come at ten a.m. sharp</p>", "m.", "Come at ten [a.m.] sharp"),
    "camel case": ("<code>acquireMutexLock()</code>", "utex", "acquire[Mutex]Lock()"),
    "capitals in code": ("<code>HTTPResponse</code>", "sponse", "HTTP[Response]"),
    "snake case": ("<code>retry_backoff</code>", "retry", "[retry]_backoff"),
    "name in prose": ("<p>Learn JavaScript now</p>", "Script", "Learn [JavaScript] now"),
    "blocks": ("<div>Money<p>The river bank was steep.</p>Loans</div>", "bank", RIVER),
    "inner block": ("<div><p>Money</p>The river bank was steep.<p>Loans</p></div>", "bank", RIVER),
    "cells": ("<table><tr><td>cash<td>bank<td>loan</table>", "bank", "[bank]"),
    "line break": ("<p>river<br>bank</p>", "bank", "river\n[bank]"),
    "margin for a space": ("<p><b style='margin-right:9px'>river</b>bank</p>", "bank", "river [bank]"),
    "drop cap": (
        "<p><span style='float:left; font-size:3em'>B</span>anks slope.</p>",
        "anks",
        "[Banks] slope.",
    ),
    "footnote": ("<p>The river bank<sup><a href=#n>12</a></sup> was steep.</p>", "bank", RIVER),
    "hidden text": (
        f"""<p>The <span hidden>cash</span><span style='visibility:hidden'>loan</span> river
        <span style='{HIDDEN}'>debt</span>bank <span style='opacity:0'>coin</span> was<style>b {{}}</style>
        <span style='font-size:0'>cheque</span> steep.</p>""",
        "bank",
        RIVER,
    ),
    "controls": (
        "<p>The river <button>money</button> bank <b style='user-select:none'>cash</b> was steep.</p>",
        "bank",
        RIVER,
    ),
    "unselectable": ("<p style='user-select:none'>The <b>river</b> bank was steep.</p>", "bank", RIVER),
    "selected whole": ("<p style='user-select:all'>The river bank was steep.</p>", "bank", RIVER),
    "overlay": (
        "<p>The river bank was steep.</p><a href=#x style='position:fixed; inset:0'></a>",
        "bank",
        RIVER,
    ),
    "caption": (
        """<div style='position:relative'><video style='width:500px; height:200px'></video>
        <div style='position:absolute; top:90px; pointer-events:none'>
        <b>The river bank was steep.</b></div></div>""",
        "bank",
        RIVER,
    ),
    "placed lines": (
        """<div><span style='position:absolute; top:50px'>Treating hyper-</span><span
        style='position:absolute; top:80px'>tension early</span></div>""",
        "tension",
        "Treating hyper-\n[tension] early",
    ),
    "open shadow root": (
        SHADOW.format(mode="open", light="", shadow="The river bank was steep."),
        "bank",
        RIVER,
    ),
    "closed shadow root": (
        SHADOW.format(mode="closed", light="", shadow="<p>The <i>river</i> bank was steep.</p>"),
        "bank",
        RIVER,
    ),
    "slot": (
        SHADOW.format(mode="closed", light="river bank", shadow="<p>The <slot></slot> was steep.</p>"),
        "bank",
        RIVER,
    ),
}

BLANKS = {
    "end of a line": ("<p>river bank</p>", 600, 0),
    "between lines": ("<p style='line-height:4'>bank</p>", 0, 28),
    "clipped column": (
        """<div style='width:200px; height:32px; overflow:hidden'>
        <p style='margin:0; columns:200px; column-fill:auto; height:32px'>river<br>bank</p></div>""",
        0,
        0,
    ),
    "covered": ("<p>bank</p><div style='position:fixed; inset:0; background:white' id=cover></div>", 0, 0),
    "invisible": ("<p style='opacity:0'>bank</p>", 0, 0),
}


@pytest.mark.parametrize(("body", "pointed_at", "expected"), PAGES.values(), ids=PAGES)
def test_word_and_sentence(reader, read, relay, body, pointed_at, expected):
    read(body)
    reader.shift_hover(pointed_at)
    assert reader.until(relay.sent) == expected


@pytest.mark.parametrize(("body", "right", "down"), BLANKS.values(), ids=BLANKS)
def test_blank_space_gives_nothing(reader, read, relay, body, right, down):
    read(body)
    x, y = reader.locate("bank")
    reader.move_to(x + right, y + down, holding=Keys.SHIFT)
    assert reader.card_stays_closed()
    assert not relay.lookups


def test_inline_markup_anywhere_changes_nothing(reader, read, relay):
    chance = random.Random(0)
    wrappers = [
        "{}",
        "{}",
        "<b>{}</b>",
        "<em><span>{}</span></em>",
        "<span style='display:contents'>{}</span>",
    ]
    unseen = ["", "", "", "<wbr>", "&shy;", "<!-- cash -->", "<i hidden>loan</i>", "<span></span>"]
    marked_up = [
        "".join(
            chance.choice(wrappers).format(letter) + chance.choice(unseen)
            for letter in "The river bank was steep."
        )
        for _ in range(8)
    ]
    read("<p></p>")
    for markup in marked_up:
        reader.press(Keys.ESCAPE)
        reader.move_to(2, 2)
        reader.run("document.querySelector('p').innerHTML = arguments[0]", markup)
        relay.lookups.clear()
        reader.shift_hover(chance.choice("bnk"))
        assert reader.until(relay.sent) == RIVER, markup


def test_a_huge_text_sends_only_what_is_near(reader, read, relay):
    read(f"<p>{'😀 reed ' * 90}bank {'mud 😀 ' * 20_000}</p>")
    reader.shift_hover("bank")
    reader.card("bank")
    assert 250 < len(relay.lookups[0]["before"]) <= 300
    assert 200 < len(relay.lookups[0]["after"]) <= 300


def test_the_title_headings_and_site_go_along(reader, read, relay):
    read(
        """<header><h1>Rivers</h1></header><section><h2>Fish</h2><p>Trout.</p></section>
        <h2>Floods</h2><h3>Old</h3><div><h3>Erosion</h3></div><p>The bank fell.</p><h2>Later</h2>""",
        title="Field notes",
    )
    reader.shift_hover("bank")
    lookup = reader.until(lambda: relay.lookups)[0]
    assert lookup["topic"] == "Field notes\nRivers\nFloods\nErosion"
    assert (lookup["site"], lookup["private"]) == ("reading.test", False)


def test_a_scrolled_text_box_gives_the_word_in_view_and_keeps_its_caret(reader, read, relay):
    lines = "\n".join("harbour wall" if number == 50 else f"line {number}" for number in range(100))
    tall = "<div style='height:3000px'></div>"
    read(f"<textarea style='font:20px/30px monospace; height:150px; width:300px'>{lines}</textarea>{tall}")
    field = reader.find("textarea")
    reader.run("const [f] = arguments; f.focus(); f.setSelectionRange(4, 4)", field)
    reader.run("await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame)")
    reader.run("arguments[0].scrollTop = 1470; scrollBy(0, 25)", field)
    box = reader.box(field)
    reader.move_to(box["left"] + 30, box["top"] + 48, holding=Keys.SHIFT)
    reader.card("harbo")
    assert relay.lookups[0]["word"] == "harbour"
    reader.press("r")
    assert field.get_property("value").startswith("liner 0")
    assert reader.card_closes()


@pytest.mark.parametrize(
    "attributes", ["type=password", "autocomplete=current-password", "name=user_password", "class=masked"]
)
def test_passwords_are_never_read(reader, read, relay, attributes):
    masking = "<style>.masked { -webkit-text-security: disc }</style>"
    read(f"{masking}<input {attributes} value=harbour style='font-size:20px'>")
    box = reader.box(reader.find("input"))
    reader.move_to(box["left"] + 20, box["top"] + 14, holding=Keys.SHIFT)
    assert reader.card_stays_closed()
    assert not relay.lookups


def test_a_one_line_field_is_read(reader, read, relay):
    read("<input value='harbour wall' style='font-size:20px'>")
    box = reader.box(reader.find("input"))
    reader.move_to(box["left"] + 20, box["top"] + 14, holding=Keys.SHIFT)
    assert reader.until(relay.sent) == "[harbour] wall"
