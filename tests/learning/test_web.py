"""The sources, against loopback servers that misbehave. No test connects to anything else."""

import gzip
import json
import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from werkzeug import Response
from werkzeug.utils import redirect

from whichsense import WhichsenseError
from whichsense.web import addresses, transfer, wiktionary
from whichsense.web.cache import PageCache
from whichsense.web.client import Client
from whichsense.web.corpus import Corpus, passages
from whichsense.web.searxng import Searxng
from whichsense.web.source import Query, SourceError
from whichsense.web.wikipedia import Wikipedia

from .world import as_json, serving

BIRDS = Query(("crane", "feathers"))
STORY = (
    "The crane stood among the reeds, and the wind ruffled its grey feathers all through the morning. " * 4
)
ARTICLE = f"<html><body><nav><a href='/'>Menu</a></nav><article><p>{STORY}</p></article></body></html>"


@pytest.fixture
def client(web, tmp_path):
    with closing(Client(tmp_path, lambda: None, "reader@example.org", 60_000)) as opened:
        yield opened


@pytest.fixture
def wikipedia(web, client):
    return Wikipedia(web.wikipedia, client)


@pytest.fixture
def results(web, client):
    """The texts that SearXNG gives for these addresses, with these pages on its own server."""

    def search(urls, pages):
        found = {"results": [{"url": url, "title": "Title", "content": "snippet"} for url in urls]}
        web.meddle = lambda request: as_json(found) if request.path == "/search" else pages.get(request.path)
        return [page.text for page in Searxng(web.url, client).search(BIRDS, 10)]

    return search


def html(status=200):
    return Response(ARTICLE, status, mimetype="text/html")


def test_a_search_says_who_asks_and_is_made_once(web, wikipedia):
    pages = wikipedia.search(BIRDS, 5)
    assert len(pages) == 5 and all("feathers" in page.text and "<" not in page.text for page in pages)
    assert wikipedia.search(BIRDS, 5) == pages
    [request] = web.seen
    assert request.headers["User-Agent"].startswith("whichsense/") and request.query["maxlag"] == "5"
    assert "(reader@example.org)" in request.headers["User-Agent"]


def test_pages_that_quote_a_definition_are_left_out(wikipedia):
    assert wikipedia.count(BIRDS) > 0 == wikipedia.count(Query(BIRDS.terms, without="The crane"))


@given(st.lists(st.text(max_size=30), min_size=1, max_size=3), st.text())
def test_no_word_of_a_definition_becomes_an_operator(terms, definition):
    quoted = Query(tuple(terms), definition * 20).quoted()
    wanted = quoted.partition(' -"')[0]
    assert len(quoted) <= 300 and quoted.count('"') % 2 == 0
    assert not set(wanted) & set("-!:<(*~") and not {"OR", "NOT", "AND"} & set(wanted.split())


@pytest.mark.parametrize(
    "fault",
    [
        as_json({"error": {"code": "internal_api_error"}}),
        as_json({"error": {"code": "maxlag"}}, **{"Retry-After": "0"}),
        as_json({}, 500),
        as_json({}, 429, **{"Retry-After": "0"}),
        as_json({"batchcomplete": True, "warnings": {"query": {"warnings": "Unrecognized value"}}}),
        Response("<html>Sign in to use this network</html>"),
        Response(gzip.compress(b" " * 2 * transfer.MAX_BYTES), headers={"Content-Encoding": "gzip"}),
        redirect("/w/api.php"),
    ],
    ids=["error as 200", "lag", "500", "429", "no search", "captive portal", "bomb", "redirect loop"],
)
def test_a_failure_is_never_kept_as_no_results(web, wikipedia, fault):
    web.meddle = lambda _: fault
    with pytest.raises(SourceError):
        wikipedia.search(BIRDS, 5)
    web.meddle = lambda _: None
    assert wikipedia.search(BIRDS, 5)


def test_retry_after_is_waited_out(web, wikipedia):
    web.meddle = lambda _: as_json({}, 429, **{"Retry-After": "1"}) if len(web.seen) == 1 else None
    assert wikipedia.search(BIRDS, 5)
    assert web.seen[1].at - web.seen[0].at >= 1


