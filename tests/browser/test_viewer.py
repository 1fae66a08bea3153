"""The PDF viewer. The pointer goes to where a word is drawn, not to where pdf.js says that it is."""

import base64
import shutil
from urllib.parse import urlencode

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select
from werkzeug import Response

from whichsense import extension

from .browsers import in_both_browsers, reading_in
from .pdfs import Line, font_with, paragraph, pdf, point_in
from .servers import serving

HERON = Line("A heron stood near the harbour.", 80)
CHAPTERS = [[Line(f"Chapter about the {bird}.", 80)] for bird in ("heron", "osprey", "plover", "osprey")]


class Viewer:
    def __init__(self, reader, site, folder):
        self.reader, self.site, self.folder = reader, site, folder
        self.url = f"{reader.extension_url}viewer/index.html"

    def serve(self, content):
        return self.site.add_raw(content, {"Content-Type": "application/pdf"})

    def open(self, address):
        self.reader.open(f"{self.url}?{urlencode({'file': address})}")

    def read(self, *pages, **details):
        self.open(self.serve(pdf(*pages, **details)))
        self.is_on(1)

    def choose(self, content, name="notes.pdf"):
        (self.folder / name).write_bytes(content)
        self.reader.find("#prompt button, .reading #open")
        self.reader.find_all("#file")[0].send_keys(str(self.folder / name))

    def take_over_new_tab(self):
        """Chromium's driver cannot enter a tab that an extension opened, so its address is opened here."""
        take = """
        const tab = (await chrome.tabs.query({})).find(({ url }) => url?.startsWith(arguments[0]));
        if (tab) await chrome.tabs.remove(tab.id);
        return tab?.url;
        """
        self.reader.open(self.reader.until(lambda: self.reader.run(take, self.url)))

    def is_on(self, page):
        self.reader.until(lambda: self.reader.find_all(f".reading [data-page-number='{page}'] data"))
        return self.reader.until(lambda: self.reader.find("#page").get_property("value") == str(page))

    def on_screen(self, x, y):
        box = self.reader.box(self.reader.find(".canvasWrapper"))
        return box["left"] + x * box["width"], box["top"] + y * box["height"]

    def hover(self, line, word):
        self.reader.press(Keys.ESCAPE)
        self.reader.card_closes()
        point = self.on_screen(*point_in(line, word))
        # Shift over the last word would bring its card back, perhaps on top of this one.
        self.reader.move_to(*point)
        self.reader.move_to(*point, holding=Keys.SHIFT)


@pytest.fixture
def viewer(reader, site, relay, tmp_path):
    return Viewer(reader, site, tmp_path)


def sentence(lookup):
    return " ".join(f"{lookup['before']}[{lookup['word']}]{lookup['after']}".split())


@in_both_browsers
def test_a_pdf_from_the_web_is_read_like_a_page(viewer, reader, relay):
    viewer.read([HERON], title="Shore birds")
    reader.until(lambda: reader.driver.title == "Shore birds")
    reader.move_to(*viewer.on_screen(*point_in(HERON, "heron")))
    reader.card("wading bird")
    lookup = relay.lookups[-1]
    assert sentence(lookup) == "A [heron] stood near the harbour."
    assert (lookup["site"], lookup["topic"].splitlines()[0]) == ("reading.test", "Shore birds")
    reader.find(".linkAnnotation a")
    assert reader.accessibility_faults() == []


@in_both_browsers
def test_the_toolbar_button_opens_the_pdf_of_a_tab(viewer, reader, open_toolbar):
    with serving(lambda _: Response(pdf([HERON]), content_type="application/pdf")) as port:
        reader.open(f"http://reading.test:{port}/birds.pdf")
        open_toolbar()
        reader.run("window.close = () => {}")
        reader.find("#open-pdf").click()
        viewer.take_over_new_tab()
        assert viewer.is_on(1)


