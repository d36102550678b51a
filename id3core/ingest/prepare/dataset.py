"""From files and a dataset's settings to a clean table, with an account of what was decided."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from id3core.errors import InputError
from id3core.ingest.formats.cells import Cells, Origin, Request
from id3core.ingest.formats.file import read_file, stack
from id3core.ingest.names import Names
from id3core.ingest.parse.column import ColumnReader, Interpreted
from id3core.ingest.parse.matching import read_like, rules_for
from id3core.ingest.parse.rules import Rules, as_texts
from id3core.ingest.prepare.attributes import Candidate, candidate, read_attributes
from id3core.ingest.prepare.groups import find_groups
from id3core.ingest.prepare.profile import describe
from id3core.ingest.prepare.roles import find_roles
from id3core.ingest.prepare.target import Target, read_target, read_test_target
from id3core.table.table import MISSING, Column, Table
from id3core.wording import counted, listed

__all__ = ["Origin", "Prepared", "describe", "prepare"]

log = logging.getLogger(__name__)

REMEMBERED_KEYS = ("columns", "header", "encoding", "missing", "case", "date_format")
CHOICES = {"case": ("fold", "keep"), "decimal": (".", ","), "duplicates": ("together", "apart")}


@dataclass(frozen=True, eq=False)
class Prepared:
    """`reading` holds the rules by which `read_new_rows` reads a later file the same way."""

    table: Table
    test: Table | None
    origin: Origin
    profile: dict
    reading: dict


def prepare(
    files: Sequence[Path],
    settings: Mapping[str, Any],
    test_file: Path | None = None,
    *,
    names: Mapping[Path, str] | None = None,
    threads: int = 2,
) -> Prepared:
    """Read `files` as one table. `names` says what messages call each file."""
    request = _request(settings, threads)
    parts = [_read_rows(path, names, request) for path in files]
    layouts = [_layout(part, "table") for part in parts]
    notes = [
        f"Part {number}: {note}" if len(parts) > 1 else note
        for number, part in enumerate(parts, 1)
        for note in part.notes
    ]
    cells = stack(parts)
    del parts  # so that rows which are left out free their memory
    rows_read = len(cells)
    roles, rules = find_roles(cells, settings), rules_for(cells, settings)

    declared = roles.kinds.get(roles.target) == "categorical"
    target = read_target(cells, roles.target, rules, settings.get("relabel"), declared)
    cells, classes, left_out = _labelled_rows(cells, target.classes)
    found, decisions = read_attributes(cells, roles, rules, rows_read, threads)
    notes += [*target.notes, *left_out, *decisions]
    attributes = tuple(each.read.column for each in found if each.read)
    table = Table(_named(classes, attributes, settings), attributes)

    group = None
    if roles.group is not None:
        group = ColumnReader(cells, roles.group, rules).read("categorical").column
    groups, duplicates, grouping = find_groups(table, group, settings.get("duplicates"), threads)
    table = replace(table, groups=groups)
    notes += grouping

    reading = _reading(settings, classes.name, cells, rules, found)
    test = None
    if test_file is not None:
        test_cells = _read_rows(test_file, names, request)
        test, remarks = _test_table(test_cells, table, target, {**settings, **reading}, threads)
        layouts.append(_layout(test_cells, "test"))
        notes += [f"Test file: {note}" for note in remarks]

    sizes = np.bincount(classes.data).tolist()
    profile = {
        "rows": len(table),
        "rows_without_target": rows_read - len(table),
        "test_rows": None if test is None else len(test),
        "target": table.target.name,
        "classes": dict(zip(classes.values, sizes, strict=True)),
        "columns": [*map(_entry, [candidate(Interpreted(table.target)), *found])],
        "duplicates": duplicates,
        "files": layouts,
        "notes": notes,
    }
    return Prepared(table, test, cells.origin, profile, reading)


def _request(settings: Mapping[str, Any], threads: int) -> Request:
    if settings.get("target") is None:
        raise InputError("`target` is not set. Name the column that holds the class.")
    for key, choices in CHOICES.items():
        if settings.get(key) not in (None, *choices):
            raise InputError(
                f'`{key}` is "{settings[key]}". Choose "{choices[0]}" or "{choices[1]}".'
            )
    return Request(
        expected=[str(settings["target"])],
        columns=as_texts(settings.get("columns")),
        header=settings.get("header"),
        delimiter=settings.get("delimiter"),
        encoding=settings.get("encoding"),
        sheet=settings.get("sheet"),
        skip_lines=int(settings.get("skip_lines") or 0),
        threads=threads,
    )


def _read_rows(path: Path, names: Mapping[Path, str] | None, request: Request) -> Cells:
    name = (names or {}).get(path, str(path))
    cells = read_file(Path(path), name, request)
    if not len(cells):
        raise InputError(f"{name}: there are no rows below the header.")
    log.info("%s: read %s.", name, counted(len(cells), "row"))
    return cells


def _layout(cells: Cells, role: str) -> dict:
    return {"role": role, **cells.layout, "rows": len(cells)}


def _labelled_rows(cells: Cells, classes: Column) -> tuple[Cells, Column, list[str]]:
    labelled = classes.data != MISSING
    if labelled.all():
        return cells, classes, []
    lines = cells.origin.line[~labelled].tolist()
    note = f"Left out {counted(len(lines), 'row')} with no target, on line {listed(lines)}."
    return cells.filter(labelled), classes.take(labelled), [note]


def _named(classes: Column, attributes: Sequence[Column], settings: Mapping[str, Any]) -> Column:
    name = str(settings.get("target_name") or classes.name)
    if any(column.name == name for column in attributes):
        raise InputError(f'`target_name` is "{name}", as an attribute is. Choose another name.')
    return replace(classes, name=name)


def _reading(
    settings: Mapping[str, Any], target: str, cells: Cells, rules: Rules, found: Sequence[Candidate]
) -> dict:
    reading = {key: settings[key] for key in REMEMBERED_KEYS if settings.get(key) is not None}
    delimiter = cells.layout.get("delimiter")
    return reading | {
        "target": target,
        "decimal_by_delimiter": {delimiter: rules.decimal} if delimiter else {},
        "date_formats": {
            each.name: each.read.date_format for each in found if each.read and each.kind == "date"
        },
        "units": {each.name: each.read.unit for each in found if each.read and each.read.unit},
    }


def _test_table(
    cells: Cells, table: Table, target: Target, reading: dict, threads: int
) -> tuple[Table, list[str]]:
    rules = rules_for(cells, reading)
    at = Names(cells.names, cells.files[0]).position(target.classes.name, "`target` is")
    cells, classes, left_out = _labelled_rows(cells, read_test_target(cells, at, rules, target))
    if not len(cells):
        raise InputError(f"{cells.files[0]}: no row has a target, so nothing can be scored on it.")
    read = read_like(cells, table.attributes, rules, threads)
    test = Table(replace(classes, name=table.target.name), tuple(each.column for each in read))
    return test, [*cells.notes, *left_out, *(note for each in read for note in each.notes)]


def _entry(found: Candidate) -> dict:
    return {
        "name": found.name,
        "kind": found.kind,
        "missing": found.missing,
        "distinct": found.distinct,
        "used": found.reason is None,
        "reason": found.reason,
    }
