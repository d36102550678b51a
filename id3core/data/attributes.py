"""Read every column but the target, and decide which ones a tree may use."""

from dataclasses import dataclass, replace

import numpy as np

from id3core.data.identifiers import identifier_reason
from id3core.data.interpret.column import ColumnReader, Interpreted, in_threads
from id3core.data.interpret.rules import Rules
from id3core.data.read.cells import Cells
from id3core.data.roles import Roles
from id3core.data.table import MISSING, Column
from id3core.errors import InputError


@dataclass(frozen=True, eq=False)
class Candidate:
    """A column, with the reason why it is left out if it is."""

    read: Interpreted
    missing: int
    distinct: int
    reason: str | None = None
    is_identifier: bool = False

    @property
    def column(self) -> Column:
        return self.read.column


def candidate(read: Interpreted) -> Candidate:
    column = read.column
    if column.kind == "categorical":
        return Candidate(read, int(np.count_nonzero(column.data == MISSING)), len(column.values))
    ordered = np.sort(column.data)
    present = ordered[: np.searchsorted(ordered, np.nan)]
    distinct = int(np.count_nonzero(present[1:] != present[:-1])) + bool(len(present))
    return Candidate(read, len(ordered) - len(present), distinct)


def read_attributes(
    cells: Cells, roles: Roles, rules: Rules, rows_read: int, threads: int
) -> tuple[dict[int, Candidate], list[str]]:
    """The candidates by position, and notes on them."""

    def judge(at: int) -> Candidate:
        if at in roles.dropped or (at == roles.group and at not in roles.kept):
            reason = "it is listed in `drop`" if at in roles.dropped else "it is the `group`"
            return replace(candidate(_read_unused(cells, at, rules)), reason=reason)
        found = candidate(ColumnReader(cells, at, rules).read(roles.kinds.get(at)))
        if at in roles.kept:
            return found
        if not found.distinct:
            return replace(found, reason="it has no values")
        why = identifier_reason(found.column, len(cells) - found.missing, found.distinct, rows_read)
        return replace(found, reason=why and f"it is {why}", is_identifier=bool(why))

    positions = [at for at in range(len(cells.names)) if at != roles.target]
    found = dict(zip(positions, in_threads(judge, positions, cells, threads), strict=True))
    notes = []
    if all(each.reason for each in found.values()):
        spared = {
            at: replace(each, reason=None) for at, each in found.items() if each.is_identifier
        }
        if not spared:
            raise InputError(
                f'{cells.files[0]}: no column is left to predict "{cells.names[roles.target]}" '
                "from. Check `drop`, and that the file's `delimiter` separates its columns."
            )
        found |= spared
        notes.append("Every attribute looks like an identifier, so none is left out as one.")
    for each in found.values():
        if each.reason:
            hint = " List it under `keep` to use it." if each.is_identifier else ""
            notes.append(f'Left out "{each.column.name}", as {each.reason}.{hint}')
        else:
            notes.extend(each.read.notes)
    return found, notes


def _read_unused(cells: Cells, at: int, rules: Rules) -> Interpreted:
    """Nothing in a column that is not used can be an error."""
    reader = ColumnReader(cells, at, replace(rules, case="keep"))
    try:
        return reader.read()
    except InputError:
        return reader.read("categorical")
