"""Read every column but the target, and decide which ones a tree may use."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from id3core.errors import InputError, setting
from id3core.ingest.formats.cells import Cells
from id3core.ingest.parse.column import Parsed
from id3core.ingest.parse.guess import ColumnGuesser
from id3core.ingest.parse.numbers import has_fractions
from id3core.ingest.prepare.habits import Habits
from id3core.ingest.prepare.identifiers import number_identifier, text_identifier
from id3core.ingest.prepare.repeating_ids import has_many_repeating_values, is_named_like_an_id
from id3core.ingest.prepare.roles import Roles
from id3core.table.spec import Kind
from id3core.table.table import MISSING, Column
from id3core.threads import parallel_map, threads_for_columns


@dataclass(frozen=True, eq=False)
class Candidate:
    """A column of the file. It is `parsed` if it is used, and otherwise has a `reason` why not."""

    name: str
    kind: Kind
    missing: int
    distinct: int
    parsed: Parsed | None = None
    reason: str | None = None
    is_identifier: bool = False
    repeating_id: Column | None = None  # its values as categories, if it is one

    def left_out(self, reason: str, is_identifier: bool = False) -> "Candidate":
        return replace(self, parsed=None, reason=reason, is_identifier=is_identifier)


def candidate(parsed: Parsed) -> Candidate:
    column = parsed.column
    if column.kind == "categorical":
        missing, distinct = int(np.count_nonzero(column.data == MISSING)), len(column.values)
        if column.spec.is_ordered:  # its order may list values that no row has
            distinct = len(np.unique(column.data)) - bool(missing)
    else:
        ordered = np.sort(column.data)
        present = ordered[: np.searchsorted(ordered, np.nan)]
        missing = len(ordered) - len(present)
        distinct = int(np.count_nonzero(present[1:] != present[:-1])) + bool(len(present))
    return Candidate(column.name, column.kind, missing, distinct, parsed)


def read_attributes(
    cells: Cells, roles: Roles, habits: Habits, rows_read: int, threads: int
) -> tuple[list[Candidate], list[str]]:
    """The candidates in the file's order, and notes on them."""

    def judge(at: int, kept: bool = False) -> Candidate:
        name, kind = cells.names[at], roles.kinds.get(at)
        guesser = habits.guesser(cells, at)
        if at in roles.dropped:
            return _unused(guesser, name).left_out("it is listed in `drop`")
        is_kept = kept or at in roles.kept
        if at in roles.orders and (is_kept or at != roles.group):
            return _unless_empty(candidate(guesser.as_ranks(roles.orders[at])))
        if is_kept:
            return candidate(_ordered(guesser, kind) or guesser.as_categories())
        if at == roles.group:
            return _unused(guesser, name).left_out("it is the `group`")
        if at == roles.time:
            return _unused(guesser, name).left_out("it is the `time`")
        return _unless_identifier(guesser, name, kind, cells, rows_read)

    positions = [at for at in range(len(cells.names)) if at != roles.target]
    found = parallel_map(judge, positions, threads_for_columns(len(cells), threads))
    notes = []
    if not any(each.parsed for each in found):
        if not any(each.is_identifier for each in found):
            raise InputError(
                f'{cells.files[0]}: no column is left to predict "{cells.names[roles.target]}" '
                "from. Check `drop`, and that the file's `delimiter` separates its columns."
            )
        found = [
            replace(judge(at, each.is_identifier), repeating_id=each.repeating_id)
            for at, each in zip(positions, found, strict=True)
        ]
        notes.append("Every attribute looks like an identifier, so none is left out as one.")
    for each in found:
        hint = f" Set {setting('keep', [each.name])} to use it." if each.is_identifier else ""
        notes += (
            each.parsed.notes
            if each.parsed
            else [f'Left out "{each.name}", as {each.reason}.{hint}']
        )
    return found, notes


def _ordered(guesser: ColumnGuesser, given: Kind | None) -> Parsed | None:
    """The column as numbers or dates, if it is said or seen to hold them."""
    if given is None:
        return guesser.if_ordered()
    return None if given == "categorical" else guesser.as_kind(given)


def _unless_identifier(
    guesser: ColumnGuesser, name: str, kind: Kind | None, cells: Cells, rows_read: int
) -> Candidate:
    rows, why, ordered = len(cells), None, _ordered(guesser, kind)
    if is_named_like_an_id(name) and not (ordered and _is_measured(ordered.column)):
        missing, distinct = guesser.count_text()  # as numbers, long ids would lose digits
        if has_many_repeating_values(name, rows - missing, distinct):
            ids = guesser.as_categories().column
            found = Candidate(name, "categorical", missing, distinct, repeating_id=ids)
            size = f"{distinct:,} values in {rows - missing:,} rows"
            return found.left_out(f"it is an id that repeats: {size}", is_identifier=True)
    if ordered:
        found = candidate(ordered)
        if found.kind == "numeric":
            present, has_header = rows - found.missing, cells.layout.header_line is not None
            why = number_identifier(ordered.column, present, found.distinct, rows_read, has_header)
    else:
        found = Candidate(name, "categorical", *guesser.count_text())
        why = text_identifier(rows, rows - found.missing, found.distinct)
        if why and guesser.doubts:
            why += f". {guesser.doubts[0].removesuffix('.')}"
        if not why:
            found = candidate(guesser.as_categories())
    if why:
        return found.left_out(f"it is an identifier: {why}", is_identifier=True)
    return _unless_empty(found)


def _is_measured(column: Column) -> bool:
    return column.kind != "numeric" or has_fractions(column.data)


def _unless_empty(found: Candidate) -> Candidate:
    return found if found.distinct else found.left_out("it has no values")


def _unused(guesser: ColumnGuesser, name: str) -> Candidate:
    """Nothing in a column that is not used can be an error."""
    with suppress(InputError):
        if ordered := guesser.if_ordered():
            return candidate(ordered)
    return Candidate(name, "categorical", *guesser.count_text())
