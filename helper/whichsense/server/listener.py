"""The waitress server.

Waitress stores a whole body before the application sees the request, and has one size limit for all.
The classes here choose the limit for each request from its headers.
"""

import copy
import logging
import socket
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from flask import Flask
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask
from waitress.utilities import Error

from whichsense.errors import WhichsenseError
from whichsense.server.guard import bears_token
from whichsense.server.replies import code_for
from whichsense.wire import MAX_REQUEST_BYTES, error_reply, too_large

# Hanging up on a client that is still sending can lose our reply, so a body up to this size is read
# and dropped before it is refused. A larger one is refused from its headers.
_MAX_DRAINED_BYTES = 32 * 2**20
# Waitress accepts no connection beyond its 100, so the quietest make room well before that.
_MAX_CONNECTIONS = 80


def make_server(
    app: Flask, listening: socket.socket, token: str, upload_limits: Mapping[str, int]
) -> BaseWSGIServer:
    """`upload_limits` gives, by path, the larger bodies that a paired client may send."""

    class Parser(HTTPRequestParser):
        # The published type stubs have these wrong.
        path: str
        body_rcv: Any
        error: Any
        limit = MAX_REQUEST_BYTES
        is_unstored = False

        def received(self, data: bytes) -> int:
            try:
                consumed = super().received(data)
            except OSError:
                # The rest of the upload is read and dropped, so that the client gets to hear why.
                with suppress(OSError):
                    self.body_rcv.buf.close()
                self.body_rcv.buf, self.is_unstored = _SmallBody(), True
                consumed = super().received(data)
            if self.is_unstored and self.completed:
                self.error = _NoRoomError("")
            return consumed

        def parse_header(self, header_plus: Any) -> None:
            super().parse_header(header_plus)
            if self.body_rcv is None:
                return
            limit = upload_limits.get(self.path)
            if limit and bears_token(self.headers.get("AUTHORIZATION", ""), token):
                self.limit = limit
                self.adj = copy.copy(self.adj)
                self.adj.max_request_body_size = limit + 1
            else:
                self.body_rcv.buf = _SmallBody()

    class Channel(HTTPChannel):
        parser_class = Parser
        error_task_class = _JsonErrorTask

        def add_channel(self, map: Any = None) -> None:
            # The published type stubs have this wrong.
            server: Any = self.server
            channels = list(server.active_channels.values())
            waiting = [channel for channel in channels if not channel.requests]
            if len(channels) >= _MAX_CONNECTIONS and waiting:
                min(waiting, key=lambda channel: channel.last_activity).handle_close()
            super().add_channel(map)

    # Waitress warns whenever a request waits for a thread, which fast hovering makes routine.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listening],
        ident="whichsense",
        max_request_body_size=_MAX_DRAINED_BYTES,
        recv_bytes=2**16,
        # Large enough that no reply passes through a temporary file.
        outbuf_overflow=2**24,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = Channel
    return server


class _NoRoomError(Error):
    code = 507
    reason = "Insufficient Storage"


class _SmallBody(OverflowableBuffer):
    """Stays in memory, since page text must not reach the disk. Past the limit it only counts."""

    def __init__(self) -> None:
        super().__init__(overflow=MAX_REQUEST_BYTES + 1)
        self._length = 0

    def append(self, s: bytes) -> None:
        self._length += len(s)
        if self._length <= MAX_REQUEST_BYTES:
            super().append(s)

    def __len__(self) -> int:
        return self._length


class _JsonErrorTask(ErrorTask):
    """Gives waitress's own refusals the shape of the application's."""

    # The published type stubs have these wrong.
    request: Any
    response_headers: list[tuple[str, str]]

    def execute(self) -> None:
        error = self.request.error
        if error.code == 413:
            problem = too_large(self.request.limit)
        elif isinstance(error, _NoRoomError):
            problem = WhichsenseError(
                "disk_full",
                "The disk for temporary files has no room for the upload. Free some space, "
                "or add the file with `whichsense dictionaries add`.",
            )
        else:
            problem = WhichsenseError(code_for(error.reason), f"The HTTP request was refused: {error.body}.")
        body = msgspec.json.encode(error_reply(problem))
        self.status = f"{error.code} {error.reason}"
        self.response_headers.append(("Content-Type", "application/json"))
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)
