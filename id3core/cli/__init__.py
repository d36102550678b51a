"""The `id3core` command. A command's module is imported only when it runs, so --help is quick."""

import logging
import os
import shutil
import sys
from collections.abc import Sequence
from importlib import import_module

from id3core.cli.advice import with_flags
from id3core.cli.arguments import build_parser
from id3core.errors import EXPECTED_ERRORS, message_of
from id3core.progress import clear_progress

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 130, 141


class _Terminal(logging.Handler):
    """Warnings stay. Progress shows only at a terminal, on one line that is overwritten."""

    def emit(self, record: logging.LogRecord) -> None:
        clear_progress()
        if record.levelno >= logging.WARNING:
            print(with_flags(record.getMessage()), file=sys.stderr)
        elif sys.stderr.isatty():
            line = record.getMessage().splitlines()[0][: shutil.get_terminal_size().columns - 1]
            print(line, end="", file=sys.stderr, flush=True)


def say(text: str) -> None:
    """Print a result, in UTF-8 whatever the locale."""
    clear_progress()
    sys.stdout.buffer.write(text.removesuffix("\n").encode(errors="replace") + b"\n")
    sys.stdout.buffer.flush()


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    log = logging.getLogger("id3core")
    log.handlers = [_Terminal()]
    log.setLevel(logging.INFO)
    try:
        return import_module(f"id3core.cli.{arguments.command}").run(arguments) or 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit would complain
        return PIPE_CLOSED
    except EXPECTED_ERRORS as error:
        log.error("id3core %s: %s", arguments.command, message_of(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        clear_progress()
