"""Say where a file first differs from the one that it should be."""

import filecmp
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from id3core.errors import InputError

ROUNDING, LAST_DIGITS = 1e-9, 1e-15
SHOWN = 60  # characters on each side of the first that differs


def first_difference(path: Path, expected: Path) -> str | None:
    if not path.is_file():
        return "it is missing"
    if filecmp.cmp(path, expected, shallow=False):
        return None
    is_parquet = path.suffix == ".parquet"
    for number, (line, right) in enumerate(zip_longest(_lines(path), _lines(expected)), 1):
        where = f"line {number}"
        if is_parquet:
            where = f"row {number - 2}" if number > 1 else "the header"
        if line is None or right is None:
            return f"it {'ends before' if line is None else 'should end before'} {where}"
        if line != right:
            at = next(
                at for at, (one, other) in enumerate(zip_longest(line, right)) if one != other
            )
            return f"{where} has {_around(line, at)} in place of {_around(right, at)}"
    return None


def is_rounding(again: ArrayLike, recorded: ArrayLike) -> np.ndarray:
    """Whether numbers differ by no more than two processors' arithmetic may."""
    return np.isclose(again, recorded, rtol=ROUNDING, atol=0, equal_nan=True)


def forgive_rounding(again: np.ndarray, recorded: np.ndarray) -> None:
    np.copyto(again, recorded, where=is_rounding(again, recorded))


def forgive_rounding_of_targets(
    again: np.ndarray, recorded: np.ndarray, targets: np.ndarray
) -> None:
    """By their spread, since a billionth of a target such as 10⁹ ± 1 is a real difference."""
    spread = np.ptp(np.quantile(targets, (0.25, 0.75)))  # which one outlier cannot widen
    is_close = np.isclose(again, recorded, rtol=LAST_DIGITS, atol=ROUNDING * spread)
    np.copyto(again, recorded, where=is_close)


def _lines(path: Path) -> Iterator[str]:
    if path.suffix != ".parquet":
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            yield from (line.rstrip("\n") for line in file)
        return
    try:
        frame = pl.read_parquet(path.read_bytes())
    except pl.exceptions.PolarsError as error:
        raise InputError(f"{path} cannot be read as Parquet.") from error
    yield ",".join(frame.columns)
    yield from (",".join(map(str, row)) for row in frame.iter_rows())


def _around(line: str, at: int) -> str:
    start, end = max(at - SHOWN, 0), at + SHOWN
    return repr(f"{'…' if start else ''}{line[start:end].strip()}{'…' if line[end:] else ''}")
