"""The messages around a lookup, the limit on their size, and the schema of them all."""

import sys
from typing import Annotated, Any

import msgspec

from whichsense.errors import WhichsenseError
from whichsense.messages import LookupReply, LookupRequest

# Room for the longest context on both sides, even with every character escaped as \uXXXX.
MAX_REQUEST_BYTES = 2 * 2**20


class Challenge(msgspec.Struct, frozen=True):
    """Asks the helper to show that it knows the token."""

    # The lookahead is there because Python's `$` also matches before a final newline.
    nonce: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32,128}$(?!\n)")]


class Proof(msgspec.Struct, frozen=True):
    """The answer to a challenge."""

    proof: str


class Problem(msgspec.Struct, frozen=True):
    """A stable code for programs, and a sentence for people."""

    code: str
    message: str


class ErrorReply(msgspec.Struct, frozen=True):
    """Stands in for any reply when its request fails."""

    error: Problem


class Status(msgspec.Struct, frozen=True):
    """The running helper: its version, its folders and its enabled dictionaries."""

    version: str
    home: str
    extension: dict[str, str]
    dictionaries: list[str]
    extension_version: Annotated[
        str, msgspec.Meta(description="Of the extension that asked last; empty if none has since the start")
    ]


def error_reply(error: WhichsenseError) -> ErrorReply:
    return ErrorReply(Problem(error.code, error.message))


def too_large(limit: int = MAX_REQUEST_BYTES) -> WhichsenseError:
    return WhichsenseError("too_large", f"The request is over the limit of {limit:,} bytes. Send less.")


def schema() -> dict[str, Any]:
    """The JSON Schema of every message, each under `$defs`."""
    messages = [LookupRequest, LookupReply, ErrorReply, Challenge, Proof, Status]
    _, definitions = msgspec.json.schema_components(messages)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Whichsense messages, version 1",
        "$defs": definitions,
    }


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(schema())) + b"\n")
