"""The secret that the helper shares with its clients, and how they find and recognise the helper."""

import hmac
import http.client
import re
import secrets
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from whichsense.errors import WhichsenseError

HOST = "127.0.0.1"
DEFAULT_PORT = 28734
_PROBE_SECONDS = 2


class Challenge(msgspec.Struct, frozen=True):
    """Asks the helper to show that it knows the token."""

    # The lookahead is there because Python's `$` also matches before a final newline.
    nonce: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32,128}$(?!\n)")]


class Proof(msgspec.Struct, frozen=True):
    """The answer to a challenge."""

    proof: str


class _Address(msgspec.Struct, frozen=True):
    format: Literal[1]
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]


def token(home: Path) -> str:
    """The data folder's token, made on first use in a file that only its owner can read."""
    file = home / "token"
    if not file.exists():
        _write_private(file, secrets.token_hex(32).encode())
    file.chmod(0o600)
    content = file.read_bytes().strip()
    if not re.fullmatch(rb"[0-9a-f]{64}", content):
        raise WhichsenseError("bad_token_file", f"{file} is damaged. Delete it, then pair again.")
    return content.decode()


def pairing_address(port: int, secret: str) -> str:
    # A fragment is never sent to a server, so it reaches no log.
    return f"http://{HOST}:{port}/#token={secret}"


def prove(secret: str, port: int, nonce: str) -> str:
    """Naming the port stops a server on another port from relaying the challenge to the helper."""
    return hmac.new(secret.encode(), f"whichsense-helper:{port}:{nonce}".encode(), "sha256").hexdigest()


def who_listens(port: int, secret: str) -> Literal["ours", "another helper", "no helper"]:
    """Challenge whatever is on a local port, without giving the token away."""
    nonce = secrets.token_hex(16)
    try:
        with closing(http.client.HTTPConnection(HOST, port, timeout=_PROBE_SECONDS)) as connection:
            body = msgspec.json.encode(Challenge(nonce))
            connection.request("POST", "/v1/challenge", body, {"Content-Type": "application/json"})
            answer = msgspec.json.decode(connection.getresponse().read(1024), type=Proof)
    except (OSError, http.client.HTTPException, msgspec.DecodeError, UnicodeError):
        return "no helper"
    return "ours" if answer.proof == prove(secret, port, nonce) else "another helper"


def record_port(home: Path, port: int) -> None:
    _write_private(home / "address.json", msgspec.json.encode(_Address(1, port)))


def running_port(home: Path) -> int | None:
    """The port on which this data folder's helper answers now, if it does."""
    try:
        port = msgspec.json.decode((home / "address.json").read_bytes(), type=_Address).port
    except (FileNotFoundError, msgspec.DecodeError):
        return None
    return port if who_listens(port, token(home)) == "ours" else None


def _write_private(file: Path, content: bytes) -> None:
    # A temporary file is born closed to other users, and the rename shows it whole or not at all.
    with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(file)