@pytest.mark.parametrize("browser", ["firefox"], indirect=True)
def test_the_context_menu_opens_a_linked_pdf(viewer, reader, read):
    """Chromium's menu is out of a driver's reach."""
    with serving(lambda _: Response(pdf([HERON]), content_type="application/pdf")) as port:
        read(f"<a href='http://outer.test:{port}/birds.pdf?v=2'>Shore birds</a>")
        reader.use_menu(*reader.locate("birds"), "open-pdf")
        reader.open(reader.options_url)
        viewer.take_over_new_tab()
        assert viewer.is_on(1)


@in_both_browsers
def test_a_word_is_saved_with_the_address_of_its_pdf(viewer, reader, relay):
    lines = paragraph("An egret stood near the har-", "bour. It was still.")
    address = viewer.serve(pdf(lines, title="Shore birds"))
    viewer.open(address)
    viewer.is_on(1)
    reader.until(lambda: reader.driver.title == "Shore birds")
    viewer.hover(lines[0], "egret")
    reader.card("egret")
    reader.press("s", holding=Keys.ALT)
    saved = reader.until(lambda: relay.call("GET", "/v1/saved")["words"])[0]
    relay.call("DELETE", f"/v1/saved/{saved['id']}")
    assert sentence(saved) == "An [egret] stood near the harbour."
    assert (saved["title"], saved["url"]) == ("Shore birds", address)


@in_both_browsers
def test_the_keyboard_alone_looks_up_words(viewer, reader, relay):
    viewer.read([Line("Herons and egrets wade.", 80)])
    reader.use_shortcut()
    reader.card("wading bird")
    assert sentence(relay.lookups[-1]) == "[Herons] and egrets wade."
    reader.press(Keys.ARROW_RIGHT)
    assert reader.card("plumes")


@in_both_browsers
def test_selected_text_is_the_pages_text(viewer, reader):
    viewer.read([HERON])
    reader.drag(*(viewer.on_screen(*point_in(HERON, *end)) for end in [("heron", 0.05), ("near", 0.97)]))
    assert reader.run("return String(getSelection())") == "heron stood near"


@in_both_browsers
def test_a_chosen_file_takes_the_place_and_the_address_of_the_last(viewer, reader, relay):
    viewer.read(*CHAPTERS)
    viewer.choose(pdf([HERON]))
    reader.sees("of 1", "#page-count")
    viewer.is_on(1)
    viewer.hover(HERON, "harbour")
    reader.card("harbour")
    assert (relay.lookups[-1]["site"], reader.driver.title) == ("local files", "notes.pdf")
    assert reader.driver.current_url == viewer.url


@in_both_browsers
def test_a_local_address_opens_or_asks_for_the_file(viewer, reader, tmp_path):
    (tmp_path / "shore birds.pdf").write_bytes(pdf([HERON]))
    viewer.open((tmp_path / "shore birds.pdf").as_uri())
    if reader.is_firefox:
        reader.sees("Choose it here", "#prompt")
        viewer.choose(pdf([HERON]), "shore birds.pdf")
    viewer.is_on(1)
    assert reader.find("#name").text == "shore birds.pdf"


@in_both_browsers
def test_wrapped_words_are_whole_from_either_half(viewer, reader, relay, shared_helper):
    soft = font_with("soft", {"~": "sfthyphen"})
    lines = [
        *paragraph("The doctor was treating her for hyper-", "tension and watched her well-", "being too."),
        *paragraph("They were looking for a hippo~", "potamus in the river.", top=200, font=soft),
        Line("The first column ends with an aero-", 300),
        Line("plane at the top of the second.", 260, left=330),
    ]
    viewer.read(lines)
    for index, half, whole in [
        (0, "hyper", "hypertension"),
        (1, "tension", "hypertension"),
        (3, "hippo", "hippopotamus"),
        (4, "potamus", "hippopotamus"),
        (6, "plane", "aeroplane"),
    ]:
        viewer.hover(lines[index], half)
        assert reader.card(whole)
    viewer.hover(lines[2], "being")
    reader.card()
    senses = shared_helper.ask("POST", "/v1/lookup", json=relay.lookups[-1]).json()["senses"]
    assert "well-being" in [sense["lemma"] for sense in senses]


