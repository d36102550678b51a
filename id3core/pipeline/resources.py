"""What a job asks of the machine, by the size of its input files."""

import math
from collections.abc import Iterable
from pathlib import Path

MOST_THREADS = 8
BASE_MEMORY_MB = 600
BASE_MINUTES = 5

PACKED = (".bz2", ".gz", ".ods", ".parquet", ".xlsx", ".xz", ".zip")
USUAL_PACKING = 10


def _megabytes(inputs: Iterable[str]) -> float:
    """A file yet to be made raises FileNotFoundError, so that Snakemake asks again later."""
    files = list(map(Path, inputs))
    # The mark of a finished download stands for the files beside it.
    marks = [file for file in files if file.match("raw/.fetched") and file.exists()]
    files += (file for mark in marks for file in mark.parent.iterdir())
    sizes = (f.stat().st_size * (USUAL_PACKING if f.suffix in PACKED else 1) for f in files)
    return sum(sizes) / 2**20


def threads_to_request(inputs: Iterable[str]) -> int:
    """One more for each doubling past a megabyte."""
    try:
        return min(1 + int(math.log2(max(_megabytes(inputs), 1))), MOST_THREADS)
    except FileNotFoundError:  # a dry run needs a number; a real one asks again before the job
        return 1


def memory_to_request(inputs: Iterable[str], per_mb: float) -> int:
    return math.ceil(BASE_MEMORY_MB + _megabytes(inputs) * per_mb)


def minutes_to_request(inputs: Iterable[str], per_mb: float) -> int:
    return math.ceil(BASE_MINUTES + _megabytes(inputs) * per_mb)
