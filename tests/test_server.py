"""The real helper, over loopback."""

import hashlib
import hmac
import http.client
import json
import os
import signal
import socket
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import jsonschema
import pytest
import requests

from commands import eventually
from whichsense import extension, pairing, wire
from whichsense.messages import MAX_CONTEXT

RIVER = {"before": "They fished from the ", "word": "banks", "after": " of the river."}
CHROME = "chrome-extension://" + "a" * 32
FIREFOX = "moz-extension://0b5e3c1a-77aa-4d0e-9c11-2f6a8e5d4b90"


def ask(helper, path, method="POST", *, token=None, headers=None, **options):
    token = helper.token if token is None else token
    authorization = {"Authorization": f"Bearer {token}"} if token else {}
    with requests.Session() as session:
        session.trust_env = False
        return session.request(
            method, helper.url + path, headers=authorization | (headers or {}), timeout=30, **options
        )


def conforms(message, name):
    jsonschema.validate(message, wire.schema() | {"$ref": f"#/$defs/{name}"})
    return message


def refusal(response):
    return response.status_code, conforms(response.json(), "ErrorReply")["error"]["code"]


def raw_refusal(helper, request):
    with socket.create_connection(("127.0.0.1", helper.port), timeout=30) as connection:
        connection.sendall(request.encode())
        with closing(http.client.HTTPResponse(connection)) as response:
            response.begin()
            return response.status, json.load(response)["error"]["code"]


def test_lookup_ranks_meanings(shared_helper):
    reply = conforms(ask(shared_helper, "/v1/lookup", json=RIVER).json(), "LookupReply")
    probabilities = [sense["probability"] for sense in reply["senses"]]
    assert probabilities == sorted(probabilities, reverse=True)
    assert "bank%1:17:01::" in [source["id"] for sense in reply["senses"] for source in sense["sources"]]


def test_unknown_word_is_not_an_error(shared_helper):
    response = ask(shared_helper, "/v1/lookup", json={"word": "zzyzxq"})
    assert (response.status_code, response.json()["senses"]) == (200, [])


def test_longest_context_fits_even_when_escaped(shared_helper):
    longest = {"before": "é" * MAX_CONTEXT, "word": "bank", "after": "é" * MAX_CONTEXT}
    assert ask(shared_helper, "/v1/lookup", json=longest).json()["senses"]


@pytest.mark.parametrize("token", ["", "wrong", "é"])
@pytest.mark.parametrize(
    ("method", "path"), [("POST", "/v1/lookup"), ("GET", "/v1/status"), ("GET", "/v1/dictionaries")]
)
def test_needs_the_token(shared_helper, method, path, token):
    assert refusal(ask(shared_helper, path, method, token=token)) == (401, "not_paired")


@pytest.mark.parametrize("host", ["rebound.example", "127.0.0.1.rebound.example", ""])
@pytest.mark.parametrize("path", ["/", "/v1/status"])
def test_refuses_other_host_names(shared_helper, path, host):
    assert refusal(ask(shared_helper, path, "GET", headers={"Host": host})) == (403, "bad_host")


@pytest.mark.parametrize("origin", ["https://site.example", "http://127.0.0.1:1", CHROME + ".example"])
@pytest.mark.parametrize("method", ["POST", "OPTIONS"])
def test_refuses_web_pages_even_with_the_token(shared_helper, method, origin):
    response = ask(shared_helper, "/v1/lookup", method, json=RIVER, headers={"Origin": origin})
    assert refusal(response) == (403, "bad_origin")
    assert "Access-Control-Allow-Origin" not in response.headers


def test_a_null_origin_needs_the_token_and_can_read_nothing_from_a_page(shared_helper):
    null = {"Origin": "null", "Access-Control-Request-Method": "POST"}
    assert ask(shared_helper, "/v1/lookup", json=RIVER, headers=null).ok
    assert refusal(ask(shared_helper, "/v1/lookup", token="", headers=null)) == (401, "not_paired")
    for path, method in [("/v1/lookup", "OPTIONS"), ("/v1/challenge", "POST")]:
        response = ask(shared_helper, path, method, token="", json={"nonce": "0" * 32}, headers=null)
        assert "Access-Control-Allow-Origin" not in response.headers


