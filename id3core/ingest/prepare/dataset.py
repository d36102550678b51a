"""From files and a dataset's settings to a clean table, with an account of what was decided."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from msgspec import UNSET, structs

from id3core.errors import InputError
from id3core.ingest.formats.cells import Cells, Origin, Request
from id3core.ingest.formats.file import read_file, stack
from id3core.ingest.names import Names
from id3core.ingest.parse.column import Parsed
from id3core.ingest.prepare.attributes import Candidate, candidate, read_attributes
from id3core.ingest.prepare.doubtful_rows import first_row_doubts, totals_doubts
from id3core.ingest.prepare.groups import group_rows
from id3core.ingest.prepare.habits import Habits, find_habits
from id3core.ingest.prepare.later_files import read_columns
from id3core.ingest.prepare.leaks import leak_notes
from id3core.ingest.prepare.profile import ColumnProfile, FileProfile, Profile
from id3core.ingest.prepare.repeating_ids import Grouping, choose_group
from id3core.ingest.prepare.roles import Roles, find_roles
from id3core.ingest.prepare.target import Target, read_target, read_test_classes
from id3core.ingest.prepare.times import check_test_times, read_time
from id3core.ingest.settings import ReadSettings
from id3core.table.distribution import Distribution, check_numeric_target
from id3core.table.read import has_value
from id3core.table.spec import FileSpec
from id3core.table.table import Column, Table
from id3core.table.unseen import unseen_note, value_range
from id3core.wording import counted, listed

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Prepared:
    table: Table
    test: Table | None
    origin: Origin
    profile: Profile
    group: Column | None  # the column that `group` names, or else an id that repeats
    time: Column | None  # the column that `time` names


def prepare(
    files: Sequence[Path],
    settings: ReadSettings,
    test_file: Path | None = None,
    *,
    names: Mapping[Path, str] | None = None,
    threads: int = 2,
) -> Prepared:
    """Read `files` as one table. `names` says what messages call each file."""
    request = Request(settings, [str(settings.target)], threads)
    parts = [_read_rows(path, names, request) for path in files]
    file_profiles = [_file_profile(part, "table") for part in parts]
    notes = [
        f"Part {number}: {note}" if len(parts) > 1 else note
        for number, part in enumerate(parts, 1)
        for note in part.notes
    ]
    cells = stack(parts)
    del parts  # so that rows which are left out free their memory
    rows_read, roles = len(cells), find_roles(cells, settings)
    habits = find_habits(cells, roles, settings)

    is_declared = roles.kinds.get(roles.target) == "categorical"
    target = read_target(cells, roles.target, habits, is_declared)
    cells, labels, left_out = _labelled_rows(cells, target.column)
    time, time_notes = read_time(cells, roles, habits)
    found, decisions = read_attributes(cells, roles, habits, rows_read, threads)
    attributes = tuple(each.parsed.column for each in found if each.parsed)
    file = FileSpec(
        labels.name,
        settings.columns,
        settings.header,
        settings.encoding,
        cells.layout.delimiter,
        cells.subheaders,
    )
    if time and roles.time in roles.kept:
        time = next(column for column in attributes if column.name == time.name)
    elif time:
        file = _with_optional_time(file, cells, time)
    group, guesses = _group_column(cells, roles, habits, found)
    others = [column for column in (*attributes, group, time) if column]
    table = Table(_named(labels, others, settings.target_name), attributes, file=file)
    if table.is_regression:
        check_numeric_target(table.target)
    if time:
        table = replace(table, times=time.data, time_kind=time.kind)

    groups, duplicates, grouping = group_rows(
        table, group, settings.duplicates, roles.group is None
    )
    table = replace(table, groups=groups)
    notes += [*target.notes, *left_out, *decisions, *time_notes, *guesses, *grouping]
    notes += (totals_doubts if table.is_regression else first_row_doubts)(cells, labels)

    test = None
    if test_file is not None:
        later = replace(request, settings=replace(settings, encoding=None), training=file)
        test_cells = _read_rows(test_file, names, later)
        test, remarks = _test_table(test_cells, table, target, time, file, threads)
        file_profiles.append(_file_profile(test_cells, "test"))
        notes += [f"Test file: {note}" for note in remarks]

    notes = [*leak_notes(table, found), *notes]  # first, since the page cuts a long list short
    profile = Profile(
        rows=len(table),
        rows_without_target=rows_read - len(table),
        test_rows=None if test is None else len(test),
        target=table.target.name,
        classes={} if table.is_regression else _rows_by_class(labels),
        columns=[_column_profile(each) for each in (candidate(Parsed(table.target)), *found)],
        duplicates=duplicates,
        files=file_profiles,
        notes=notes,
        time=time.name if time else UNSET,
        distribution=Distribution.of(labels.data) if table.is_regression else UNSET,
    )
    return Prepared(table, test, cells.origin, profile, group, time)


def _read_rows(path: Path, names: Mapping[Path, str] | None, request: Request) -> Cells:
    name = (names or {}).get(path, str(path))
    cells = read_file(Path(path), name, request)
    if not len(cells):
        raise InputError(f"{name}: there are no rows below the header.")
    log.info("%s: read %s.", name, counted(len(cells), "row"))
    return cells


def _group_column(
    cells: Cells, roles: Roles, habits: Habits, found: Sequence[Candidate]
) -> Grouping:
    """The column that `group` names; or, if there is no `time` either, an id that repeats."""
    attributes = {each.name: each.parsed.column for each in found if each.parsed}
    if (at := roles.group) is not None:
        kept = attributes.get(cells.names[at])
        return Grouping(kept or habits.guesser(cells, at).as_categories().column, [])
    if roles.time is not None:
        return Grouping(None, [])
    column, notes = choose_group([each.repeating_id for each in found if each.repeating_id])
    if column is not None and column.name in attributes:
        column = attributes[column.name]
    return Grouping(column, notes)


def _labelled_rows(cells: Cells, target: Column) -> tuple[Cells, Column, list[str]]:
    labelled = has_value(target)
    if labelled.all():
        return cells, target, []
    lines = cells.origin.line[~labelled].tolist()
    note = f"Left out {counted(len(lines), 'row')} with no target, on line {listed(lines)}."
    return cells.filter(labelled), target.take(labelled), [note]


def _with_optional_time(file: FileSpec, cells: Cells, time: Column) -> FileSpec:
    """Where columns are known by their places, a later file without `time` shifts the others."""
    columns = file.columns or (tuple(cells.names) if file.header is False else ())
    return replace(file, columns=columns, time=time.spec) if columns else file


def _named(target: Column, others: Sequence[Column], target_name: str | None) -> Column:
    name = target_name or target.name
    if any(column.name == name for column in others):
        raise InputError(
            f'`target_name` is "{name}", but so is another column. Choose another name.'
        )
    return target.renamed(name)


def _test_table(
    cells: Cells, table: Table, target: Target, time: Column | None, file: FileSpec, threads: int
) -> tuple[Table, list[str]]:
    target_spec, *specs = (column.spec for column in (target.column, *table.attributes))
    at = Names(cells.names, cells.files[0]).position(target_spec.name, "`target` is")
    if table.is_regression:
        (labels,), _ = read_columns(cells, [target_spec], file, ReadSettings(), threads)
    else:
        labels = read_test_classes(cells, at, target_spec, target)
    cells, labels, left_out = _labelled_rows(cells, labels)
    if not len(cells):
        raise InputError(f"{cells.files[0]}: no row has a target, so nothing can be scored on it.")
    if table.is_regression:
        check_numeric_target(labels)
        left_out += totals_doubts(cells, labels)
    columns, notes = read_columns(cells, specs, file, ReadSettings(), threads)
    notes += filter(None, map(unseen_note, columns, specs, map(value_range, table.attributes)))
    if time:
        notes += check_test_times(cells, time, file)
    return Table(labels.renamed(table.target.name), columns), [*cells.notes, *left_out, *notes]


def _rows_by_class(classes: Column) -> dict[str, int]:
    return dict(zip(map(str, classes.values), np.bincount(classes.data).tolist(), strict=True))


def _file_profile(cells: Cells, role: str) -> FileProfile:
    return FileProfile(role=role, rows=len(cells), **structs.asdict(cells.layout))


def _column_profile(found: Candidate) -> ColumnProfile:
    used = found.reason is None
    is_ordered = found.parsed is not None and found.parsed.column.spec.is_ordered
    return ColumnProfile(
        found.name, found.kind, found.missing, found.distinct, used, found.reason, is_ordered
    )
