"""What every workflow job does around its work: keep a log and its provenance, and end on one
clear message."""

import gc
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from id3core.errors import EXPECTED_ERRORS, message_of
from id3core.files import Record, checksum, remove_partials, write_json
from id3core.pipeline.logs import log, start_log
from id3core.provenance import Provenance, installed_versions


@contextmanager
def job(snakemake: Any) -> Iterator[dict[str, str]]:
    """Yields the versions that it will record."""
    start_log(snakemake.log[0], snakemake.wildcards.get("dataset") or snakemake.rule)
    os.environ["POLARS_MAX_THREADS"] = str(snakemake.threads)
    record = snakemake.output.get("provenance")
    try:
        log.info("Started %s.", snakemake.rule)
        for output in snakemake.output:
            remove_partials(output)
        # These are asked again, as under conda the job's are not those of the main process.
        versions = installed_versions(snakemake.params.tracked["versions"])
        # Without a record, what a killed job leaves would be taken for the user's own.
        if record and not Path(record).exists():
            write_json(record, Provenance())
        yield versions
        if record:
            folder = Path(record).parents[1]
            outputs = [path for path in snakemake.output if path != record]
            read, wrote = _checksums(snakemake.input, folder), _checksums(outputs, folder)
            write_json(record, Provenance(versions, read, wrote))
        log.info("Finished.")
        gc.freeze()  # or exit would spend a tenth of a second collecting the libraries' objects
    except EXPECTED_ERRORS as error:
        log.error("%s", message_of(error))
        sys.exit(1)
    except KeyboardInterrupt:
        log.error("interrupted. Run again to go on from here.")
        sys.exit(1)
    except Exception:
        log.exception("This is a fault in id3core.")
        sys.exit(1)


def _checksums(paths: Iterable[str], folder: Path) -> dict[str, str]:
    """Of the results among `paths`. Hidden files only put the jobs in order."""
    inside = (Path(path) for path in paths if Path(path).is_relative_to(folder))
    names = (path.relative_to(folder).as_posix() for path in inside)
    return {name: checksum(folder / name) for name in names if "/." not in f"/{name}"}


def settings_of(snakemake: Any, record_type: type[Record]) -> Record:
    """The record that the rule was given by `tracked` in common.smk."""
    settings = snakemake.params.tracked["settings"]
    assert isinstance(settings, record_type)
    return settings