@in_both_browsers
def test_ligatures_are_spelt_out(viewer, reader):
    font = font_with("ligatures", {"^": "fi", "~": "fl", "|": "uni001C"})
    lines = paragraph("Cystic ^brosis is no in~uenza.", "Bitmap fonts are de|cient.", font=font)
    viewer.read(lines)
    for index, drawn, word in [
        (0, "^brosis", "fibrosis"),
        (0, "in~uenza", "influenza"),
        (1, "de|", "deficient"),
    ]:
        viewer.hover(lines[index], drawn)
        assert reader.card(word)
        assert "No " not in reader.card().text


@in_both_browsers
def test_a_page_that_the_browser_printed_is_read(viewer, reader, site, relay):
    reader.open(site.add("<h1>Lungs</h1><p style='width: 5em'>Cystic ﬁbrosis is <b>hard</b> to treat.</p>"))
    viewer.open(viewer.serve(base64.b64decode(reader.driver.print_page())))
    viewer.is_on(1)
    reader.shift_hover("brosis")
    reader.card("fibrosis")
    assert sentence(relay.lookups[-1]).replace("ﬁ", "fi") == "Cystic [fibrosis] is hard to treat."


@in_both_browsers
def test_both_ends_of_every_word_lie_where_they_are_drawn(viewer, reader):
    # Wide letters and then narrow ones put a stand-in font furthest out.
    lines = [
        Line("MAMMOTH WOMBAT AWAKE so ill little lilies fill its tiny rill mummy warmth owes", 80),
        Line("illicit, frills, trills... jilt; (lift) till WHAM maximum wow of an ox", 100, font="Helvetica"),
    ]
    viewer.read(lines)
    words = [(line, word.strip(",.;()")) for line in lines for word in line.text.split()]
    wanted = [(word, point_in(line, word, share)) for line, word in words for share in (0.15, 0.85)]
    find = """
    const { wordAt } = await import("/content/text/word.js");
    const page = document.querySelector(".canvasWrapper").getBoundingClientRect();
    const at = ([x, y]) => ({ x: page.x + x * page.width, y: page.y + y * page.height });
    return arguments[0].map((point) => wordAt(at(point))?.text.word);
    """
    for _ in range(2):
        assert reader.run(find, [point for _, point in wanted]) == [word for word, _ in wanted]
        # Marking what was found makes pdf.js write the lines anew.
        reader.find("#find").send_keys("ill")
        reader.find(".highlight")
        reader.find("#find").send_keys(Keys.ESCAPE)
        reader.until(lambda: not reader.find_all(".highlight"))


@pytest.mark.parametrize("spacing", [15, 28])
def test_the_sentence_runs_over_lines_but_not_into_headings_or_footers(viewer, reader, relay, spacing):
    lines = paragraph("They fished from the", "bank of the", "river all day", top=90, spacing=spacing)
    viewer.read([Line("Savings and loans", 70, size=18), *lines, Line("Annual report", 300)])
    viewer.hover(lines[1], "bank")
    reader.card("bank")
    assert sentence(relay.lookups[-1]) == "They fished from the [bank] of the river all day"


@in_both_browsers
def test_the_reader_finds_a_way_through_a_long_document(viewer, reader):
    viewer.open(viewer.serve(pdf(*CHAPTERS)) + "#page=3")
    viewer.is_on(3)
    reader.press("f", holding=Keys.CONTROL)
    reader.press("osprey")
    reader.sees("2 of 2", "#matches")
    reader.press(Keys.ENTER)
    reader.sees("1 of 2", "#matches")
    reader.press("s")
    reader.sees("Not found", "#matches")
    reader.press(Keys.ESCAPE)

    Select(reader.find("#contents")).select_by_visible_text("Part 1")
    viewer.is_on(1)
    reader.find("[data-page-number='1'] .linkAnnotation a").click()
    viewer.is_on(4)
    reader.run("history.back()")
    viewer.is_on(1)
    reader.find("#page").click()
    reader.press("2" + Keys.ENTER)
    viewer.is_on(2)
    reader.driver.refresh()
    assert viewer.is_on(2)


