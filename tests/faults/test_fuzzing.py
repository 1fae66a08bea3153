"""Seeded fuzzing. Any input must get a result or one of our own errors."""

import gzip
import json
import random
import socket
import zipfile
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dictionaries import builders
from whichsense.errors import WhichsenseError

from .actions import choice, look_up
from .scale import scaled

PIECES = [
    *"\0\n\r\t ,;|\"'\\{}[]()<>&@~#`^_-.:/*",
    *["{{", "}}", "\n\n", "\n   ", "1. ", "2. ", "(a) ", "n. ", "pl. ", "-- ", "Syn: ", "plural of ", "null"],
    *["<li>", "<ol>", "</i>", "<sup>", "<math>", "<![", "<!--", "&#", "&#x110000;", "\\frac{", "[/m]", "[p]"],
    *["<hw>", "<def>", "<p>", "\\ud800", "²", "İ", "ß", "\u0301", "\ufeff", "9" * 5_000, "[" * 2_000],
]
SAMPLES = {
    "wiktextract": builders.wiktextract,
    "stardict": partial(builders.stardict, synonyms={"caff": "café"}),
    "dictd": builders.dictd,
    "freedict": partial(builders.dictd, title="FreeDict"),
    "mdict 1": partial(builders.mdict, version=1, method=0),
    "mdict 2": partial(builders.mdict, method=1, encrypted="2"),
    "dsl": partial(builders.dsl, encoding="utf-8"),
    "yomitan": builders.yomitan,
    "csv": builders.glossary,
    "xlsx": builders.workbook,
    "gcide": builders.gcide_markup,
    "gcide dictd": builders.gcide_dictd,
}


def mutated(content, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(content) + 1)
        end = start + chance.choice([0, 0, 1, 1, 4, 20, len(content)])
        piece = chance.choice(PIECES).encode()
        other = content[chance.randrange(len(content) + 1) :][:30]
        same_length = (piece * 20)[: min(end - start, 20)]
        middle = chance.choice([b"", piece, piece, same_length, other, chance.randbytes(min(end - start, 8))])
        content = content[:start] + middle + content[end:]
    return content


def spoil(path, chance):
    """Mostly inside the packing, since a checksum would catch the change before a parser saw it."""
    is_inside = chance.random() < 0.8
    if is_inside and path.suffix == ".dz":
        path.write_bytes(gzip.compress(mutated(gzip.decompress(path.read_bytes()), chance)))
    elif is_inside and path.suffix in (".zip", ".xlsx"):
        with zipfile.ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        name = chance.choice(sorted(members))
        builders.zipped(path, members | {name: mutated(members[name], chance)})
    else:
        path.write_bytes(mutated(path.read_bytes(), chance))


@pytest.mark.parametrize("kind", SAMPLES)
def test_dictionary_files(load, tmp_path, kind):
    source = SAMPLES[kind](tmp_path)
    parts = [source] if source.suffix == ".zip" else sorted(tmp_path.iterdir())
    for seed in range(scaled(25, 1_500)):
        chance = random.Random(f"{kind} {seed}")
        part = chance.choice(parts)
        whole = part.read_bytes()
        spoil(part, chance)
        with suppress(WhichsenseError):
            for sense in load(source).all_senses():
                assert sense.definition.strip(), seed
        part.write_bytes(whole)


TEXTS = st.text(max_size=20) | st.lists(st.sampled_from([*PIECES, "bank", "\ud800"]), max_size=6).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=5,
)


def with_one_change(data, value):
    if isinstance(value, dict) and value:
        key = data.draw(st.sampled_from(sorted(value)))
        return value | {key: with_one_change(data, value[key])}
    if isinstance(value, list) and value:
        return [with_one_change(data, value[0]), *value[1:]]
    return data.draw(TEXTS | VALUES if isinstance(value, str) else VALUES)


def test_http_messages(helper):
    chosen = choice(helper) | {"url": "https://reading.example/", "title": "Notes"}
    helper.ask("POST", "/v1/saved", json=chosen)
    texts = dict.fromkeys(["before", "after", "topic", "site"], "river ")
    # None of these can allow learning, so nothing is fetched.
    messages = [
        ("POST", "lookup", texts | {"word": "bank", "explain": True}),
        ("POST", "lookup", {"word": "bank", "lemma": "bank", "pos": "noun", "private": False}),
        ("POST", "challenge", {"nonce": "0" * 32}),
        ("PATCH", "dictionaries/wordnet", {"preferred": True, "preferred_sites": ["example.org"]}),
        ("PUT", "dictionary-order", {"names": ["wordnet"]}),
        ("POST", "imports", {"catalogue": "absent"}),
        ("POST", "saved", chosen),
        ("PUT", "saved", helper.ask("GET", "/v1/saved").json()["words"][0]),
        ("POST", "corrections", chosen),
        ("PATCH", "learning", {"paused": True, "address": "", "contact": "", "rate": 10}),
        ("POST", "learning/wiktionary", {"word": "bank"}),
        *[("GET", path, None) for path in ("saved", "saved.csv", "saved.apkg", "learning/lesson")],
        *[
            ("DELETE", path, None)
            for path in ("dictionaries/x", "saved/9", "corrections/9", "learning/lesson")
        ],
    ]

    @settings(max_examples=scaled(250, 10_000))
    @given(st.data())
    def check(data):
        method, path, body = data.draw(st.sampled_from(messages))
        if body:
            response = helper.ask(method, f"/v1/{path}", data=json.dumps(with_one_change(data, body)))
        else:
            text = data.draw(TEXTS).encode(errors="surrogatepass")
            tail = "".join(f"%{byte:02x}" for byte in text) if data.draw(st.booleans()) else ""
            response = helper.ask(method, f"/v1/{path}{tail}", params={"q": text, "word": text})
        assert response.status_code < 500, response.text
        assert response.ok or response.json()["error"]["code"]

    check()
    assert "ERROR" not in helper.log.read_text()


def test_http_framing(helper):
    head = f"Host: 127.0.0.1\r\nAuthorization: Bearer {helper.token}\r\nOrigin: moz-extension://a\r\n"
    upload = '--b\r\nContent-Disposition: form-data; name="other"; filename="a.csv"\r\n\r\na,b\r\n--b--\r\n'
    requests = [
        f'POST /v1/lookup HTTP/1.1\r\n{head}Content-Length: 15\r\n\r\n{{"word":"bank"}}',
        f"POST /v1/lookup HTTP/1.1\r\n{head}Transfer-Encoding: chunked\r\n\r\n"
        'f\r\n{"word":"bank"}\r\n0\r\n\r\n',
        f"GET /extension/icons/32.png?a=b HTTP/1.1\r\n{head}Range: bytes=1-5\r\n\r\n",
        f"POST /v1/imports HTTP/1.1\r\n{head}Content-Type: multipart/form-data; boundary=b\r\n"
        f"Content-Length: {len(upload)}\r\n\r\n{upload}",
    ]
    for seed in range(scaled(300, 10_000)):
        chance = random.Random(seed)
        request = mutated(chance.choice(requests).encode(), chance)
        with (
            socket.create_connection(("127.0.0.1", helper.port), timeout=60) as connection,
            suppress(ConnectionError),
        ):
            connection.sendall(request)
            connection.shutdown(socket.SHUT_WR)
            assert connection.recv(12)[9:] != b"500", request
    assert look_up(helper)["senses"]
    assert "ERROR" not in helper.log.read_text()
