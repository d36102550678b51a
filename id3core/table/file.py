"""A prepared table on disk: table.csv or table.parquet, and table.json to read it by."""

from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from id3core.files import StrPath, read_json
from id3core.table.groups import find_groups, row_hashes
from id3core.table.read import filled, read_columns
from id3core.table.spec import ColumnSpec, FileSpec
from id3core.table.table import Table


class TableSpec(Struct, frozen=True):
    """The content of table.json."""

    columns: list[ColumnSpec]  # the target, and then the attributes
    file: FileSpec | None = None
    group: str | None = None  # an attribute, or a further column
    duplicates: str = "apart"


def spec_file(path: StrPath) -> Path:
    return Path(path).with_suffix(".json")


def read_table(path: StrPath) -> Table:
    described = read_json(spec_file(path), TableSpec)
    specs, group = described.columns, described.group
    further = [] if group in (None, *(spec.name for spec in specs)) else [str(group)]
    columns = read_columns(
        path, [*specs, *(ColumnSpec(name, "categorical") for name in further)], open_ended=further
    )
    target, *attributes = columns[: len(specs)]
    filled(path, target)
    table = Table(target, tuple(attributes), file=described.file)
    named = next((column for column in columns if column.name == group), None)
    hashes = row_hashes(table) if described.duplicates == "together" else None
    return replace(table, groups=find_groups(named, hashes))
