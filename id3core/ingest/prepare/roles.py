"""What a dataset's settings ask of each column."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from id3core.errors import InputError
from id3core.ingest.formats.cells import Cells
from id3core.ingest.names import Names
from id3core.ingest.parse.rules import as_texts
from id3core.table.table import Kind

KIND_KEYS: dict[str, Kind] = {"categorical": "categorical", "numeric": "numeric", "dates": "date"}


@dataclass(frozen=True)
class Roles:
    """Columns are given by their position in the file."""

    target: int
    group: int | None
    dropped: set[int]
    kept: set[int]
    kinds: dict[int, Kind]


def find_roles(cells: Cells, settings: Mapping[str, Any]) -> Roles:
    names = Names(cells.names, cells.files[0])

    def positions(key: str) -> set[int]:
        return {names.position(name, f"`{key}` names") for name in as_texts(settings.get(key))}

    advice = " If the file has no header, name its columns with `columns`."
    target = names.position(settings["target"], "`target` is", advice)
    group = min(positions("group"), default=None)
    dropped, kept = positions("drop"), positions("keep")
    claims = {key: positions(key) for key in KIND_KEYS}
    kinds: dict[int, Kind] = dict.fromkeys(cells.declared_categorical, "categorical")
    for key in ("missing", "date_format"):
        if isinstance(settings.get(key), Mapping):
            named = [names.position(name, f"`{key}` names") for name in settings[key]]
            kinds |= dict.fromkeys(named if key == "date_format" else (), "date")
    kinds |= {at: KIND_KEYS[key] for key, claimed in claims.items() for at in claimed}
    for keys, both in {
        "`target` and `drop`": {target} & dropped,
        "`target` and `group`": {target} if target == group else set(),
        "`keep` and `drop`": kept & dropped,
        "`categorical` and `numeric`": claims["categorical"] & claims["numeric"],
        "`categorical` and `dates`": claims["categorical"] & claims["dates"],
        "`numeric` and `dates`": claims["numeric"] & claims["dates"],
    }.items():
        if both:
            raise InputError(f'{keys} both name "{cells.names[min(both)]}". Take it out of one.')
    return Roles(target, group, dropped, kept, kinds)
