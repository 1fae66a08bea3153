"""What HTTP and `annotate` have in common: the size limit, the error message and the schema."""

import sys
from typing import Any

import msgspec

from whichsense.errors import WhichsenseError
from whichsense.messages import LookupReply, LookupRequest
from whichsense.pairing import Challenge, Proof

# Room for the longest context on both sides, even with every character escaped as \uXXXX.
MAX_REQUEST_BYTES = 2 * 2**20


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
