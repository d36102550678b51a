"""Decide which rows stay on one side of every split, and say why."""

from typing import NamedTuple

import numpy as np

from id3core.ingest.parse.numbers import has_fractions
from id3core.ingest.prepare.profile import Duplicates
from id3core.table.groups import (
    LARGEST_GROUP_SHARE,
    count_repeats,
    find_groups,
    named_groups,
    row_hashes,
)
from id3core.table.splits import random_stream
from id3core.table.table import Column, Table
from id3core.wording import counted

# Duplicates are put down to chance if shuffling each column gives this share of as many.
LEAST_BY_CHANCE = 0.5
FEWEST_TO_JUDGE = 10  # duplicates
MANY_NUMBERS = 100  # with more, whole numbers tell rows apart as fractions do


class Grouped(NamedTuple):
    groups: np.ndarray | None
    duplicates: Duplicates
    notes: list[str]


def group_rows(
    table: Table, named: Column | None, handling: str | None, is_guessed: bool = False
) -> Grouped:
    """`is_guessed` says that the user did not name the column."""
    hashes = row_hashes(table)
    repeats = count_repeats(hashes)
    is_judged = handling is None and table.times is None
    if handling:
        why = "as `duplicates` says"
    elif table.times is not None:
        handling, why = "apart", "because `time` alone decides the side of a split"
    elif named and is_guessed and repeats and _has_giant(find_groups(named, hashes)):
        handling, why = "apart", "because they would join too many groups into one"
    else:
        handling, why = _judge_duplicates(table, repeats)
    together = handling == "together"
    effect = "Equal rows stay on one side of every split" if together else "Each counts separately"
    target = "target" if table.is_regression else "class"
    notes = [
        f"Found {counted(repeats, 'row')} equal to an earlier one in the {target} and the "
        f"attributes that are used. {effect}, {why}."
        if repeats
        else "Found no duplicate rows."
    ]
    if repeats and not together and is_judged:
        notes.append("If the equal rows are copies, set `duplicates: together`.")
    groups = find_groups(named, hashes if together else None)
    if named is not None and groups is not None:
        n_named, n_groups = int(named_groups(named).max()) + 1, int(groups.max()) + 1
        notes.append(
            f'Rows with the same "{named.name}" stay on one side of every split: '
            f"{counted(n_named, 'group')}."
        )
        if n_groups < n_named:
            notes.append(
                f"Duplicate rows join those groups into {n_groups:,}. If the rows are "
                "equal by chance, set `duplicates: apart`."
            )
    return Grouped(groups, Duplicates(repeats, handling), notes)


def has_fractional_values(column: Column) -> bool:
    return column.kind == "numeric" and has_fractions(column.data)


def _judge_duplicates(table: Table, repeats: int) -> tuple[str, str]:
    """Whether equal rows are copies, which stay "together", or count "apart"; and why."""
    can_be_judged = repeats >= FEWEST_TO_JUDGE
    if any(map(has_fractional_values, table.columns)):
        varied = "fractional values"
    elif can_be_judged and any(map(_has_many_numbers, table.columns)):
        varied = "so many different numbers"
    else:
        return "apart", "because rows without fractional values are often equal by chance"
    if can_be_judged and _repeats_by_chance(table) >= LEAST_BY_CHANCE * repeats:
        return "apart", "because so few values would make many rows equal by chance"
    return "together", f"because rows with {varied} are rarely equal by chance"


def _has_many_numbers(column: Column) -> bool:
    return column.kind == "numeric" and len(np.unique(column.data)) > MANY_NUMBERS


def _repeats_by_chance(table: Table) -> int:
    """How many rows equal an earlier one when each attribute is shuffled on its own."""
    random = random_stream("duplicates")
    shuffled = tuple(column.take(random.permutation(len(table))) for column in table.attributes)
    return count_repeats(row_hashes(Table(table.target, shuffled)))


def _has_giant(groups: np.ndarray | None) -> bool:
    return groups is not None and np.bincount(groups).max() > LARGEST_GROUP_SHARE * len(groups)
