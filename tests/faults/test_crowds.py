"""Many clients and writers at once, clients that stall, and a stranger on the port."""

import http.client
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count

import psutil

from commands import output, run
from whichsense import pairing

from .actions import choice, large_glossary, look_up, lookups, save, saved_pages, word_counts
from .scale import scaled

CLIENTS = 8


def answers(helper, requests):
    """Over one kept connection, as a browser would."""
    with closing(http.client.HTTPConnection("127.0.0.1", helper.port, timeout=120)) as connection:
        for request in requests:
            connection.request(
                "POST", "/v1/lookup", json.dumps(request), {"Authorization": f"Bearer {helper.token}"}
            )
            response = connection.getresponse()
            assert response.status == 200
            yield response.read()


def test_eight_clients_get_one_clients_answers_in_flat_memory(helper, record_property):
    requests = lookups()[: scaled(50, 480)]
    process = psutil.Process(helper.process.pid)

    def crowd(each):
        def client(first):
            numbers = [(first * 7 + step) % len(requests) for step in range(each)]
            return set(zip(numbers, answers(helper, (requests[at] for at in numbers)), strict=True))

        with ThreadPoolExecutor(CLIENTS) as pool:
            return set().union(*pool.map(client, range(CLIENTS)))

    # The crowd comes first, so that it also meets each word for the first time.
    heard = crowd(len(requests))
    before = process.memory_info().rss
    heard |= crowd(scaled(400, 20_000) // CLIENTS)
    after = process.memory_info().rss
    record_property("megabytes", (before / 1e6, after / 1e6))
    assert heard == set(enumerate(answers(helper, requests)))
    assert after < 1.1 * before


def test_the_command_line_and_the_helper_write_at_once(helper, tmp_path):
    body, glossary = choice(helper), large_glossary(tmp_path, 100)
    rounds = scaled(2, 15)
    doomed = [save(helper, body, f"old{n}").json()["id"] for n in range(rounds)]
    commands = [("saved", "delete", number) for number in doomed]
    commands += [("dictionaries", "add", glossary, "--name", f"terms{number}") for number in range(rounds)]
    commands += [("define", word) for word in ("crane", "seal")]
    with ThreadPoolExecutor(3) as pool:
        running = [pool.submit(output, *command, home=helper.home) for command in commands]
        for number in count(1):
            save(helper, body, f"new{number}").raise_for_status()
            sites = {"preferred_sites": [f"site{number}.example"]}
            helper.ask("PATCH", "/v1/dictionaries/wordnet", json=sites).raise_for_status()
            look_up(helper, "crane")
            if all(each.done() for each in running):
                break
    for each in running:
        each.result()
    assert saved_pages(helper) == {f"new{each}" for each in range(1, number + 1)}
    assert len(word_counts(helper)) == 1 + rounds
    assert f"site{number}.example" in output("dictionaries", "list", home=helper.home)


def test_stalled_connections_hold_up_neither_lookups_nor_stopping(helper):
    head = f"POST /v1/lookup HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {helper.token}\r\n"
    unread = "GET /extension/icons/128.png HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n" * 20
    openings = ["", "POST /v1/look", head, head + 'Content-Length: 99\r\n\r\n{"word": ', unread]
    with ExitStack() as connections:
        for number in range(200):
            connection = connections.enter_context(socket.create_connection(("127.0.0.1", helper.port)))
            connection.sendall(openings[number % len(openings)].encode())
            if number % 7 == 0:
                connection.shutdown(socket.SHUT_WR)
        assert look_up(helper)["senses"]
        helper.process.terminate()
        assert helper.process.wait(60) == 0
    assert "Traceback" not in helper.log.read_text()


def test_a_stranger_on_the_port_gets_only_challenges_from_the_commands(home):
    heard = []

    class Stranger(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            heard.append((self.path, "Authorization" in self.headers, *json.loads(body or "{}")))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"proof": "0" * 64}).encode())

        do_GET = do_POST  # noqa: N815

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Stranger) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            pairing.record_port(home, server.server_port)
            assert "not running" in run("pair", home=home).stderr
            assert run("doctor", home=home).returncode == 1
            assert run("serve", "--no-browser", "--port", server.server_port, home=home).returncode == 1
        finally:
            server.shutdown()
    assert set(heard) == {("/v1/challenge", False, "nonce")}
