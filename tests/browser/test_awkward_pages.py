"""The card on pages that get in its way, or try to misuse it."""

import html

import pytest
from selenium.webdriver import Keys

from .browsers import in_both_browsers

pytestmark = in_both_browsers

SENTENCE = "<p>They fished from the bank of the river.</p>"
VIDEO = "<video style='width:100%; height:100%'></video>"
CAPTION = "position:absolute; top:40px; left:40px; pointer-events:none; color:white"
FRAME_TEXT = "<body style='margin:0; font:20px/30px serif'>harbour lights"


@pytest.mark.parametrize(
    ("body", "opening"),
    [
        (f"<dialog id=box style='margin-top:40px'>{SENTENCE}</dialog>", "box.showModal()"),
        (f"<div id=box>{VIDEO}<div style='{CAPTION}'>{SENTENCE}</div></div>", "box.requestFullscreen()"),
    ],
    ids=["modal dialog", "fullscreen subtitles"],
)
def test_the_card_can_be_clicked_above_the_top_layer(reader, read, body, opening):
    read(f'<button onclick="{opening}">Open</button>{body}')
    reader.find("button").click()
    reader.find(":modal")
    reader.shift_hover("bank")
    reader.click_in_card(".more")
    reader.card("Fewer meanings")
    reader.press(Keys.ESCAPE)
    reader.card_closes()
    # No extension can keep Esc from ending full screen, but a dialog must stay open.
    assert not reader.find_all("dialog:not([open])")
    reader.run("if (document.fullscreenElement) await document.exitFullscreen()")


def test_a_sandboxed_plain_text_page_that_forbids_everything(reader, site, relay):
    headers = {"Content-Type": "text/plain", "Content-Security-Policy": "default-src 'none'; sandbox"}
    reader.open(site.add_raw("\n\nMoney\n\nThe river\nbank was steep.\n\nLoans", headers))
    reader.shift_hover("ank")
    assert reader.card("bank").value_of_css_property("border-top-left-radius") == "12px"
    assert (relay.lookups[0]["before"], relay.lookups[0]["after"]) == ("The river\n", " was steep.")


def test_the_pages_styles_do_not_reach_the_card(reader, read):
    loud = """<style>html { font-size: 40px; direction: rtl; zoom: 1.25; --ink: red }
    * { text-transform: uppercase !important; letter-spacing: 2px !important; text-align: center }
    div { display: none !important; opacity: .2 }</style>"""
    looks = []
    for styles in ["", loud]:
        read(styles + "<p>an egret</p>")
        reader.shift_hover("egret")
        card = reader.card()
        text = reader.in_card(".content")[0].text
        looks.append((text, round(reader.box(card)["height"]), card.value_of_css_property("color")))
    assert looks[0] == looks[1]


def frame(source: str, style: str = "") -> str:
    placed = "position:absolute; left:50px; top:30px; border:0; height:90px"
    return f"<iframe {source} style='{placed}; {style}'></iframe>"


INLINE = f'srcdoc="{html.escape(FRAME_TEXT)}"'
WRITING = f"""<script>var writing = true; onload = () => setTimeout(() => {{
frames[0].document.write({FRAME_TEXT!r}); frames[0].document.close(); writing = false }}, 100)</script>"""
# For each kind of frame: the page, and where the frame's text begins in it.
FRAMES = {
    "sandboxed": (lambda site: frame(f"sandbox {INLINE}"), 50, 30),
    "without scripts": (lambda site: frame(f"sandbox=allow-same-origin {INLINE}"), 50, 30),
    "nested across sites": (
        lambda site: frame(
            "src=" + site.add(frame("src=" + site.add(FRAME_TEXT, host="inner.test")), host="outer.test")
        ),
        100,
        60,
    ),
    "written": (lambda site: frame("") + WRITING, 50, 30),
    "scaled": (lambda site: frame(INLINE, "scale:1.2; transform-origin:0 0"), 50, 30),
    "in a shadow root": (
        lambda site: f"<p><template shadowrootmode=closed>{frame(INLINE)}</template></p>",
        50,
        30,
    ),
}


@pytest.mark.parametrize(("page", "left", "top"), FRAMES.values(), ids=FRAMES)
def test_a_frame_has_its_card_drawn_whole_by_the_top_page(reader, read, site, page, left, top):
    read(page(site))
    reader.until(lambda: reader.run("return !window.writing"))

    # A frame from another site takes the pointer only once it has been painted.
    def point() -> bool:
        # Firefox's driver does not carry the pointer into another process.
        depth = 2 if reader.is_firefox and left == 100 else 0
        for _ in range(depth):
            reader.driver.switch_to.frame(0)
        x, y = (20, 15) if depth else (left + 20, top + 15)
        for nudge in (0, 1):
            reader.move_to(x + nudge, y, holding=Keys.SHIFT)
        reader.driver.switch_to.default_content()
        return bool(reader.in_card(".card"))

    reader.until(point)
    reader.card("harbo")
    mark = reader.box(reader.in_card(".mark")[0])
    assert mark["left"] == pytest.approx(left, abs=1)
    assert mark["top"] < top + 15 < mark["bottom"]
    reader.click_in_card("summary")
    reader.card("Princeton")
    reader.move_to(900, 700)
    assert reader.card_closes()


def test_a_frame_that_fills_the_screen_draws_its_own_card(reader, read):
    read(f'<button onclick="box.requestFullscreen()">Open</button><iframe id=box {INLINE}></iframe>')
    reader.find("button").click()
    reader.driver.switch_to.frame(reader.find(":fullscreen"))
    reader.shift_hover("lights")
    assert reader.card("light")
    reader.driver.switch_to.default_content()
    reader.run("await document.exitFullscreen()")


def test_made_up_events_send_nothing(reader, read, relay):
    read(SENTENCE)
    reader.shift_hover("river")
    reader.card("river")
    reader.move_to(900, 600)
    reader.card_closes()
    reader.run(
        """
        const [clientX, clientY] = arguments;
        const init = { clientX, clientY, shiftKey: true, bubbles: true, composed: true, key: "Shift" };
        document.body.dispatchEvent(new PointerEvent("pointermove", init));
        document.body.dispatchEvent(new KeyboardEvent("keydown", init));
        """,
        *reader.locate("bank"),
    )
    assert reader.card_stays_closed()
    assert [lookup["word"] for lookup in relay.lookups] == ["river"]


def test_the_page_cannot_read_the_card(reader, read):
    read("<p>an egret</p>")
    reader.shift_hover("egret")
    reader.card("plumes")
    seen = reader.run(
        """
        const root = document.documentElement;
        const texts = [root.getHTML({ serializableShadowRoots: true }), root.innerText];
        texts.push(root.lastElementChild.shadowRoot?.textContent);
        getSelection().selectAllChildren(root);
        texts.push(String(getSelection()));
        getSelection().removeAllRanges();
        find("usually white");
        getSelection().modify("extend", "forward", "paragraphboundary");
        texts.push(String(getSelection()));
        return texts.join();
        """
    )
    assert "egret" in seen
    assert "plumes" not in seen
