"""Find the attributes that alone give the class away.

Each is judged by the rule that gives every value, or interval of numbers, its commonest class.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from id3core.errors import setting
from id3core.ingest.prepare.attributes import Candidate
from id3core.ingest.prepare.groups import has_fractional_values
from id3core.ingest.prepare.identifiers import MOST_PLAIN_VALUES
from id3core.table.intervals import apply_edges
from id3core.table.splits import random_stream
from id3core.table.table import MISSING, Column, Table
from id3core.wording import all_quoted, counted

FEWEST_ROWS = 50
FEWEST_BASELINE_ERRORS = 10
# A leak's errors are within both of these shares: of the rows, and of the baseline's errors.
# Only the second applies to a column that may be an id, as a little noise does not make that safe.
MOST_OF_ROWS = 0.03
MOST_OF_BASELINE = 0.2
# A rule is tried on all rows only if its errors are within this share of a balanced sample.
MOST_OF_SAMPLE = 0.2
SAMPLED_A_SIDE = 2_000
MOST_NOTES = 5

# From a column and the classes, a whole number from 0 for each row. Rows that share it are alike.
Keys = Callable[[Column, np.ndarray], np.ndarray]


class Leak(NamedTuple):
    attribute: Candidate
    keys: Keys
    errors: int


def leak_notes(table: Table, candidates: Sequence[Candidate]) -> list[str]:
    leaks = sorted(_find_leaks(table, candidates), key=lambda leak: leak.errors)
    notes = [_note(leak, table) for leak in leaks[:MOST_NOTES]]
    if others := [leak.attribute.name for leak in leaks[MOST_NOTES:]]:
        notes.append(f"The class is also given away by {all_quoted(others)}.")
    return notes


def _find_leaks(table: Table, candidates: Sequence[Candidate]) -> list[Leak]:
    classes = table.target.data
    is_commonest = classes == np.bincount(classes).argmax()
    baseline_errors = np.count_nonzero(~is_commonest)
    if len(table) < FEWEST_ROWS or baseline_errors < FEWEST_BASELINE_ERRORS:
        return []
    sample = _balanced_sample(is_commonest)
    groups = np.arange(len(table)) if table.groups is None else table.groups

    def leak_in(attribute: Candidate, column: Column) -> Leak | None:
        for keys in _ways_to_tell(attribute, len(table)):
            sampled = keys(column.take(sample), classes[sample])
            if _errors(sampled, classes[sample]) > MOST_OF_SAMPLE * len(sample):
                continue
            of_rows = keys(column, classes)
            # What one row or group alone teaches is learned by heart, so it gets the baseline.
            shared = _is_shared(of_rows, groups)
            errors = _errors(of_rows[shared], classes[shared])
            errors += int(np.count_nonzero(~shared & ~is_commonest))
            is_exact_enough = errors <= MOST_OF_ROWS * len(table) or _may_be_id(
                attribute, keys, table
            )
            if is_exact_enough and errors <= MOST_OF_BASELINE * baseline_errors:
                return Leak(attribute, keys, errors)
        return None

    found = (leak_in(each, each.parsed.column) for each in candidates if each.parsed)
    return [leak for leak in found if leak]


def _may_be_id(attribute: Candidate, keys: Keys, table: Table) -> bool:
    many = max(MOST_PLAIN_VALUES, 2 * len(table.target.values))
    if keys is not _by_value or attribute.distinct <= many or attribute.parsed is None:
        return False
    return not has_fractional_values(attribute.parsed.column)


def _balanced_sample(is_commonest: np.ndarray) -> np.ndarray:
    """As many rows of the commonest class as of the others, where there are enough."""
    commonest, others = np.flatnonzero(is_commonest), np.flatnonzero(~is_commonest)
    random, size = random_stream("leaks"), min(SAMPLED_A_SIDE, len(others))
    sides = [
        random.choice(rows, min(size, len(rows)), replace=False) for rows in (commonest, others)
    ]
    return np.concatenate(sides)


def _ways_to_tell(attribute: Candidate, n_rows: int) -> list[Keys]:
    ways: list[Keys] = [_by_presence] if attribute.missing else []
    if attribute.kind != "categorical":
        ways.append(_by_interval)
    if 2 * attribute.distinct <= n_rows:
        ways.append(_by_value)
    return ways


def _by_presence(column: Column, classes: np.ndarray) -> np.ndarray:
    is_missing = column.data == MISSING if column.kind == "categorical" else np.isnan(column.data)
    return is_missing.astype(np.int64)


def _by_value(column: Column, classes: np.ndarray) -> np.ndarray:
    if column.kind == "categorical":
        return column.data.astype(np.int64) - MISSING
    return np.unique(column.data, return_inverse=True)[1]


def _by_interval(column: Column, classes: np.ndarray) -> np.ndarray:
    """One interval a class, with the classes in the order of their medians."""
    is_present = ~np.isnan(column.data)
    numbers, labels = column.data[is_present], classes[is_present]
    by_class = np.split(numbers[np.argsort(labels, kind="stable")], np.cumsum(np.bincount(labels)))
    rising = [np.sort(each) for each in by_class if len(each)]
    rising.sort(key=lambda each: each[len(each) // 2])
    edges = sorted(_best_cut(lower, upper) for lower, upper in pairwise(rising))
    return apply_edges(column.data, edges).astype(np.int64) - MISSING


def _best_cut(lower: np.ndarray, upper: np.ndarray) -> float:
    """The number that best parts two sorted arrays: `lower` up to it, and `upper` above it."""
    gained, lost = lower.searchsorted(lower, "right"), upper.searchsorted(lower, "right")
    return lower[np.argmax(gained - lost)]


def _errors(keys: np.ndarray, classes: np.ndarray) -> int:
    """The rows that are not of their key's commonest class."""
    n_classes = int(classes.max(initial=0)) + 1
    pairs, rows = np.unique(keys * n_classes + classes, return_counts=True)
    right = np.zeros(keys.max(initial=0) + 1, np.int64)
    np.maximum.at(right, pairs // n_classes, rows)
    return len(keys) - int(right.sum())


def _is_shared(keys: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each row, whether another group has its key too."""
    one_group = np.empty(keys.max() + 1, groups.dtype)
    one_group[keys] = groups
    rows_of_other_groups = np.bincount(keys, groups != one_group[keys])
    return rows_of_other_groups[keys] > 0


def _note(leak: Leak, table: Table) -> str:
    name, n_values = leak.attribute.name, leak.attribute.distinct
    subject = f'Whether "{name}" has a value' if leak.keys is _by_presence else f'"{name}" alone'
    rows = f"all but {leak.errors:,} of the" if leak.errors else "all"
    note = (
        f"{subject} gives the class away, in {rows} {counted(len(table), 'row')}. If it is not "
        f"known before the class is, set {setting('drop', [name])}."
    )
    if _may_be_id(leak.attribute, leak.keys, table) and table.times is None:
        note += (
            f" If its {n_values:,} values stand for people or things that new rows will not "
            f"share, set {setting('group', name)}."
        )
    return note
