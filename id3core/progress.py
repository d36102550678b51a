"""The one line of progress that is overwritten at a terminal."""

import sys


def clear_progress() -> None:
    if sys.stderr.isatty():
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)
