"""The catalogue: downloads from a loopback server, and the system's dictd dictionaries."""

import hashlib
import json
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from whichsense.dictionaries.library import Library
from whichsense.dictionaries.listing import listing
from whichsense.errors import WhichsenseError

from . import builders


def glossary(edition):
    rows = (f"word{number},A meaning in the {edition} edition\n" for number in range(8_000))
    return "".join(["word,definition\n", *rows]).encode()


class Archive(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        tag = f'"{hashlib.sha256(site.content).hexdigest()}"' if site.tags else None
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        start = start if site.resumes and self.headers.get("If-Range", tag) == tag else 0
        site.starts.append(start)
        self.send_response(206 if start else site.status)
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(site.content) - 1}/{len(site.content)}")
        if tag:
            self.send_header("ETag", tag)
        self.send_header("Content-Length", len(site.content) - start)
        self.end_headers()
        self.wfile.write(site.content[start:][: site.breaks_after])

    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Archive) as server:
        vars(server).update(content=glossary("first"), status=200, starts=[])
        vars(server).update(breaks_after=None, resumes=True, tags=True)

        def offer(**fields):
            address = f"http://127.0.0.1:{server.server_port}/terms.csv"
            listed = [{"name": "terms", "title": "Terms", "address": address, "licence": "CC0"} | fields]
            (tmp_path / "catalogue.json").write_text(json.dumps(listed))

        server.offer = offer
        offer()
        monkeypatch.setenv("WHICHSENSE_CATALOGUE", str(tmp_path / "catalogue.json"))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def definitions(library):
    return {sense.definition for sense in library.open(["terms"])[0].all_senses()}


def failure(library):
    with pytest.raises(WhichsenseError) as raised:
        library.add("terms")
    assert list(library.installed()) == ["wordnet"]
    return raised.value


def test_a_download_is_verified_reported_and_cleared_away(library, site):
    site.offer(sha256=hashlib.sha256(site.content).hexdigest())
    steps = []
    library.add("terms", progress=steps.append)
    shares = [step.progress for step in steps if step.state == "downloading"]
    assert (shares, shares[-1], steps[-1].words) == (sorted(set(shares)), 1, 8_000)
    summary = library.installed()["terms"].summary
    assert (summary.licence, summary.imported) == ("CC0", False)
    assert not list(library.folder.rglob("terms.csv"))
    assert "terms" not in [offer.name for offer in listing(library).available]


def test_a_broken_download_goes_on_from_where_it_stopped(library, site):
    site.breaks_after = 2**16
    assert failure(library).code == "download_failed"
    library.add("terms")
    assert site.starts == list(range(0, len(site.content), 2**16))
    assert library.installed()["terms"].summary.words == 8_000


@pytest.mark.parametrize("quirk", [{}, {"tags": False}, {"resumes": False}], ids=str)
def test_two_editions_are_never_spliced(library, site, quirk):
    vars(site).update(quirk, breaks_after=2**16)
    failure(library)
    site.content, site.breaks_after = glossary("other"), None
    library.add("terms")
    assert definitions(library) == {"A meaning in the other edition"}


def test_a_wrong_checksum_discards_the_download(library, site):
    site.offer(sha256="0" * 64)
    assert failure(library).code == "bad_checksum"
    assert not list(library.folder.rglob("terms.csv"))


def test_a_missing_download_names_the_status(library, site):
    site.status, site.content = 404, b"gone"
    assert "404" in failure(library).message


def test_the_systems_gcide_is_on_from_the_start_and_the_others_are_offered(home, tmp_path, monkeypatch):
    builders.gcide_dictd(tmp_path)
    builders.dictd(tmp_path, name="foldoc")
    monkeypatch.setenv("WHICHSENSE_DICTD_PATH", str(tmp_path))
    with closing(Library(home)) as library:
        assert [each.name for each in library.open()] == ["wordnet", "gcide"]
        offered = {offer.name: offer.origin for offer in listing(library).available}
        assert offered == {"wiktionary": "download", "foldoc": "system"}
        library.remove("gcide")
    with closing(Library(home)) as library:
        assert [each.name for each in library.open()] == ["wordnet"]
