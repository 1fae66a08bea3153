"""`whichsense annotate`"""

import codecs
import os
from collections.abc import Iterator
from typing import BinaryIO

import click

from whichsense.cli.options import engine_options
from whichsense.cli.terminal import print_json
from whichsense.engine import Whichsense
from whichsense.errors import WhichsenseError
from whichsense.messages import LookupReply, parse_request
from whichsense.parallel import in_order
from whichsense.wire import MAX_REQUEST_BYTES, ErrorReply, error_reply, too_large


@click.command()
@click.argument("requests", type=click.File("rb"), default="-")
@engine_options
def command(requests: BinaryIO, dictionaries: list[str] | None, merge: bool, ranker: str | None) -> None:
    """Answer the lookup requests in a file or on standard input, one JSON object a line.

    Each line gets one line in reply, in order. A bad line gets {"error": …} and the rest go on.

    \b
    echo '{"before": "a river ", "word": "bank"}' | whichsense annotate
    """
    replies = failures = 0
    with Whichsense(dictionaries=dictionaries, merge=merge, ranker=ranker) as engine:
        for reply in in_order(lambda line: _answer(engine, *line), enumerate(_lines(requests), 1)):
            print_json(reply)
            replies += 1
            failures += isinstance(reply, ErrorReply)
    if failures:
        click.echo(f'{failures:,} of {replies:,} lines got an "error" in reply.', err=True)


def _answer(engine: Whichsense, number: int, line: bytes) -> LookupReply | ErrorReply:
    try:
        if len(line) > MAX_REQUEST_BYTES:
            raise too_large()
        if not line.strip():
            raise WhichsenseError("bad_request", "The line is blank. Give one request on each line.")
        return engine.lookup(parse_request(line.removeprefix(codecs.BOM_UTF8)))
    except WhichsenseError as error:
        return error_reply(WhichsenseError(error.code, f"Line {number}: {error}"))


def _lines(requests: BinaryIO) -> Iterator[bytes]:
    """Each line, cut just past the size limit so that an endless one cannot fill the memory."""
    # A reader of its own: Python aborts if it has to close one that another thread still waits on.
    with os.fdopen(os.dup(requests.fileno()), "rb") as stream:
        while line := stream.readline(MAX_REQUEST_BYTES + 1):
            yield line.removesuffix(b"\n")
            while line and not line.endswith(b"\n"):
                line = stream.readline(MAX_REQUEST_BYTES)
