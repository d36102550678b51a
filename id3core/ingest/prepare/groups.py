"""Find the rows that must stay on one side of every split."""

import numpy as np
import pandas as pd

from id3core.ingest.parse.numbers import has_fractions
from id3core.ingest.prepare.profile import Duplicates
from id3core.table.table import MISSING, Column, Table
from id3core.wording import counted


def find_groups(
    table: Table, group: Column | None, handling: str | None
) -> tuple[np.ndarray | None, Duplicates, list[str]]:
    """Each row's group, or None if all rows are free; the duplicates found; and notes."""
    equal_rows = _numbered(_row_hashes(table))
    repeats = len(table) - int(equal_rows.max()) - 1
    if handling:
        why = "as `duplicates` says"
    elif any(each.kind == "numeric" and has_fractions(each.data) for each in table.attributes):
        handling, why = "together", "because rows with fractional values are rarely equal by chance"
    else:
        handling, why = "apart", "because rows without fractional values are often equal by chance"
    together = handling == "together"
    effect = "Equal rows stay on one side of every split" if together else "Each counts separately"
    notes = [
        f"Found {counted(repeats, 'duplicate row')}. {effect}, {why}."
        if repeats
        else "Found no duplicate rows."
    ]
    groups = equal_rows if together and repeats else None
    if group is not None:
        named = _named_groups(group)
        groups = named if groups is None else _joined(named, groups)
        notes.append(
            f'Rows with the same "{group.name}" stay on one side of every split: '
            f"{counted(int(named.max()) + 1, 'group')}."
        )
        if groups.max() < named.max():
            notes.append(
                f"Duplicate rows join those groups into {int(groups.max()) + 1:,}. If the rows are "
                "equal by chance, set `duplicates: apart`."
            )
    return groups, Duplicates(repeats, handling), notes


def _row_hashes(table: Table) -> np.ndarray:
    """64 bits a row. The odds of any false match among ten million rows are 1 in 370,000."""
    # Equal values need equal bits: −0 becomes 0, and every NaN becomes inf.
    columns = (
        column.data if column.kind == "categorical" else np.fmin(column.data + 0.0, np.inf)
        for column in table.columns
    )
    frame = pd.DataFrame(dict(enumerate(columns)), copy=False)
    return pd.util.hash_pandas_object(frame, index=False).to_numpy()


def _named_groups(column: Column) -> np.ndarray:
    """A row with no value is a group of its own."""
    alone = len(column.values) + np.arange(len(column.data))
    return _numbered(np.where(column.data == MISSING, alone, column.data))


def _joined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Groups of the rows that either grouping links, directly or by way of other rows."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    offset = int(first.max()) + 1
    size = offset + int(second.max()) + 1
    links = coo_array((np.ones(len(first), bool), (first, second + offset)), shape=(size, size))
    return _numbered(connected_components(links, directed=False)[1][first])


def _numbered(keys: np.ndarray) -> np.ndarray:
    """Number equal keys alike, from 0, in the order in which they first occur."""
    return pd.factorize(keys)[0].astype(np.int32)
