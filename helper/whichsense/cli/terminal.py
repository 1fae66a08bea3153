"""Writing dictionary text so that a terminal shows it and never obeys it."""

import re
import sys

import click
import msgspec

# Controls start escape sequences; the rest break a line or reorder it.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text on one line, with a space for each control character."""
    return _UNSAFE.sub(" ", text)


def say(text: str) -> None:
    click.echo(printable(text))


def print_json(message: object) -> None:
    """Write one line of UTF-8 JSON at once, escaping the controls that JSON itself lets through."""
    line = _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", msgspec.json.encode(message).decode())
    sys.stdout.buffer.write(line.encode() + b"\n")
    sys.stdout.buffer.flush()
