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
from id3core.table.table import Column, Table
from id3core.wording import counted

# Copies of a row share its class. Rows that are equal by chance often do not.
MOST_WITH_SEVERAL_CLASSES = 0.1


class Grouped(NamedTuple):
    groups: np.ndarray | None
    duplicates: Duplicates
    notes: list[str]


def group_rows(
    table: Table, named: Column | None, handling: str | None, is_guessed: bool = False
) -> Grouped:
    """`is_guessed` says that the user did not name the column."""
    hashes = row_hashes(table.columns)
    repeats = count_repeats(hashes)
    if handling:
        why = "as `duplicates` says"
    elif table.times is not None:
        handling, why = "apart", "because `time` alone decides the side of a split"
    elif named and is_guessed and repeats and _has_giant(find_groups(named, hashes)):
        handling, why = "apart", "because they would join too many groups into one"
    elif not any(each.kind == "numeric" and has_fractions(each.data) for each in table.attributes):
        handling, why = "apart", "because rows without fractional values are often equal by chance"
    elif repeats and _share_with_several_classes(table, hashes) > MOST_WITH_SEVERAL_CLASSES:
        handling, why = "apart", "because equal attributes often come with different classes"
    else:
        handling, why = "together", "because rows with fractional values are rarely equal by chance"
    together = handling == "together"
    effect = "Equal rows stay on one side of every split" if together else "Each counts separately"
    notes = [
        f"Found {counted(repeats, 'row')} equal to an earlier one in the class and the attributes "
        f"that are used. {effect}, {why}."
        if repeats
        else "Found no duplicate rows."
    ]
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


def _share_with_several_classes(table: Table, hashes: np.ndarray) -> float:
    """Among the combinations of attribute values that several rows have."""
    combinations = row_hashes(table.attributes)
    _, one_row_a_class = np.unique(hashes, return_index=True)
    _, n_classes = np.unique(combinations[one_row_a_class], return_counts=True)
    _, n_rows = np.unique(combinations, return_counts=True)
    return float(np.mean(n_classes[n_rows > 1] > 1))


def _has_giant(groups: np.ndarray | None) -> bool:
    return groups is not None and np.bincount(groups).max() > LARGEST_GROUP_SHARE * len(groups)
