"""Print a page to PDF in a real browser, and read the paper."""

import base64
import json
import os
import shutil
import socket
import subprocess
import time
import unicodedata
from contextlib import contextmanager

import pytest

A4_CM = {"width": 21.0, "height": 29.7}
FIREFOX_PREFERENCES = {
    "marionette.port": 0,  # any free one, which Firefox writes into the profile
    # Marionette switches off updates and telemetry. These stop what is left.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # As in older releases, so that the page cannot come to rely on it.
    "layout.css.details-content.enabled": False,
}


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"there is no `{names[0]}` on the PATH")


def pages_of(pdf):
    """The words on each page."""
    command = [program("pdftotext"), "-layout", "-", "-"]
    text = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()
    text = unicodedata.normalize("NFKC", text)  # which parts ligatures into their letters
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def print_in_chromium(browser, path):
    with browser.new_page(offline=True) as page:
        page.goto(path.as_uri())
        return page.pdf(format="A4")


def print_in_firefox(profile, path):
    """Playwright cannot drive stock Firefox, so this speaks its own protocol, Marionette."""
    with (
        _firefox(profile) as port,
        socket.create_connection(("127.0.0.1", port), timeout=120) as connection,
        connection.makefile("rb") as replies,
    ):

        def ask(command, **parameters):
            message = json.dumps([0, 0, f"WebDriver:{command}", parameters])
            connection.sendall(f"{len(message)}:{message}".encode())
            *_, error, result = _read_message(replies)
            assert error is None, error
            return result

        _read_message(replies)  # the greeting
        ask("NewSession")
        ask("Navigate", url=path.as_uri())
        return base64.b64decode(ask("Print", page=A4_CM)["value"])


def _read_message(stream):
    """A message is its length, a colon and JSON."""
    length = b""
    while (character := stream.read(1)) != b":":
        assert character, "Firefox closed the connection"
        length += character
    return json.loads(stream.read(int(length)))


@contextmanager
def _firefox(profile):
    """Yields the port on which it listens."""
    preferences = [
        f"user_pref({json.dumps(name)}, {json.dumps(value)});"
        for name, value in FIREFOX_PREFERENCES.items()
    ]
    (profile / "user.js").write_text("\n".join(preferences))
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote"]
    environment = os.environ | {"HOME": str(profile), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    with subprocess.Popen([*command, "--profile", profile], env=environment) as process:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + 120
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, "no Firefox started"
                time.sleep(0.1)
            yield int(port.read_text())
        finally:
            process.terminate()