def test_a_long_pause_holds_for_every_client_of_the_folder(web, wikipedia, tmp_path):
    web.meddle = lambda _: as_json({}, 503, **{"Retry-After": "3600"})
    with closing(Wikipedia(web.wikipedia, Client(tmp_path, lambda: None, "", 60_000))) as other:
        for source in (wikipedia, other):
            with pytest.raises(SourceError) as raised:
                source.search(BIRDS, 5)
            assert raised.value.code == "rate_limited" and raised.value.wait > 3000
    assert len(web.seen) == 1


def test_threads_keep_one_rate_between_them(web, tmp_path):
    source = Wikipedia(web.wikipedia, Client(tmp_path, lambda: None, "", 600))
    with closing(source), ThreadPoolExecutor(4) as pool:
        list(pool.map(source.count, [Query((word,)) for word in ("crane", "port", "wine", "bird")]))
    assert min(later.at - earlier.at for earlier, later in pairwise(web.seen)) >= 0.1


def test_a_server_that_drips_is_given_up_on(web, wikipedia, monkeypatch):
    def drip():
        for _ in range(100):
            time.sleep(0.05)
            yield b" "

    monkeypatch.setattr(transfer, "MAX_SECONDS", 0.3)
    web.meddle = lambda _: Response(drip())
    with pytest.raises(SourceError, match="took more than"):
        wikipedia.search(BIRDS, 5)


def test_no_answer_is_being_offline(client):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with pytest.raises(SourceError) as raised:
            Wikipedia(f"http://127.0.0.1:{unanswered.getsockname()[1]}/", client).count(BIRDS)
    assert raised.value.code == "offline"


def test_searxng_results_are_downloaded_as_robots_txt_allows(web, results):
    robots = Response("User-agent: *\nDisallow: /*closed$\n")
    pages = {"/robots.txt": robots, "/open": html(), "/is-closed": html(), "/moved": redirect("/is-closed")}
    pages["/file"] = Response(b"%PDF", mimetype="application/pdf")
    first, *others = results(
        [f"{web.url}/{name}" for name in ("open", "is-closed", "moved", "file", "gone")], pages
    )
    assert "grey feathers" in first and "Menu" not in first
    assert others == ["Title\nsnippet"] * 4
    assert "/is-closed" not in [each.path for each in web.seen]


@pytest.mark.parametrize("broken", ["/robots.txt", "/page"])
def test_a_site_that_is_down_is_left_alone_and_tried_next_time(web, results, broken):
    assert results([f"{web.url}/page"], {"/page": html()} | {broken: html(500)}) == ["Title\nsnippet"]
    assert "grey feathers" in results([f"{web.url}/page"], {"/page": html()})[0]


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (Response(status=403), "search.formats"),
        (as_json({"results": [], "unresponsive_engines": [["a", "b"]]}), "engines"),
    ],
)
def test_searxng_faults_name_their_cause(web, client, reply, advice):
    web.meddle = lambda _: reply
    with pytest.raises(SourceError, match=advice):
        Searxng(web.url, client).search(BIRDS, 10)


def test_neither_results_nor_redirects_lead_to_a_private_address(web, results, client):
    with serving() as neighbour:
        port = neighbour.url.rpartition(":")[2]
        spellings = [f"http://{host}:{port}/" for host in ("127.0.0.1", "localhost", "127.1", "2130706433")]
        urls = [*spellings, f"{web.url}/bounce", f"{web.url}@127.0.0.1:{port}/", "file:///page", "http://["]
        assert set(results(urls, {"/bounce": redirect(neighbour.url)})) == {"Title\nsnippet"}
        web.meddle = lambda _: redirect(neighbour.wikipedia)
        with pytest.raises(SourceError, match="private address"):
            Wikipedia(web.wikipedia, client).count(BIRDS)
        assert neighbour.seen == []


