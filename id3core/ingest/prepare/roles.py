"""What a dataset's settings ask of each column."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from id3core.errors import InputError
from id3core.ingest.formats.cells import Cells
from id3core.ingest.names import Names
from id3core.ingest.parse.categories import category_key
from id3core.ingest.settings import ReadSettings, Texts
from id3core.table.spec import Kind
from id3core.wording import quoted


@dataclass(frozen=True)
class Roles:
    """Columns are given by their position in the file."""

    target: int
    group: int | None
    time: int | None
    dropped: set[int]
    kept: set[int]
    kinds: dict[int, Kind]
    orders: dict[int, Texts]  # the categories of the ordered columns, from the lowest


def _refuse_groups_in_time(settings: ReadSettings) -> None:
    if settings.time is not None and (settings.group or settings.duplicates == "together"):
        other = "`group`" if settings.group else "`duplicates: together`"
        raise InputError(
            f"`time` parts earlier rows from later ones, but {other} keeps rows together whatever "
            "their times. Give only one of the two."
        )


def _refuse_other_targets(settings: ReadSettings, is_categorical: bool, is_date: bool) -> None:
    """In regression, no key may make anything but a number of the target."""
    for key, applies, made in [
        ("relabel", settings.relabel, "classes"),
        ("categorical", is_categorical, "classes"),
        ("dates", is_date, "dates"),
    ]:
        if applies and settings.task == "regression":
            raise InputError(
                f"`task: regression` predicts the target as a number, but `{key}` makes {made} "
                "of it. Give only one of the two."
            )


def _given_orders(names: Names, settings: ReadSettings) -> dict[int, Texts]:
    orders: dict[int, Texts] = {}
    for name, order in (settings.ordered or {}).items():
        if (at := names.position(name, "`ordered` names")) in orders:
            raise InputError(f'`ordered` names "{name}" twice. Give it one order.')
        orders[at] = order
        spellings: dict[str, str] = {}
        for value in order:
            if (key := category_key(value, settings.case)) in spellings:
                differs_in_case = category_key(value, "keep") != category_key(
                    spellings[key], "keep"
                )
                advice = ", or set `case: keep` if case tells them apart" if differs_in_case else ""
                raise InputError(
                    f'`ordered` lists {quoted(value)} twice for "{name}". List it once{advice}.'
                )
            spellings[key] = value
    return orders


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
    _refuse_other_targets(settings, target in categorical, target in dates)
    for key, given in (("missing", settings.missing), ("decimal", settings.decimal)):
        if isinstance(given, Mapping):
            positions(key, given)  # only to refuse a name that no column has
    kinds = {at: facts.kind for at, facts in enumerate(cells.facts) if facts.kind}
    if time is not None and kinds.get(time) == "categorical":  # such as years, stored as categories
        del kinds[time]
    if isinstance(settings.date_format, Mapping):
        kinds |= dict.fromkeys(positions("date_format", settings.date_format), "date")
    ordered = _given_orders(names, settings)
    kinds |= dict.fromkeys([*categorical, *ordered], "categorical")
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
        ("`target` and `ordered`", ordered.keys() & {target}),
        ("`ordered` and `time`", ordered.keys() & {time}),
        ("`ordered` and `numeric`", ordered.keys() & numeric),
        ("`ordered` and `dates`", ordered.keys() & dates),
    ]:
        if both:
            raise InputError(f'{keys} both name "{cells.names[min(both)]}". Take it out of one.')
    stored = {
        at: facts.order
        for at, facts in enumerate(cells.facts)
        if facts.order and kinds.get(at) == "categorical" and at not in categorical
    }
    return Roles(target, group, time, dropped, kept, kinds, stored | ordered)
