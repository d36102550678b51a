"""What every workflow job does around its work: keep a log, and end on one clear message."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from id3core.errors import EXPECTED_ERRORS, message_of
from id3core.files import Record, remove_partials

log = logging.getLogger("id3core")


@contextmanager
def job(snakemake: Any) -> Iterator[None]:
    """Everything goes to the rule's log, and warnings to the terminal too."""
    dataset = snakemake.wildcards.get("dataset")
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    terminal.setFormatter(
        logging.Formatter(f"%(levelname)s: {dataset or snakemake.rule}: %(message)s")
    )
    file = logging.FileHandler(snakemake.log[0], "w", encoding="utf-8")
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.handlers, log.propagate = [terminal, file], False
    log.setLevel(logging.INFO)
    logging.raiseExceptions = False  # a full disk must not bury the real error under the log's
    try:
        log.info("Started %s.", snakemake.rule)
        for output in snakemake.output:
            remove_partials(output)
        yield
        log.info("Finished.")
    except EXPECTED_ERRORS as error:
        log.error("%s", message_of(error))
        sys.exit(1)
    except Exception:
        log.exception("This is a fault in id3core.")
        sys.exit(1)


def settings_of(snakemake: Any, record_type: type[Record]) -> Record:
    """The record that the rule was given by `tracked` in common.smk."""
    settings = snakemake.params.tracked["settings"]
    assert isinstance(settings, record_type)
    return settings
