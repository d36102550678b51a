"""Files for a peer that is another program. One process of it serves all splits.

The folder holds, with splits numbered from 0:

    levels.txt       a line a column, the target last: its number of categories, or 0 if numeric
    rows.csv         numbers, and categories as codes from 0; an empty field has no value
    N.train, N.test  row positions from 0, a line each

The program adds N.predictions (class codes, a line each), N.probabilities (a line a row, with a
number for each class, parted by spaces), N.seconds and N.printout. For a numeric target the
predictions are numbers, and there are no probabilities.
"""

import os
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from benchmarks.peers.interface import Outcome, Split, categorical_columns, is_regression


def output_of(command: Sequence[str]) -> str:
    """Raises TimeoutExpired if PEER_SECONDS is set and passes."""
    limit = float(os.environ.get("PEER_SECONDS", 0)) or None
    try:
        finished = subprocess.run(
            command, capture_output=True, text=True, check=False, timeout=limit
        )
    except FileNotFoundError:
        raise SystemExit(f"{command[0]} was not found; see docs/accuracy.md.") from None
    if finished.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{finished.stderr}")
    return finished.stdout.strip()


def _write_table(folder: Path, frame: pd.DataFrame, labels: pd.Categorical | pd.Series) -> None:
    coded = {name: pd.Categorical(frame[name]) for name in categorical_columns(frame)}
    columns = [*(coded.get(name, frame[name]) for name in frame), labels]
    levels, arrays = [], []
    for column in columns:
        if isinstance(column, pd.Categorical):
            levels.append(len(column.categories))
            arrays.append(pa.array(column.codes, mask=column.codes < 0))
        else:
            levels.append(0)
            arrays.append(pa.array(column))
    np.savetxt(folder / "levels.txt", levels, "%d")
    table = pa.table(arrays, names=[str(position) for position in range(len(arrays))])
    pyarrow.csv.write_csv(table, folder / "rows.csv", pa.csv.WriteOptions(include_header=False))


def run_program(
    command: Sequence[str],
    frame: pd.DataFrame,
    labels: pd.Series,
    splits: Sequence[Split],
    count_leaves: Callable[[str], int],
) -> list[Outcome]:
    """Run `command FOLDER N_SPLITS`. A row that the program leaves unclassified gets None."""
    target = labels if is_regression(labels) else pd.Categorical(labels)
    with TemporaryDirectory() as name:
        folder = Path(name)
        _write_table(folder, frame, target)
        for number, (training, test) in enumerate(splits):
            np.savetxt(folder / f"{number}.train", training, "%d")
            np.savetxt(folder / f"{number}.test", test, "%d")
        output_of([*command, name, str(len(splits))])

        def read(number: int) -> Outcome:
            predictions = np.loadtxt(folder / f"{number}.predictions", ndmin=1)
            probabilities = np.empty((len(predictions), 0))
            if isinstance(target, pd.Categorical):
                predictions = np.array([*target.categories, None], object)[predictions.astype(int)]
                probabilities = np.loadtxt(folder / f"{number}.probabilities", ndmin=2)
            seconds = float((folder / f"{number}.seconds").read_text())
            printout = (folder / f"{number}.printout").read_text()
            leaves = count_leaves(printout)
            return Outcome(predictions, probabilities, leaves, seconds, None, printout)

        return [read(number) for number in range(len(splits))]
