"""Downloads that resume where they broke off, and are verified where a checksum is known."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import requests
from filelock import FileLock

from whichsense.dictionaries.catalogue import Offer
from whichsense.dictionaries.limits import MAX_FILE
from whichsense.dictionaries.progress import Progress, Report
from whichsense.dictionaries.streams import check_size
from whichsense.dictionaries.workspace import safe_name
from whichsense.errors import WhichsenseError

_ATTEMPTS = 3
_TIMEOUT = 30
_CHUNK = 1 << 16


@contextmanager
def downloaded(offer: Offer, parent: Path, report: Report) -> Iterator[Path]:
    """The file, deleted once it has been used or found bad. After any other failure it stays, to resume."""
    folder = parent / f"{offer.name}-{hashlib.sha256(offer.address.encode()).hexdigest()[:8]}"
    with FileLock(folder.with_suffix(".lock")):
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / safe_name(urlsplit(offer.address).path)
        try:
            _fetch(offer, path, report)
            _verify(offer, path)
            yield path
        except WhichsenseError as error:
            if error.code not in ("download_failed", "name_taken", "disk_full", "storage_failed"):
                shutil.rmtree(folder, ignore_errors=True)
            raise
        shutil.rmtree(folder, ignore_errors=True)


def _fetch(offer: Offer, path: Path, report: Report) -> None:
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            if _continue(offer, path, report):
                return
        except requests.RequestException as error:
            if isinstance(error, requests.HTTPError):
                raise _failed(offer, f"the server answered {error.response.status_code}") from error
            if not attempts_left:
                raise _failed(offer, f"the connection failed ({type(error).__name__})") from error
    raise _failed(offer, "the server does not send the part that was asked for")


def _continue(offer: Offer, path: Path, report: Report) -> bool:
    """Whether the file is now whole. If not, it has been emptied for a fresh start."""
    path.touch()
    have = path.stat().st_size
    marker = path.with_name(".edition")
    headers = {"Accept-Encoding": "identity", "User-Agent": f"whichsense/{version('whichsense')}"}
    # Without a checksum or the server's word that the file is the same, two editions could be spliced.
    edition = marker.read_text("utf-8") if marker.exists() else ""
    if have and (edition or offer.sha256):
        headers |= {"Range": f"bytes={have}-"} | ({"If-Range": edition} if edition else {})
    with requests.get(offer.address, headers=headers, stream=True, timeout=_TIMEOUT) as response:
        span = response.headers.get("Content-Range", "")
        if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE and span == f"bytes */{have}":
            return True
        if response.status_code in (HTTPStatus.PARTIAL_CONTENT, HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE):
            if not span.startswith(f"bytes {have}-"):
                path.unlink()
                return False
        else:
            response.raise_for_status()
            have = 0
            path.write_bytes(b"")
            marker.write_text(_edition(response), "utf-8")
        total = offer.bytes
        with suppress(KeyError, ValueError):
            total = have + int(response.headers["Content-Length"])
        with path.open("ab") as file:
            for chunk in response.iter_content(_CHUNK):
                have += file.write(chunk)
                check_size(path, "contents", max(have, total), MAX_FILE)
                report(Progress(offer.name, "downloading", min(1, have / total) if total else None))
    return True


def _edition(response: requests.Response) -> str:
    """If-Range takes a strong entity tag or a date."""
    tag = response.headers.get("ETag", "")
    return tag if tag.startswith('"') else response.headers.get("Last-Modified", "")


def _verify(offer: Offer, path: Path) -> None:
    if not offer.sha256:
        return
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if digest != offer.sha256.lower():
        raise WhichsenseError(
            "bad_checksum",
            f"The download of {offer.title} does not match its checksum, so it was deleted. Try again, "
            f"or fetch {offer.address} yourself and add the file.",
        )


def _failed(offer: Offer, reason: str) -> WhichsenseError:
    return WhichsenseError(
        "download_failed",
        f"{offer.title} could not be downloaded from {offer.address}: {reason}. "
        "Check the connection and add it again; the download goes on from where it stopped.",
    )
