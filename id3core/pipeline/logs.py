"""A job's log, and the way of its warnings and errors to the terminal."""

import logging
import os
import re
import sys
from pathlib import Path

log = logging.getLogger("id3core")

# Set when the main process shows the logs' messages itself, so that jobs need not.
RELAYED = "ID3CORE_RELAYS_LOGS"
_LINE_START = re.compile(r"^[\d-]{10} [\d:,]{12} ", re.MULTILINE)


class _Formatter(logging.Formatter):
    def __init__(self, subject: str, is_dated: bool) -> None:
        super().__init__()
        self.subject, self.is_dated = subject, is_dated

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        if record.levelno >= logging.WARNING:
            text = f"{record.levelname}: {self.subject}: {text}"
        return f"{self.formatTime(record)} {text}" if self.is_dated else text


class _LogFile(logging.FileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk must neither swallow the real error nor bury it under the log's."""
        if record.levelno >= logging.ERROR and RELAYED in os.environ:
            print(self.format(record).split(" ", 2)[2], file=sys.stderr)


def start_log(path: str, subject: str) -> None:
    file, terminal = _LogFile(path, "w", encoding="utf-8"), logging.StreamHandler()
    file.setFormatter(_Formatter(subject, is_dated=True))
    terminal.setFormatter(_Formatter(subject, is_dated=False))
    terminal.setLevel(logging.WARNING)
    log.handlers = [file] if RELAYED in os.environ else [file, terminal]
    log.propagate = False
    log.setLevel(logging.INFO)


def logged(path: str, level: str) -> list[str]:
    """The messages of one level, such as WARNING, in a job's log."""
    text = Path(path).read_text("utf-8", "replace") if Path(path).is_file() else ""
    return [entry.strip() for entry in _LINE_START.split(text) if entry.startswith(f"{level}: ")]
