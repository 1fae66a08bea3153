"""The secret that the helper shares with its clients, and how they find and recognise the helper."""

import errno
import hmac
import http.client
import re
import secrets
import socket
from contextlib import closing
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from filelock import FileLock

from whichsense.errors import WhichsenseError
from whichsense.paths import write_private
from whichsense.wire import Challenge, ErrorReply, Proof

HOST = "127.0.0.1"
DEFAULT_PORT = 28734
_PROBE_SECONDS = 2
_ANSWER_SECONDS = 30
_LONGEST_ANSWER = 2**24
_OCCUPANTS = {
    "ours": "Whichsense is already running on port {}. `whichsense pair` prints its address.",
    "another helper": "Whichsense is already running on port {}, with another data folder. Use --port.",
    "no helper": "Another program is using port {}. Stop it, or choose another port with --port.",
}


class _Address(msgspec.Struct, frozen=True):
    format: Literal[1]
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]


def token(home: Path) -> str:
    """The data folder's token, made on first use in a file that only its owner can read."""
    file = home / "token"
    if not file.exists():
        with FileLock(home / "token.lock"):
            if not file.exists():
                write_private(file, secrets.token_hex(32).encode())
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
        answer = ask(port, "/v1/challenge", Proof, Challenge(nonce))
    except WhichsenseError:
        return "no helper"
    return "ours" if answer.proof == prove(secret, port, nonce) else "another helper"


def ask[Reply](port: int, path: str, shape: type[Reply], message: object = None, secret: str = "") -> Reply:
    """One request to a local port. Give the secret only for a port that has just proved to be ours."""
    headers = {"Authorization": f"Bearer {secret}"} if secret else {}
    seconds = _ANSWER_SECONDS if secret else _PROBE_SECONDS
    try:
        with closing(http.client.HTTPConnection(HOST, port, timeout=seconds)) as connection:
            body = None if message is None else msgspec.json.encode(message)
            connection.request("POST" if body else "GET", path, body, headers)
            with connection.getresponse() as response:
                answer = response.read(_LONGEST_ANSWER)
        if response.status != HTTPStatus.OK:
            problem = msgspec.json.decode(answer, type=ErrorReply).error
            raise WhichsenseError(problem.code, problem.message)
        return msgspec.json.decode(answer, type=shape)
    except (OSError, http.client.HTTPException, msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise WhichsenseError(
            "no_answer", f"Port {port} gave no answer that can be read. Restart the helper."
        ) from error


def listen(port: int, secret: str) -> socket.socket:
    """Takes the port, or says who has it."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            message = f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
            raise WhichsenseError("port_refused", message) from error
        raise WhichsenseError("port_in_use", _OCCUPANTS[who_listens(port, secret)].format(port)) from error


def record_port(home: Path, port: int) -> None:
    if port != last_port(home):
        write_private(home / "address.json", msgspec.json.encode(_Address(1, port)))


def last_port(home: Path) -> int | None:
    try:
        return msgspec.json.decode((home / "address.json").read_bytes(), type=_Address).port
    except FileNotFoundError, msgspec.DecodeError, UnicodeError:
        return None


def running_port(home: Path) -> int | None:
    """The port on which this data folder's helper answers now, if it does."""
    port = last_port(home)
    return port if port and who_listens(port, token(home)) == "ours" else None
