"""C5.0, through R's C50 package. It needs `Rscript` on PATH, or RSCRIPT set to one."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from benchmarks.peers.exchange import output_of, run_program
from benchmarks.peers.interface import Outcome, Split

DRIVER = Path(__file__).with_name("c50_driver.R")
SIZE = r"Size\s+Errors\s+(\d+)"  # C5.0 itself leaves empty leaves out of this
TIME = r"Time: ([\d.]+) secs"


def _rscript() -> str:
    return os.environ.get("RSCRIPT", "Rscript")


def _printed(pattern: str, printout: str) -> float:
    if not (found := re.search(pattern, printout)):
        raise SystemExit(f"C5.0 built no tree:\n{printout}")
    return float(found[1])


def version() -> str:
    return output_of([_rscript(), "-e", 'cat("C50", format(packageVersion("C50")))'])


def run(frame: pd.DataFrame, labels: pd.Series, splits: Sequence[Split]) -> list[Outcome]:
    """`seconds` includes R turning the rows into text; `reported_seconds` comes in tenths."""
    command = [_rscript(), str(DRIVER)]
    outcomes = run_program(command, frame, labels, splits, lambda text: int(_printed(SIZE, text)))
    return [replace(each, reported_seconds=_printed(TIME, each.printout)) for each in outcomes]
