"""A loopback server that searches our own articles the way MediaWiki's API does, limits included."""

import html
import json
import re
import sqlite3
import threading
from collections.abc import Iterable, Mapping
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

_LONGEST_QUERY = 300
_MOST_RESULTS = 500
_MOST_INTRODUCTIONS = 20
# About the 150 characters of a real snippet.
_SNIPPET_WORDS = 24
# The articles have lost their headings, so an introduction ends with the paragraph that reaches this length.
_INTRODUCTION = 600
_TERM = re.compile(r'(-?)(?:"([^"]*)"|([^\s"]+))')


class Articles:
    """Titles and texts, searched whole, with all terms required and titles counting more."""

    def __init__(self, path: str, articles: Iterable[tuple[str, str]]) -> None:
        self._lock = threading.Lock()
        self._database = sqlite3.connect(path, check_same_thread=False)
        if not self._database.execute("SELECT 1 FROM sqlite_master").fetchone():
            with self._database:
                self._database.execute("BEGIN")
                self._database.execute(
                    "CREATE VIRTUAL TABLE articles USING fts5(title, text, tokenize = porter)"
                )
                self._database.executemany("INSERT INTO articles VALUES (?, ?)", articles)

    def answer(self, asked: Mapping[str, str]) -> dict[str, Any]:
        if max(len(asked.get(name, "")) for name in ("srsearch", "gsrsearch")) > _LONGEST_QUERY:
            return {"error": {"code": "cirrussearch-query-too-long", "info": "Search request is too long."}}
        query: dict[str, Any] = {}
        if asked.get("list") == "search":
            snippet = f"snippet(articles, 1, char(1), char(2), '', {_SNIPPET_WORDS})"
            rows = self._search(snippet, asked["srsearch"], int(asked.get("srlimit", 10)))
            with self._lock:
                counting = "SELECT count(*) FROM articles WHERE articles MATCH ?"
                (total,) = self._database.execute(counting, [_match(asked["srsearch"])]).fetchone()
            query["searchinfo"] = {"totalhits": total}
            query["search"] = [
                {"pageid": row, "title": title, "snippet": _marked(text)} for row, title, text in rows
            ]
        if asked.get("generator") == "search":
            rows = self._search("text", asked["gsrsearch"], int(asked.get("gsrlimit", 10)))
            pages = [{"pageid": row[0], "title": row[1], "index": at} for at, row in enumerate(rows, 1)]
            for page, (_, _, text) in zip(
                pages[: _MOST_INTRODUCTIONS if "exintro" in asked else 1], rows, strict=False
            ):
                end = text.find("\n", _INTRODUCTION) if "exintro" in asked else -1
                page["extract"] = text if end < 0 else text[:end]
            if pages:
                query["pages"] = sorted(pages, key=lambda page: page["pageid"])
        return {"batchcomplete": True} | ({"query": query} if query else {})

    def close(self) -> None:
        self._database.close()

    def _search(self, column: str, search: str, most: int) -> list[Any]:
        select = (
            f"SELECT rowid, title, {column} FROM articles WHERE articles MATCH ? AND rank MATCH 'bm25(5, 1)' "
            "ORDER BY rank LIMIT ?"
        )
        with self._lock:
            return self._database.execute(select, [_match(search), min(most, _MOST_RESULTS)]).fetchall()


class Server(ThreadingHTTPServer):
    def __init__(self, articles: Articles) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.articles = articles
        self.address = f"http://127.0.0.1:{self.server_port}/w/api.php"
        self.requests = 0


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        self.server.requests += 1
        body = json.dumps(self.server.articles.answer(dict(parse_qsl(urlsplit(self.path).query)))).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def _match(search: str) -> str:
    terms = [(minus, f'"{phrase or word}"') for minus, phrase, word in _TERM.findall(search)]
    wanted = " ".join(term for minus, term in terms if not minus) or '""'
    return " NOT ".join([f"({wanted})", *(term for minus, term in terms if minus)])


def _marked(snippet: str) -> str:
    return html.escape(snippet).replace("\x01", '<span class="searchmatch">').replace("\x02", "</span>")
