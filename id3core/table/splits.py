"""Shuffle rows, hold some out, and deal the rest into folds. A group is never parted."""

import hashlib

import numpy as np

from id3core.errors import InputError
from id3core.table.table import Table

VALIDATION = 0


def random_stream(*key: object) -> np.random.Generator:
    """Random numbers that depend on `key` and on nothing else in the run."""
    return np.random.default_rng(int.from_bytes(hashlib.sha256(repr(key).encode()).digest()))


def _units(table: Table) -> np.ndarray:
    """Each row's group, numbered from 0 without gaps; without groups, each row is its own."""
    if table.groups is None:
        return np.arange(len(table))
    return (np.cumsum(np.bincount(table.groups) > 0) - 1)[table.groups]


def count_units(table: Table) -> int:
    return int(_units(table).max(initial=-1)) + 1


def hold_out(
    table: Table, fraction: float, random: np.random.Generator, keep: int = 1
) -> tuple[np.ndarray, np.ndarray]:
    """Shuffle; return each row's place in the shuffle, and whether it is in the first `fraction`.

    At least one row or group is held out, unless that would leave fewer than `keep`.
    """
    units = _units(table)
    n_units = int(units.max()) + 1
    place = unit_place = random.permutation(n_units)[units]
    if table.groups is not None:
        place = np.empty_like(unit_place)
        place[np.argsort(unit_place * len(table) + np.arange(len(table)))] = np.arange(len(table))
    wanted = int(len(table) * fraction + 1e-9)
    n_held = int(np.cumsum(np.bincount(unit_place)).searchsorted(wanted, "right"))
    return place, unit_place < min(max(n_held, int(fraction > 0)), n_units - keep)


def stratified_folds(table: Table, folds: int, random: np.random.Generator) -> np.ndarray:
    """Each row's fold, from 1. Rows or groups are dealt out like cards, a class at a time."""
    units = _units(table)
    label_of_unit = np.empty(units.max() + 1, table.target.data.dtype)
    label_of_unit[units] = table.target.data  # a mixed group counts as its last row's class
    shuffled = random.permutation(len(label_of_unit))
    fold = np.empty(len(shuffled), np.int32)
    fold[shuffled[np.argsort(label_of_unit[shuffled], kind="stable")]] = np.arange(len(fold))
    return (fold % folds + 1)[units]


def split(
    table: Table, validation_fraction: float, folds: int, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """One repeat of the protocol: each row's fold (or VALIDATION), and its place in the shuffle."""
    needed = folds + (validation_fraction > 0)
    if (found := count_units(table)) < needed:
        unit = "rows" if table.groups is None else "groups of rows that must stay together"
        validation = " and a validation set" if validation_fraction else ""
        advice = "" if table.groups is None else " `group` and `duplicates` decide those groups."
        raise InputError(
            f"the table has {found} {unit}, but {folds} folds{validation} need at least {needed}."
            + advice
        )
    place, held = hold_out(table, validation_fraction, random, keep=folds)
    fold = np.full(len(table), VALIDATION, np.int32)
    dealt = Table(table.target, (), table.groups).take(np.flatnonzero(~held))
    fold[~held] = stratified_folds(dealt, folds, random)
    return fold, place.astype(np.int32)
