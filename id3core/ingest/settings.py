"""The dataset keys that say how a table is read. Each is declared here once.

The command line builds its flags from these, and tests hold the schema and the docs to them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self

from id3core.ingest.names import name_key
from id3core.table.spec import ColumnSpec

Texts = tuple[str, ...]


class DatasetKey(NamedTuple):
    meaning: str
    kind: type = str  # str, tuple (of text), bool, int, or dict for any YAML
    choices: Texts = ()
    for_predict: bool = False  # `id3core predict` takes it too
    by_column: bool = False  # it may be a mapping from columns to such values


def _key(meaning: str, kind: type = str, **more: Any) -> Any:
    return field(
        default=() if kind is tuple else None, metadata={"key": DatasetKey(meaning, kind, **more)}
    )


@dataclass(frozen=True)
class ReadSettings:
    target: str | None = None
    target_name: str | None = None
    task: str | None = _key(
        "whether the target's values are classes or numbers to predict",
        choices=("classification", "regression"),
    )
    drop: Texts = _key("columns to leave out", tuple)
    keep: Texts = _key("columns to use although they look like identifiers", tuple)
    categorical: Texts = _key("columns to read as categories", tuple)
    numeric: Texts = _key("columns to read as numbers", tuple)
    dates: Texts = _key("columns to read as dates", tuple)
    ordered: dict[str, Texts] | None = _key(
        "a column's categories, from the lowest to the highest", dict, by_column=True
    )
    missing: Texts | dict[str, Texts] = _key(
        "further values that mean no value", tuple, for_predict=True, by_column=True
    )
    relabel: int | dict | None = _key("a mapping, '{cuts: [8, 10]}', or a number of classes", dict)
    group: str | None = _key("a column; rows that share it stay on one side of every split")
    time: str | None = _key("a column of dates or numbers; test only on later rows")
    duplicates: str | None = _key(
        "whether equal rows stay on one side of every split", choices=("together", "apart")
    )
    case: str | None = _key(
        "whether Aa and aa are one value", choices=("fold", "keep"), for_predict=True
    )
    columns: Texts = _key(
        "the names of all columns, for a file with no header", tuple, for_predict=True
    )
    header: bool | None = _key("whether the file has a header", bool, for_predict=True)
    header_rows: int | None = _key(
        "the rows that the header has, with any such as units", int, for_predict=True
    )
    skip_lines: int | None = _key("lines to skip at the top", int, for_predict=True)
    delimiter: str | None = _key("one character, tab or whitespace", for_predict=True)
    decimal: str | dict[str, str] | None = _key(
        "the decimal mark: . or ,", for_predict=True, by_column=True
    )
    date_format: str | dict[str, str] | None = _key(
        "such as %d/%m/%Y", for_predict=True, by_column=True
    )
    encoding: str | None = _key("for text that is not UTF-8, UTF-16 or cp1252", for_predict=True)
    sheet: str | None = _key("the sheet of a workbook", for_predict=True)

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """From a dataset's entry in the config, whose other keys are passed over."""
        names = [each.name for each in fields(cls) if given.get(each.name) is not None]
        return cls(**{name: _typed(given[name], KEYS.get(name, DatasetKey(""))) for name in names})

    def spec_for(self, name: str) -> ColumnSpec:
        """What these settings say of one column, whose kind is not yet known."""
        return ColumnSpec(
            name,
            "categorical",
            missing=_for_column(self.missing, name) or (),
            case=self.case,
            decimal=_for_column(self.decimal, name),
            date_format=_for_column(self.date_format, name),
        )


# Every key but the target's two, which have no flag of this form.
KEYS: dict[str, DatasetKey] = {
    each.name: each.metadata["key"] for each in fields(ReadSettings) if each.metadata
}


def _typed(value: Any, key: DatasetKey) -> Any:
    """Names and markers may be given as numbers, and a list of one as just that one."""
    if key.by_column and isinstance(value, Mapping):
        return {
            str(name): item if item is None else _typed(item, key) for name, item in value.items()
        }
    if key.kind is tuple or (key.by_column and key.kind is dict):
        return tuple(map(str, value if isinstance(value, list | tuple) else [value]))
    return str(value) if key.kind is str else value


def _for_column(setting: Any, column: str) -> Any:
    if not isinstance(setting, Mapping):
        return setting
    near = (value for name, value in setting.items() if name_key(name) == name_key(column))
    return setting.get(column, next(near, None))