def test_a_result_at_a_public_address_is_downloaded(results, monkeypatch):
    monkeypatch.setattr(addresses, "is_public", lambda ip: ip == "127.0.0.1")
    with serving() as site:
        site.meddle = lambda request: html() if request.path == "/page" else None
        assert "grey feathers" in results([f"{site.url}/page"], {})[0]


@given(
    st.one_of(
        st.ip_addresses(network=each)
        for each in ("10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "192.168.0.0/16")
    )
)
def test_a_private_address_is_private_in_every_wrapping(address):
    assert not any(addresses.is_public(f"{prefix}{address}") for prefix in ("", "::ffff:", "::", "64:ff9b::"))


def test_only_addresses_of_the_open_internet_count_as_public():
    verdicts = {
        ip: addresses.is_public(ip)
        for ip in ("::1", "fe80::1", "fd00::1", "169.254.0.7", "224.0.0.1", "9.0.0.1")
    }
    assert [ip for ip, is_public in verdicts.items() if is_public] == ["9.0.0.1"]


def test_the_cache_keeps_under_its_cap_and_drops_the_least_used(tmp_path):
    with closing(PageCache(tmp_path, max_bytes=20_000)) as cache:
        for number in range(100):
            cache.through("favourite", str, lambda number=number: f"made at {number}")
            cache.through(str(number), str, lambda: os.urandom(2_000).hex())
        assert cache.through("favourite", str, str) == "made at 0"
        assert (cache.through("0", str, str), len(cache.through("99", str, str))) == ("", 4_000)
    assert sum(path.stat().st_size for path in (tmp_path / "cache").iterdir()) < 100_000


def test_a_wiktionary_entry_has_each_english_sense_once_as_plain_text(web, client):
    definitions = [
        {"definition": "A person:\n<ol><li>A <a href='/wiki/x'>spy</a>.</li></ol>"},
        {
            "definition": "(<i>slang</i>) A <a href='/wiki/x'>spy</a>.",
            "examples": ["The <b>mole</b> talked."],
        },
        {"definition": ""},
    ]
    usages = [
        {"partOfSpeech": "Symbol", "language": "Translingual", "definitions": [{"definition": "A unit."}]},
        {"partOfSpeech": "Noun", "language": "English", "definitions": definitions},
    ]
    web.meddle = lambda request: as_json({"en": usages}) if request.path.endswith("/mole") else None
    [sense] = wiktionary.entries(client, web.wiktionary, "mole")
    assert (sense.pos, sense.definition, sense.labels, sense.examples) == (
        "noun",
        "A spy.",
        ("slang",),
        ("The mole talked.",),
    )
    assert wiktionary.entries(client, web.wiktionary, "what? not#") == []
    assert web.seen[-1].path.endswith("/definition/what?_not#")


def test_a_corpus_reads_every_kind_of_file_and_is_indexed_again_only_when_it_changes(tmp_path):
    folder = tmp_path / "documents"
    (folder / "inner").mkdir(parents=True)
    (folder / "a.TXT").write_text(STORY, "utf-8-sig")
    (folder / "inner" / "b.html").write_text(ARTICLE)
    (folder / "c.jsonl.gz").write_bytes(gzip.compress(f"\n{json.dumps({'text': STORY})}\r\n".encode()))

    def count():
        with closing(Corpus(folder, tmp_path)) as corpus:
            [index] = (tmp_path / "cache").glob("*.sqlite")
            return corpus.count(BIRDS), index.stat().st_mtime_ns

    assert count() == count() and count()[0] == 3
    (folder / "d.md").write_text(STORY, "utf-16")
    assert count()[0] == 4
    (folder / "e.jsonl").write_text('{"text": "fine"}\n{"body": 1}')
    with pytest.raises(WhichsenseError, match=r"Line 2 of .*e\.jsonl"):
        count()


@given(st.lists(st.tuples(st.text("ab .\n", max_size=5), st.integers(1, 700)), max_size=5))
def test_passages_lose_nothing_but_white_space(runs):
    text = "".join(piece * times for piece, times in runs)
    assert "".join("".join(passages(text)).split()) == "".join(text.split())
