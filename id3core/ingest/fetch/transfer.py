"""Fetch one URL, trying again only after a transient fault."""

import io
import logging
import time

import requests
from urllib3.exceptions import ProtocolError

from id3core.errors import InputError
from id3core.ingest.limits import check_bytes

log = logging.getLogger(__name__)

CONNECT_SECONDS = 4.0
SILENCE_SECONDS = 15.0
PROGRESS_SECONDS = 5.0
RETRY_PAUSES = (0.3, 1.0)
TRANSIENT_STATUSES = {408, 429, 500, 502, 503, 504}


class UnreachableError(InputError):
    """The host does not answer, so its other addresses are not worth trying."""


class _TransientError(Exception):
    """A fault that another attempt may not meet."""


def get_url(url: str) -> bytes:
    pauses = list(RETRY_PAUSES)
    while True:
        try:
            return _attempt(url)
        except _TransientError as fault:
            if not pauses:
                raise InputError(f"{url}: {fault}, {len(RETRY_PAUSES) + 1} times.") from fault
            log.info("%s: %s; trying again.", url, fault)
            time.sleep(pauses.pop(0))


def _attempt(url: str) -> bytes:
    with _request(url) as reply:
        status = f"the server answered {reply.status_code} {reply.reason}"
        if reply.status_code in TRANSIENT_STATUSES:
            raise _TransientError(status)
        if reply.status_code != 200:
            raise InputError(f"{url}: {status}.")
        try:
            return _receive(reply, url)
        except requests.RequestException as error:
            raise _TransientError("the transfer was cut off") from error


def _request(url: str) -> requests.Response:
    try:
        return requests.get(url, stream=True, timeout=(CONNECT_SECONDS, SILENCE_SECONDS))
    except requests.exceptions.SSLError as error:
        raise UnreachableError(f"{url}: no verified TLS connection ({error}).") from error
    except requests.Timeout as error:
        raise UnreachableError(f"{url}: the server did not answer in time.") from error
    except requests.ConnectionError as error:
        if error.args and isinstance(error.args[0], ProtocolError):
            raise _TransientError("the server dropped the connection") from error
        raise UnreachableError(f"{url}: the server cannot be reached.") from error
    except (requests.RequestException, ValueError) as error:
        raise InputError(f"{url}: {error}") from error


def _receive(reply: requests.Response, url: str) -> bytes:
    length = reply.headers.get("Content-Length", "")
    expected = int(length) if length.isdecimal() else 0
    check_bytes(expected, url)
    total = f" of {expected / 1e6:.1f}" if expected else ""
    body = io.BytesIO()
    reported = time.monotonic()
    for block in reply.iter_content(2**16):
        body.write(block)
        check_bytes(body.tell(), url)
        if time.monotonic() - reported >= PROGRESS_SECONDS:
            log.info("%s: %.1f%s MB so far.", url, body.tell() / 1e6, total)
            reported = time.monotonic()
    return body.getvalue()
