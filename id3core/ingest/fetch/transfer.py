"""Fetch one URL, trying again only after a transient fault."""

import io
import logging
import time

import requests
from urllib3.exceptions import InvalidHeader, ProtocolError
from urllib3.util import Retry

from id3core.errors import InputError, without_secrets
from id3core.ingest.limits import check_bytes

log = logging.getLogger(__name__)

CONNECT_SECONDS = 4.0
SILENCE_SECONDS = 15.0
PROGRESS_SECONDS = 5.0
RETRY_PAUSES = (0.3, 1.0)
LONGEST_PAUSE = 15.0
TRANSIENT_STATUSES = {408, 429, 500, 502, 503, 504}


class UnreachableError(InputError):
    """The host does not answer, so its other addresses are not worth trying."""


class _TransientError(Exception):
    """A fault that another attempt may not meet, after the pause that the server asks for."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def get_url(url: str) -> bytes:
    name, pauses = without_secrets(url), list(RETRY_PAUSES)
    while True:
        try:
            return _attempt(url, name)
        except _TransientError as fault:
            if not pauses:
                raise InputError(f"{name}: {fault}, {len(RETRY_PAUSES) + 1} times.") from None
            pause = max(pauses.pop(0), min(fault.retry_after, LONGEST_PAUSE))
            log.info("%s: %s; trying again in %g s.", name, fault, pause)
            time.sleep(pause)


def _attempt(url: str, name: str) -> bytes:
    with _request(url, name) as reply:
        status = f"the server answered {reply.status_code} {reply.reason}"
        if reply.status_code in TRANSIENT_STATUSES:
            raise _TransientError(status, _retry_after(reply))
        if reply.status_code != 200:
            raise InputError(f"{name}: {status}.")
        try:
            return _receive(reply, name)
        except requests.RequestException as error:
            raise _TransientError("the transfer was cut off") from error


def _retry_after(reply: requests.Response) -> float:
    try:
        return Retry().parse_retry_after(reply.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0


def _request(url: str, name: str) -> requests.Response:
    """The library's own errors are not passed on, as they quote the whole URL."""
    try:
        return requests.get(url, stream=True, timeout=(CONNECT_SECONDS, SILENCE_SECONDS))
    except requests.exceptions.SSLError as error:
        cause = getattr(error.args[0], "reason", "its certificate was refused")
        raise UnreachableError(f"{name}: no verified TLS connection ({cause}).") from None
    except requests.Timeout:
        raise UnreachableError(f"{name}: the server did not answer in time.") from None
    except requests.ConnectionError as error:
        if error.args and isinstance(error.args[0], ProtocolError):
            raise _TransientError("the server dropped the connection") from None
        raise UnreachableError(f"{name}: the server cannot be reached.") from None
    except requests.TooManyRedirects:
        raise InputError(f"{name}: the server redirects without end.") from None
    except (requests.RequestException, ValueError):
        raise InputError(
            f"{name}: this address, or one that it redirects to, is not valid. In a password, "
            "write / as %2F, ? as %3F and # as %23."
        ) from None


def _receive(reply: requests.Response, name: str) -> bytes:
    length = reply.headers.get("Content-Length", "")
    expected = int(length) if length.isdecimal() else 0
    check_bytes(expected, name)
    total = f" of {expected / 1e6:.1f}" if expected else ""
    body = io.BytesIO()
    reported = time.monotonic()
    for block in reply.iter_content(2**16):
        body.write(block)
        check_bytes(body.tell(), name)
        if time.monotonic() - reported >= PROGRESS_SECONDS:
            log.info("%s: %.1f%s MB so far.", name, body.tell() / 1e6, total)
            reported = time.monotonic()
    return body.getvalue()
