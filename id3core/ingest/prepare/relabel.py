"""The `relabel` setting: a mapping of labels, cuts, or a number of equal-sized classes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from id3core.errors import InputError
from id3core.ingest.limits import MAX_CLASSES
from id3core.ingest.parse.categories import category_key, recoded
from id3core.table.intervals import apply_edges, bin_names
from id3core.table.table import Column
from id3core.wording import counted

CUT_KEYS = {"cuts", "classes", "labels"}


@dataclass(frozen=True)
class Cuts:
    """Classes from numbers. A value equal to a cut is in the class below it."""

    cuts: Sequence[float]
    labels: Sequence[str]

    def apply(self, column: Column) -> Column:
        return recoded(column.spec, self.labels, apply_edges(column.data, self.cuts), self.labels)


@dataclass(frozen=True)
class Renaming:
    """Classes from labels. A label that is not named stays as it is; None means no class."""

    new_labels: Mapping[str, str | None]
    case: str | None

    def key(self, label: object) -> str:
        return category_key(label, self.case)

    def apply(self, column: Column) -> Column:
        order = [label for label in self.new_labels.values() if label is not None]
        by_new = {self.key(label): label for label in order}
        by_key = by_new | {self.key(old): new for old, new in self.new_labels.items()}
        labels = [by_key.get(self.key(value), str(value)) for value in column.values]
        found = set(labels)
        present = [label for label in (*order, *labels) if label is not None and label in found]
        return recoded(column.spec, labels, column.data, list(dict.fromkeys(present)))


def takes_numbers(setting: Any) -> bool:
    if isinstance(setting, Mapping):
        return bool({"cuts", "classes"} & setting.keys()) and setting.keys() <= CUT_KEYS
    return setting is not None


def renaming(setting: Mapping, case: str | None) -> Renaming:
    return Renaming(
        {str(old): None if new is None else str(new) for old, new in setting.items()}, case
    )


def cuts_for(setting: Any, numbers: np.ndarray) -> Cuts:
    if not isinstance(setting, Mapping):
        setting = {"classes": setting}
    if "cuts" in setting:
        cuts = _given_cuts(setting["cuts"])
    else:
        cuts = _equal_cuts(setting["classes"], numbers[~np.isnan(numbers)])
    labels = tuple(map(str, setting.get("labels", ()))) or bin_names(cuts, "numeric")
    if not len(labels) == len(set(labels)) == len(cuts) + 1:
        raise InputError(
            f"`relabel` makes {len(cuts) + 1} classes, but has "
            f"{counted(len(set(labels)), 'distinct label')}. Give one label a class, lowest first."
        )
    return Cuts(cuts, labels)


def _given_cuts(setting: Sequence[float]) -> list[float]:
    cuts = [float(cut) for cut in setting]
    if not np.isfinite(cuts).all() or cuts != sorted(set(cuts)):
        raise InputError(f"`relabel` has the cuts {setting}. Give numbers in rising order.")
    return cuts


def _equal_cuts(classes: int, numbers: np.ndarray) -> list[float]:
    """Cut after the values that come nearest to equal shares, leaving no class empty."""
    values, counts = np.unique(numbers, return_counts=True)
    most = min(len(values), MAX_CLASSES)
    if not 2 <= classes <= most:
        raise InputError(
            f"`relabel` asks for {classes} classes, and the target has "
            f"{counted(len(values), 'distinct value')}. Give a whole number from 2 to "
            f"{max(most, 2)}, cuts, or a mapping of labels."
        )
    below = np.cumsum(counts)
    cuts, start, taken = [], 0, 0
    for remaining in range(classes, 1, -1):
        goal = taken + (len(numbers) - taken) / remaining
        at = start + int(np.abs(below[start : len(values) - remaining + 1] - goal).argmin())
        cuts.append(float(values[at]))
        start, taken = at + 1, int(below[at])
    return cuts
