"""Shuffle rows, hold some out, and divide the rest into folds. A group is never parted.

The folds of a table with times are periods, and each is tested on what earlier ones teach.
"""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from id3core.errors import InputError
from id3core.table.periods import TESTED_SHARE, count_times, forward_periods
from id3core.table.samples import spread_over_range, stratified_order, stratified_within_periods
from id3core.table.table import Table
from id3core.wording import counted, listed

VALIDATION = 0  # in place of a fold, which count from 1
TRAINING = -1  # under time order, the earliest rows, which every fold trains on
FEW_ROWS_A_FOLD = 10


class Splits(NamedTuple):
    """Both arrays are by repeat and row."""

    fold: np.ndarray
    order: np.ndarray  # the row's place in the shuffle

    @property
    def n_folds(self) -> int:
        return int(self.fold[0].max())

    @property
    def is_in_time(self) -> bool:
        return TRAINING in self.fold[0]

    @property
    def is_tested(self) -> np.ndarray:
        return self.fold > VALIDATION

    def validation_fold(self, fold: int) -> int:
        """The label of the rows that a fold prunes on. Under time order, the period before it."""
        return fold - 1 if self.is_in_time and VALIDATION in self.fold[0] else VALIDATION

    def training_folds(self, fold: int) -> list[int]:
        """The labels of the rows that a fold trains on."""
        labels = range(TRAINING, fold) if self.is_in_time else range(1, self.n_folds + 1)
        set_aside = (fold, self.validation_fold(fold))
        return [label for label in labels if label not in set_aside]

    def baseline_folds(self, fold: int) -> list[int]:
        """Those that guessing goes by. Under time order, the whole past, as for any learner."""
        return list(range(TRAINING, fold)) if self.is_in_time else self.training_folds(fold)


def random_stream(*key: object) -> np.random.Generator:
    """Random numbers that depend on `key` and on nothing else in the run."""
    return np.random.default_rng(int.from_bytes(hashlib.sha256(repr(key).encode()).digest()))


def _group_of_row(table: Table) -> np.ndarray:
    """Each row's group, numbered from 0 without gaps; without groups, each row is its own."""
    if table.groups is None:
        return np.arange(len(table))
    return (np.cumsum(np.bincount(table.groups) > 0) - 1)[table.groups]


def count_groups(table: Table) -> int:
    return int(_group_of_row(table).max(initial=-1)) + 1


def hold_out(
    table: Table, fraction: float, random: np.random.Generator, keep: int = 1
) -> tuple[np.ndarray, np.ndarray]:
    """Shuffle; return each row's place in the shuffle, and whether it is in the first `fraction`.

    At least one row or group is held out, unless that would leave fewer than `keep`.
    """
    groups = _group_of_row(table)
    n_groups = int(groups.max()) + 1
    place = group_place = random.permutation(n_groups)[groups]
    if table.groups is not None:  # a group's rows follow one another, in the table's order
        place = np.empty_like(group_place)
        place[np.argsort(group_place, kind="stable")] = np.arange(len(table))
    wanted = int(len(table) * fraction + 1e-9)
    n_held = int(np.cumsum(np.bincount(group_place)).searchsorted(wanted, "right"))
    n_held = max(n_held, 1) if fraction else 0
    return place, group_place < min(n_held, n_groups - keep)


def stratified_folds(table: Table, folds: int, random: np.random.Generator) -> np.ndarray:
    """Each row's fold, from 1. Rows or groups go to the folds in turn, a class at a time.

    The classes go in order of first appearance, so that their names change nothing.
    """
    groups, labels = _group_of_row(table), table.strata()
    label_of_group = np.empty(groups.max() + 1, labels.dtype)
    label_of_group[groups] = labels  # a mixed group counts as its last row's class
    shuffled = random.permutation(len(label_of_group))
    by_class = shuffled[np.argsort(label_of_group[shuffled], kind="stable")]
    class_ends = np.cumsum(np.bincount(label_of_group))
    classes = [members for members in np.split(by_class, class_ends) if len(members)]
    fold = np.empty(len(shuffled), np.int32)
    fold[np.concatenate(sorted(classes, key=np.ndarray.min))] = np.arange(len(fold))
    return (fold % folds + 1)[groups]


