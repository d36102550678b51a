"""Read the column that puts the rows in order of time, and hold a test file to that order."""

import numpy as np

from id3core.errors import InputError, setting
from id3core.ingest.formats.cells import Cells
from id3core.ingest.names import Names
from id3core.ingest.parse.column import ColumnCells
from id3core.ingest.parse.date_styles import looks_like_date
from id3core.ingest.parse.numbers import looks_like_number
from id3core.ingest.prepare.habits import Habits
from id3core.ingest.prepare.later_files import read_columns
from id3core.ingest.prepare.roles import Roles
from id3core.ingest.settings import ReadSettings
from id3core.table.intervals import spell
from id3core.table.spec import FileSpec
from id3core.table.table import Column
from id3core.wording import counted, quoted


def read_time(cells: Cells, roles: Roles, habits: Habits) -> tuple[Column | None, list[str]]:
    """The column that `time` names, if any, and notes on it."""
    if (at := roles.time) is None:
        return None, []
    guesser, name, kind = habits.guesser(cells, at), cells.names[at], roles.kinds.get(at)
    parsed = guesser.as_kind(kind) if kind else guesser.if_ordered(must_be_ordered=True)
    if parsed is None:
        raise _not_ordered(ColumnCells(cells, at, name))
    time = parsed.column
    _require_filled(cells, time)
    if time.data.min() == time.data.max():
        raise InputError(
            f'{cells.files[0]}: `time` names "{name}", which is {spell(time.data[0], time.kind)} '
            "in every row, so no row is later than another. Name another column."
        )
    how_read = [] if at in roles.kept else parsed.notes  # an attribute has these already
    return time, [*how_read, _time_note(time)]


def _time_note(time: Column) -> str:
    first, last = (spell(each, time.kind) for each in (time.data.min(), time.data.max()))
    return (
        f'Every test row is later by "{time.name}" than the rows learned from. It has '
        f"{counted(len(np.unique(time.data)), 'distinct value')}, from {first} to {last}."
    )


def check_test_times(cells: Cells, time: Column, file: FileSpec) -> list[str]:
    """Refuse a test row that is not later than the whole table. Returns notes."""
    if time.name not in Names(cells.names, cells.files[0]):
        return [f'It has no "{time.name}", so its rows are taken on trust to be the later ones.']
    (tested,), _ = read_columns(cells, [time.spec], file, ReadSettings(), threads=1)
    _require_filled(cells, tested)
    latest = time.data.max()
    if len(early := np.flatnonzero(tested.data <= latest)):
        raise InputError(
            f'{cells.place(early[0])}: "{time.name}" is {spell(tested.data[early[0]], time.kind)}, '
            f"but the table goes up to {spell(latest, time.kind)}. With `time`, test rows must be "
            f"later than that. Move such rows ({len(early):,} in all) into the table."
        )
    return []


def _require_filled(cells: Cells, time: Column) -> None:
    if len(empty := np.flatnonzero(np.isnan(time.data))):
        raise InputError(
            f'{cells.place(empty[0])}: "{time.name}" has no value, but `time` needs one in every '
            f"row. Fill in or delete such rows ({len(empty):,} in all)."
        )


def _not_ordered(cells: ColumnCells) -> InputError:
    spellings, codes = cells.coded()
    texts = [str(text).strip() for text in spellings.to_pylist()]
    is_word = np.array([not (looks_like_number(text) or looks_like_date(text)) for text in texts])
    row = int(is_word[codes].argmax())
    return cells.fault(
        row,
        f"holds {quoted(cells.text(row))}, which is read as text, but `time` needs dates or "
        f"numbers. For dates, set {setting('dates', [cells.name])} and `date_format`; for numbers "
        f"padded with zeros, set {setting('numeric', [cells.name])}. Otherwise correct the cell, "
        "or add a column that numbers the periods.",
    )
