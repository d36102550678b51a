"""Weka's trees. They need `java` from a JDK on PATH; WEKA_JAR names the jar."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from benchmarks.peers.exchange import output_of, run_program
from benchmarks.peers.interface import Outcome, Split

DEBIAN_JAR = "/usr/share/java/weka.jar"
DRIVER = Path(__file__).with_name("WekaDriver.java")
# An empty leaf is printed as ": null" by Id3, and with a weight of "(0.0)" by J48.
FILLED_LEAF = re.compile(r": v\d+\b(?! \(0\.0\))")


def _java() -> list[str]:
    jar = os.environ.get("WEKA_JAR", DEBIAN_JAR)
    return ["java", "-XX:MaxRAMPercentage=50", "-Xss64m", "-cp", jar]


def version() -> str:
    return f"Weka {output_of([*_java(), 'weka.core.Version']).split()[0]}"


def run(
    frame: pd.DataFrame, labels: pd.Series, splits: Sequence[Split], classifier: str
) -> list[Outcome]:
    """In the printout, column 2 is `a2`, and a column's first category in sorted order `v0`."""
    command = [*_java(), str(DRIVER), classifier]
    return run_program(command, frame, labels, splits, lambda tree: len(FILLED_LEAF.findall(tree)))
