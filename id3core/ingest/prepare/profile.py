"""The account of how a table was read, which profile.json holds."""

from collections.abc import Callable

from msgspec import UNSET, Struct, UnsetType

from id3core.table.distribution import Distribution
from id3core.table.spec import Kind
from id3core.wording import counted, listed

MOST_COLUMNS_SHOWN = 60


class ColumnProfile(Struct, frozen=True, omit_defaults=True):
    name: str
    kind: Kind
    missing: int
    distinct: int
    used: bool
    reason: str | None  # why it is not used
    is_ordered: bool = False  # its categories are ranked

    @property
    def kind_name(self) -> str:
        return "ordered" if self.is_ordered else self.kind


class Duplicates(Struct, frozen=True):
    rows: int  # that repeat an earlier one
    handling: str  # together or apart


class FileProfile(Struct, frozen=True):
    role: str
    format: str
    delimiter: str | None
    sheet: str | None
    header_line: int | None
    encoding: str | None
    rows: int


class Profile(Struct, frozen=True):
    rows: int
    rows_without_target: int
    test_rows: int | None
    target: str
    classes: dict[str, int]  # the rows of each; none in regression
    columns: list[ColumnProfile]  # the target first
    duplicates: Duplicates
    files: list[FileProfile]
    notes: list[str]
    time: str | UnsetType = UNSET  # the column that `time` names
    distribution: Distribution | UnsetType = UNSET  # of the target, in regression


def describe_target(profile: Profile, most_classes: int, spell: Callable[[str], str] = str) -> str:
    if profile.distribution is not UNSET:
        return f"Values of {profile.target}: {profile.distribution.in_words()}."
    classes = [f"{spell(label)} ({count:,})" for label, count in profile.classes.items()]
    return f"Classes of {profile.target}: {listed(classes, most_classes)}."


def describe(profile: Profile) -> str:
    columns = profile.columns
    attributes = sum(column.used for column in columns) - 1
    lines = [_describe_file(file) for file in profile.files]
    lines.append(f"{counted(profile.rows, 'row')} and {counted(attributes, 'attribute')}.")
    lines.append(describe_target(profile, 30))
    shown = columns[:MOST_COLUMNS_SHOWN]
    width = max(len("column"), *(len(column.name) for column in shown))
    lines += ["", f"{'column':<{width}}  {'kind':<11}  {'missing':>9}  {'distinct':>9}  use"]
    for column in shown:
        use = "attribute" if column.used else "left out"
        if column.name == profile.time:
            use = "time and attribute" if column.used else "time"
        lines.append(
            f"{column.name:<{width}}  {column.kind_name:<11}  {column.missing:>9,}  "
            f"{column.distinct:>9,}  {'target' if column is columns[0] else use}"
        )
    if len(columns) > len(shown):
        lines.append(f"and {counted(len(columns) - len(shown), 'more column')}")
    return "\n".join([*lines, "", *profile.notes])


def _describe_file(file: FileProfile) -> str:
    named = [("encoding", file.encoding), ("delimiter", file.delimiter), ("sheet", file.sheet)]
    facts = [file.format, *(f"{name} {value}" for name, value in named if value)]
    if file.delimiter or file.sheet:
        facts.append(f"header on line {file.header_line}" if file.header_line else "no header")
    return f"Read {counted(file.rows, 'row')} from the {file.role} file ({', '.join(facts)})."