def test_the_browser_is_opened_at_an_address_that_gives_the_token_only_once(helper, tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    monkeypatch.setenv("BROWSER", f"""sh -c 'echo "$0" > "$1"' %s '{opened}'""")
    helper.stop()
    helper.start(options=[])
    address = eventually(lambda: opened.exists() and opened.read_text()).strip()
    assert helper.token not in address

    def leads_to(path):
        return ask(helper, path, "GET", token="", allow_redirects=False).headers["Location"]

    assert leads_to("/open/guess") == "/"
    assert leads_to(address.removeprefix(helper.url)) == helper.pair_url
    assert leads_to(address.removeprefix(helper.url)) == "/"


def test_it_serves_without_a_console(helper):
    script = "import sys; sys.stdout = sys.stderr = None; from whichsense.cli import main; main()"
    helper.stop()
    serve = ["serve", "--no-browser", "--port", str(helper.port)]
    with subprocess.Popen([sys.executable, "-c", script, *serve]) as process:
        try:
            eventually(lambda: pairing.running_port(helper.home))
            assert ask(helper, "/v1/lookup", json=RIVER).ok
        finally:
            process.terminate()
    assert process.returncode == 0


def test_answers_its_own_page(shared_helper):
    assert ask(shared_helper, "/v1/lookup", json=RIVER, headers={"Origin": shared_helper.url}).ok


@pytest.mark.parametrize("origin", [CHROME, FIREFOX])
def test_extensions_pass_the_preflight_and_can_read_errors(shared_helper, origin):
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    preflight = ask(shared_helper, "/v1/lookup", "OPTIONS", token="", headers={"Origin": origin} | asked)
    assert preflight.ok
    assert preflight.headers["Access-Control-Allow-Headers"] == "authorization"
    unpaired = ask(shared_helper, "/v1/lookup", token="", headers={"Origin": origin})
    assert unpaired.headers["Access-Control-Allow-Origin"] == origin


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b'{"word": " "}', b'{"word": 3}', b'{"word": "\xff"}', b'{"x":' + b"[" * 50_000],
)
def test_malformed_lookup(shared_helper, body):
    assert refusal(ask(shared_helper, "/v1/lookup", data=body)) == (400, "bad_request")


def test_wrong_route_or_method(shared_helper):
    assert refusal(ask(shared_helper, "/v1/nothing")) == (404, "not_found")
    assert refusal(ask(shared_helper, "/v1/lookup", "GET")) == (405, "method_not_allowed")
    assert raw_refusal(shared_helper, "no HTTP here\r\n\r\n") == (400, "bad_request")


@pytest.mark.parametrize("chunked", [False, True])
def test_oversized_lookup(shared_helper, chunked):
    body = b" " * (wire.MAX_REQUEST_BYTES + 1)
    assert refusal(ask(shared_helper, "/v1/lookup", data=iter([body]) if chunked else body)) == (
        413,
        "too_large",
    )


@pytest.mark.parametrize(("path", "paired"), [("/v1/lookup", True), ("/v1/imports", False)])
def test_huge_body_is_refused_before_it_is_sent(shared_helper, path, paired):
    token = shared_helper.token if paired else "wrong"
    headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {token}\r\nContent-Length: {10**8}"
    assert raw_refusal(shared_helper, f"POST {path} HTTP/1.1\r\n{headers}\r\n\r\n") == (413, "too_large")


def test_proof_names_the_real_port(shared_helper):
    nonce = "0f" * 16
    message = f"whichsense-helper:{shared_helper.port}:{nonce}".encode()
    relayed = {"Host": "127.0.0.1:1"}
    response = ask(shared_helper, "/v1/challenge", token="", json={"nonce": nonce}, headers=relayed)
    assert response.json() == {
        "proof": hmac.new(shared_helper.token.encode(), message, hashlib.sha256).hexdigest()
    }


@pytest.mark.parametrize("nonce", ["a" * 31, "a" * 129, "A" * 32, "a" * 32 + "\n", 7])
def test_bad_nonce(shared_helper, nonce):
    assert refusal(ask(shared_helper, "/v1/challenge", token="", json={"nonce": nonce})) == (
        400,
        "bad_request",
    )


def test_status_names_built_extensions(shared_helper):
    status = conforms(ask(shared_helper, "/v1/status", "GET").json(), "Status")
    assert (status["home"], status["dictionaries"]) == (str(shared_helper.home), ["wordnet"])
    for browser in extension.BROWSERS:
        built = json.loads(Path(status["extension"][browser], "manifest.json").read_bytes())
        assert built == extension.manifest(browser)
        assert built["version"] == status["version"]


@pytest.mark.parametrize("path", ["/", "/static/index.html", "/extension/function_words.json"])
def test_pages_are_public_and_locked_down(shared_helper, path):
    response = ask(shared_helper, path, "GET", token="")
    assert response.ok
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
    assert shared_helper.token not in response.text


def test_pages_cannot_reach_the_token_file(shared_helper):
    assert refusal(ask(shared_helper, "/extension/..%2F..%2Ftoken", "GET", token="")) == (404, "not_found")


def test_token_file_is_private(shared_helper):
    assert stat.S_IMODE((shared_helper.home / "token").stat().st_mode) == 0o600


@pytest.mark.parametrize("stop_signal", [signal.SIGINT, signal.SIGTERM])
def test_stops_cleanly_leaving_no_page_text_behind(helper, stop_signal):
    secret = "xylophonequartz"
    assert ask(helper, "/v1/lookup", json={"before": f"{secret} ", "word": "bank", "topic": secret}).ok
    assert not ask(helper, "/v1/lookup", json={"word": "bank", "pos": secret}).ok
    os.kill(helper.process.pid, stop_signal)
    assert helper.process.wait(timeout=30) == 0
    helper.stop()
    log = helper.log.read_text()
    assert "Traceback" not in log
    assert helper.token not in log
    files = [helper.log, *filter(Path.is_file, helper.home.rglob("*"))]
    assert not [file for file in files if secret.encode() in file.read_bytes()]
    helper.start()
    assert ask(helper, "/v1/lookup", json=RIVER).ok
