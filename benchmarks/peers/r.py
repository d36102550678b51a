"""C5.0 and rpart, from R. They need `Rscript` on PATH, or RSCRIPT set to one."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from benchmarks.peers.exchange import output_of, run_program
from benchmarks.peers.interface import Outcome, Split

DRIVER = Path(__file__).with_name("driver.R")
C50_SIZE = r"Size\s+Errors\s+(\d+)"  # C5.0 itself leaves empty leaves out of this
C50_TIME = r"Time: ([\d.]+) secs"
RPART_LEAF = re.compile(r" \*$", re.MULTILINE)


def rscript() -> str:
    return os.environ.get("RSCRIPT", "Rscript")


def _printed(pattern: str, printout: str) -> float:
    if not (found := re.search(pattern, printout)):
        raise SystemExit(f"C5.0 built no tree:\n{printout}")
    return float(found[1])


def version(package: str) -> str:
    number = output_of([rscript(), "-e", f'cat(format(packageVersion("{package}")))'])
    return f"{package} {number}"


def run_c50(frame: pd.DataFrame, labels: pd.Series, splits: Sequence[Split]) -> list[Outcome]:
    """`seconds` includes R turning the rows into text; `reported_seconds` comes in tenths."""
    command = [rscript(), str(DRIVER), "c50"]
    outcomes = run_program(
        command, frame, labels, splits, lambda tree: int(_printed(C50_SIZE, tree))
    )
    return [replace(each, reported_seconds=_printed(C50_TIME, each.printout)) for each in outcomes]


def run_rpart(
    frame: pd.DataFrame, labels: pd.Series, splits: Sequence[Split], recipe: str
) -> list[Outcome]:
    """`recipe` is one of those in driver.R."""
    command = [rscript(), str(DRIVER), recipe]
    return run_program(command, frame, labels, splits, lambda tree: len(RPART_LEAF.findall(tree)))
