"""What a dataset's settings ask of each column."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from id3core.errors import InputError
from id3core.ingest.formats.cells import Cells
from id3core.ingest.names import Names
from id3core.ingest.settings import ReadSettings
from id3core.table.spec import Kind


@dataclass(frozen=True)
class Roles:
    """Columns are given by their position in the file."""

    target: int
    group: int | None
    time: int | None
    dropped: set[int]
    kept: set[int]
    kinds: dict[int, Kind]


def _refuse_groups_in_time(settings: ReadSettings) -> None:
    if settings.time is not None and (settings.group or settings.duplicates == "together"):
        other = "`group`" if settings.group else "`duplicates: together`"
        raise InputError(
            f"`time` parts earlier rows from later ones, but {other} keeps rows together whatever "
            "their times. Give only one of the two."
        )


def find_roles(cells: Cells, settings: ReadSettings) -> Roles:
    _refuse_groups_in_time(settings)
    names = Names(cells.names, cells.files[0])

    def positions(key: str, named: Iterable[str]) -> set[int]:
        return {names.position(name, f"`{key}` names") for name in named}

    advice = " If the file has no header, name its columns with `columns`."
    target = names.position(settings.target, "`target` is", advice)
    group = None if settings.group is None else names.position(settings.group, "`group` names")
    time = None if settings.time is None else names.position(settings.time, "`time` names")
    dropped, kept = positions("drop", settings.drop), positions("keep", settings.keep)
    categorical = positions("categorical", settings.categorical)
    numeric, dates = positions("numeric", settings.numeric), positions("dates", settings.dates)
    for key, given in (("missing", settings.missing), ("decimal", settings.decimal)):
        if isinstance(given, Mapping):
            positions(key, given)  # only to refuse a name that no column has
    kinds = {at: facts.kind for at, facts in enumerate(cells.facts) if facts.kind}
    if time is not None and kinds.get(time) == "categorical":  # such as years, stored as categories
        del kinds[time]
    if isinstance(settings.date_format, Mapping):
        kinds |= dict.fromkeys(positions("date_format", settings.date_format), "date")
    kinds |= dict.fromkeys(categorical, "categorical")
    kinds |= dict.fromkeys(numeric, "numeric")
    kinds |= dict.fromkeys(dates, "date")
    for keys, both in [
        ("`target` and `drop`", {target} & dropped),
        ("`target` and `group`", {target} & {group}),
        ("`target` and `time`", {target} & {time}),
        ("`categorical` and `time`", categorical & {time}),
        ("`keep` and `drop`", kept & dropped),
        ("`categorical` and `numeric`", categorical & numeric),
        ("`categorical` and `dates`", categorical & dates),
        ("`numeric` and `dates`", numeric & dates),
    ]:
        if both:
            raise InputError(f'{keys} both name "{cells.names[min(both)]}". Take it out of one.')
    return Roles(target, group, time, dropped, kept, kinds)
