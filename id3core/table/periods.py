"""Cut a table's rows into periods that follow one another in time."""

from collections.abc import Sequence

import numpy as np

from id3core.errors import InputError
from id3core.table.intervals import spell
from id3core.table.table import Table
from id3core.wording import counted

TESTED_SHARE = 0.5  # of the rows, the latest, are tested; the earlier ones only teach


def spell_time(table: Table, value: float) -> str:
    return spell(value, table.time_kind)


def count_times(times: np.ndarray) -> int:
    return len(np.unique(times))


def cut_periods(times: np.ndarray, shares: Sequence[float]) -> np.ndarray:
    """Each row's period, from 0 for the earliest, with about these shares of the rows.

    Rows with equal times are never parted, and no period is empty. What ties give to one period
    or take from it is shared among all the later ones.
    """
    _, time_of_row, rows_at = np.unique(times, return_inverse=True, return_counts=True)
    n_times, n_periods = len(rows_at), len(shares)
    if n_times < n_periods:
        raise InputError(
            f"`time` has {counted(n_times, 'distinct value')}, too few for {n_periods} periods."
        )
    rows_before = np.append(0, np.cumsum(rows_at))
    start, starts = 0, []
    for period in range(n_periods - 1):
        rows_left = len(times) - rows_before[start]
        wanted = rows_before[start] + rows_left * shares[period] / sum(shares[period:])
        nearest = int(np.abs(rows_before - wanted).argmin())
        later_periods = n_periods - period - 1
        start = min(max(nearest, start + 1), n_times - later_periods)
        starts.append(start)
    return np.searchsorted(starts, np.arange(n_times), "right").astype(np.int32)[time_of_row]


def forward_periods(times: np.ndarray, folds: int, validation_fraction: float = 0) -> np.ndarray:
    """Each row's period: from 1 in the later half, 0 for validation rows, and −1 before those."""
    training = 1 - TESTED_SHARE - validation_fraction
    tests = [TESTED_SHARE / folds] * folds
    if validation_fraction:
        return cut_periods(times, [training, validation_fraction, *tests]) - 1
    periods = cut_periods(times, [training, *tests])
    periods[periods == 0] = -1
    return periods
