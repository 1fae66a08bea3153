"""JSON replies, and the one shape that every failure takes."""

import logging

import msgspec
from flask import Response, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from whichsense.errors import WhichsenseError
from whichsense.wire import MAX_REQUEST_BYTES, error_reply, too_large

_log = logging.getLogger(__name__)
# Any other code is the request's own fault: 400.
_STATUS = {
    "not_paired": 401,
    "bad_host": 403,
    "bad_origin": 403,
    "no_consent": 403,
    "not_found": 404,
    "name_taken": 409,
    "too_large": 413,
    "busy": 429,
    "rate_limited": 429,
    "offline": 502,
    "source_failed": 502,
    "disk_full": 507,
    **dict.fromkeys(
        ["newer_data", "no_model", "outdated_model", "storage_failed", "unusable_dictionary"], 500
    ),
}


def reply(message: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(message), status, mimetype="application/json")


def json_body[Shape](shape: type[Shape], example: str) -> Shape:
    """The request's body, checked. `example` shows a client that got it wrong what to send."""
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise WhichsenseError("bad_request", f"{error}. Send JSON such as {example}.") from error


def code_for(reason: str) -> str:
    """The error code for an HTTP reason phrase: Not Found gives not_found."""
    return reason.lower().replace(" ", "_")


def failure(error: Exception) -> Response:
    if isinstance(error, RequestEntityTooLarge):
        error = too_large(request.max_content_length or MAX_REQUEST_BYTES)
    if isinstance(error, WhichsenseError):
        response = reply(error_reply(error), _STATUS.get(error.code, 400))
        if response.status_code == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
        return response
    if isinstance(error, HTTPException):
        problem = WhichsenseError(code_for(error.name), error.description or error.name)
        response = reply(error_reply(problem), error.code or 400)
        response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
        return response
    _log.error("The route %s failed", request.endpoint, exc_info=error)
    cause = error.strerror if isinstance(error, OSError) and error.strerror else type(error).__name__
    problem = WhichsenseError(
        "internal_server_error", f"The helper failed ({cause}). `whichsense service logs` says where."
    )
    return reply(error_reply(problem), 500)