def test_words_stay_under_the_pointer_after_zooming(viewer, reader):
    viewer.read([HERON])
    zoom = reader.find("#fit").text
    reader.find("#smaller").click()
    reader.until(lambda: reader.find("#fit").text != zoom and reader.find(".textLayer data"))
    viewer.hover(HERON, "harbour")
    assert reader.card("harbour")


def test_the_sites_cookies_go_with_the_request(viewer, reader):
    def journal(request):
        if request.cookies.get("subscriber"):
            return Response(pdf([HERON]), content_type="application/pdf")
        cookie = {"Set-Cookie": "subscriber=1; SameSite=Lax"} if request.path == "/sign-in" else {}
        return Response("<p>Sign in</p>", headers=cookie, content_type="text/html")

    with serving(journal) as port:
        viewer.open(f"http://outer.test:{port}/paper.pdf")
        reader.sees("sign-in page", "#prompt")
        reader.open(f"http://outer.test:{port}/sign-in")
        viewer.open(f"http://outer.test:{port}/paper.pdf")
        assert viewer.is_on(1)


def test_a_password_is_asked_for_until_it_is_right(viewer, reader):
    viewer.open(viewer.serve(pdf([HERON], password="sesame")))
    reader.find("[type=password]").send_keys("barley", Keys.ENTER)
    reader.sees("wrong", "#prompt")
    assert reader.accessibility_faults() == []
    reader.find("[type=password]").send_keys("sesame", Keys.ENTER)
    assert viewer.is_on(1)


def test_what_cannot_be_read_is_explained(viewer, reader, site):
    viewer.open(f"http://reading.test:{site.port}/gone.pdf")
    reader.sees("reading.test answered with error 404", "#prompt")
    assert reader.accessibility_faults() == []
    for name, content in [("empty.pdf", b""), ("cut.pdf", pdf([HERON])[:300]), ("<b>.pdf", b"Dear Sir")]:
        viewer.choose(content, name)
        reader.sees(f"{name} did not open\nIt is not a PDF, or it is damaged", "#prompt")
    viewer.choose(pdf([]))
    reader.sees("no text to point at", "#no-text")
    viewer.choose(pdf([HERON]))
    viewer.is_on(1)
    assert not reader.find_all("#no-text")[0].is_displayed()


def test_a_build_without_pdfjs_says_how_to_add_it(monkeypatch):
    build = extension.build

    def without_pdfjs(browser, folder):
        shutil.rmtree(build(browser, folder) / "viewer/pdfjs")
        return folder

    monkeypatch.setattr(extension, "build", without_pdfjs)
    with reading_in("chrome") as reader:
        reader.open(f"{reader.extension_url}viewer/index.html")
        assert reader.sees("Install Node.js with npm", "#prompt")


def test_a_private_tabs_address_stays_out_of_chromiums_normal_windows(viewer, reader):
    reader.open(reader.options_url)
    launch = "await (await import('/viewer/launch.js')).openInViewer(arguments[0], { incognito: true })"
    reader.run(launch, viewer.serve(pdf([HERON])))
    viewer.take_over_new_tab()
    assert "reading.test" not in reader.driver.current_url
    assert reader.sees("private windows", "#prompt")


@in_both_browsers
def test_a_web_page_cannot_make_the_viewer_fetch_an_address(viewer, reader, read):
    read("<p>Hello</p>")
    attempt = "return fetch(arguments[0]).then(() => 'fetched', () => 'refused')"
    assert reader.run(attempt, viewer.url) == "refused"
