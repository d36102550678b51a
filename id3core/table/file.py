"""A prepared table on disk: table.csv or table.parquet, and table.json to read it by."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from msgspec import UNSET, Struct, UnsetType

from id3core.files import StrPath, read_json
from id3core.table.distribution import check_numeric_target
from id3core.table.groups import find_groups, row_hashes
from id3core.table.read import filled, read_columns, require
from id3core.table.spec import ColumnSpec, FileSpec
from id3core.table.table import Table


class TableSpec(Struct, frozen=True):
    """The content of table.json."""

    columns: list[ColumnSpec]  # the target, and then the attributes
    file: FileSpec | None = None
    group: str | None = None  # an attribute, or a further column
    duplicates: str = "apart"
    time: ColumnSpec | UnsetType = UNSET  # an attribute, or a further column


def spec_file(path: StrPath) -> Path:
    return Path(path).with_suffix(".json")


def read_table(path: StrPath) -> Table:
    described = read_json(spec_file(path), TableSpec)
    specs, group, time = described.columns, described.group, described.time
    names = [spec.name for spec in specs]
    further = [] if group in (None, *names) else [ColumnSpec(str(group), "categorical")]
    open_ended = [spec.name for spec in further]
    if time is not UNSET and time.name not in names:
        further.append(time)
    columns = read_columns(path, [*specs, *further], open_ended)
    target, *attributes = columns[: len(specs)]
    filled(path, target)
    table = Table(target, tuple(attributes), file=described.file)
    if table.is_regression:
        check_numeric_target(target)
    if time is not UNSET:
        times = next(column for column in columns if column.name == time.name)
        require(path, ~np.isnan(times.data), f'"{time.name}" is empty, but it is the `time`')
        table = replace(table, times=times.data, time_kind=times.kind)
    named = next((column for column in columns if column.name == group), None)
    hashes = row_hashes(table) if described.duplicates == "together" else None
    return replace(table, groups=find_groups(named, hashes))