def split(
    table: Table, validation_fraction: float, folds: int, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """One repeat of the protocol: each row's fold (or VALIDATION), and its place in the shuffle."""
    needed = folds + (validation_fraction > 0)
    if (found := count_groups(table)) < needed:
        unit = "rows" if table.groups is None else "groups of rows that must stay together"
        validation = " and a validation set" if validation_fraction else ""
        advice = "" if table.groups is None else " `group` and `duplicates` decide those groups."
        raise InputError(
            f"the table has {found} {unit}, but {folds} folds{validation} need at least {needed}."
            + advice
        )
    place, held = hold_out(table, validation_fraction, random, keep=folds)
    fold = np.full(len(table), VALIDATION, np.int32)
    rest = Table(table.target, (), table.groups).take(np.flatnonzero(~held))
    fold[~held] = stratified_folds(rest, folds, random)
    return fold, place.astype(np.int32)


def split_in_time(
    times: np.ndarray, validation_fraction: float, folds: int, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Forward chaining: each row's fold (or TRAINING or VALIDATION), and its place in a shuffle."""
    if validation_fraction >= 1 - TESTED_SHARE:
        raise InputError(
            f"validation_fraction is {validation_fraction}, which leaves no training rows: with "
            f"`time`, the later half of the rows is tested. Set it below {1 - TESTED_SHARE}."
        )
    untested = 2 if validation_fraction else 1
    if (found := count_times(times)) < folds + untested:
        validation = ", a validation period" if validation_fraction else ""
        fewer = f"Use {found - untested} folds, or name" if found - untested >= 2 else "Name"
        raise InputError(
            f"`time` has {counted(found, 'distinct value')}, but a training period{validation} and "
            f"{folds} folds need {folds + untested}. {fewer} a column with finer times."
        )
    fold = forward_periods(times, folds, validation_fraction)
    return fold, random.permutation(len(times)).astype(np.int32)


def make_splits(
    table: Table,
    seed: int,
    validation_fraction: float,
    folds: int,
    repeats: int,
    samples: str = "random",
) -> Splits:
    """A table with times gets one repeat, since more would test the same rows in the same folds."""
    if table.times is not None:
        repeats = 1
    splits = Splits(*np.empty((2, repeats, len(table)), np.int32))
    for index in range(repeats):
        random = random_stream(seed, index + 1)
        if table.times is None:
            fold, order = split(table, validation_fraction, folds, random)
        else:
            fold, order = split_in_time(table.times, validation_fraction, folds, random)
        if samples == "stratified":
            order = _stratifier(table)(table.target.data, fold, order, random)
        splits.fold[index], splits.order[index] = fold, order
    return splits


def _stratifier(table: Table) -> Callable[..., np.ndarray]:
    if table.is_regression:
        return spread_over_range
    return stratified_order if table.times is None else stratified_within_periods


def cautions(table: Table, folds: int) -> list[str]:
    """What a reader must know before trusting the scores of this table."""
    notes = []
    class_rows = [] if table.is_regression else np.bincount(table.target.data).tolist()
    sizes = zip(table.target.values, class_rows, strict=False)
    if rare := [f"{label} ({size})" for label, size in sizes if size < folds]:
        notes.append(
            f"Classes with fewer rows than the {folds} folds are absent from some folds, so their "
            f"recall and precision say little: {listed(rare)}."
        )
    n_tested = len(table) if table.times is None else TESTED_SHARE * len(table)
    if n_tested < FEW_ROWS_A_FOLD * folds:
        notes.append(
            f"With only {len(table)} rows, each fold tests a handful and the scores are rough."
        )
    return notes
