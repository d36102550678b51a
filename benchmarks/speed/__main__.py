"""Print the table of docs/performance.md: python -m benchmarks.speed [PART…]"""

import argparse
import os
import platform
from dataclasses import astuple
from importlib.metadata import version

from benchmarks.speed import (
    boosters,
    commands,
    features,
    fitting,
    many_classes,
    regression,
    scaling,
    using,
)
from id3core.model.fit import compile_kernels

PARTS = {
    "boosters": boosters.boosters,
    "large": fitting.large,
    "real": fitting.real,
    "shapes": fitting.shapes,
    "options": fitting.options,
    "regression": regression.regression,
    "many-classes": many_classes.many_classes,
    "predicting": using.predicting,
    "exporting": using.exporting,
    "curves": using.curves,
    "preparing": commands.preparing,
    "command-line": commands.command_line,
    "workflow": commands.workflow,
    "baselines": commands.baselines,
    "large-workflow": commands.large_workflow,
    "scaling": scaling.scaling,
    "features": features.features,
}
VERDICTS = {True: "met", False: "**missed**", None: ""}
LIBRARIES = ("numba", "numpy", "pandas", "polars", "pyarrow", "scikit-learn", "snakemake", "ydf")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"some of {', '.join(PARTS)}")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    os.environ.setdefault("PEER_SECONDS", "90")
    compile_kernels()
    versions = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    print(f"Python {platform.python_version()}, {versions}; {os.cpu_count()} cores.\n")
    print("| work | id3core | beside | result | target | |\n|---|---|---|---|---|---|")
    for part in parts:
        for line in PARTS[part]():
            *cells, met = astuple(line)
            print(f"| {' | '.join(cells)} | {VERDICTS[met]} |", flush=True)


if __name__ == "__main__":
    main()
