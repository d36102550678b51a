"""From the flags of `id3core fit` to a learner's options, and back."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from id3core.cli.flags import flag_of_option
from id3core.errors import InputError, did_you_mean
from id3core.model.class_options import first_for_classes
from id3core.model.costs import cost_matrix
from id3core.model.option_values import HIGHEST_COST, Costs
from id3core.model.options import (
    FEWEST_ROWS_TO_TUNE,
    OPTIONS,
    PRESETS,
    SQUARED_ERROR,
    Options,
    checked_option,
    default_preset,
    idle_options,
    resolve_options,
)
from id3core.table.spec import Value
from id3core.table.table import Table, Task
from id3core.wording import all_quoted, quoted

COST_FORM = "Write ACTUAL:PREDICTED=COST, such as yes:no=10."
OTHER_DEFAULT = {"accurate": "id3", "id3": "accurate"}


class Preset(NamedTuple):
    name: str
    why: str  # a sentence for the user; empty if they named it


class Request:
    """The learner's flags. All that can be checked without the table is checked at once."""

    def __init__(self, arguments: Namespace) -> None:
        flags = {name: getattr(arguments, name) for name in OPTIONS}
        self._cost_of_pair = _costs_by_pair(flags.pop("costs") or [])
        self._given = {name: value for name, value in flags.items() if value is not None}
        self._is_task_given = arguments.reading_task is not None
        if arguments.reading_task == "regression":
            self._refuse_flags_for_classes()
        task: Task = "regression" if self._asks_for_squared_error else "classification"
        resolve_options(self._given, self.preset(FEWEST_ROWS_TO_TUNE).name, task)

    @property
    def _asks_for_squared_error(self) -> bool:
        return self._given.get("criterion") == SQUARED_ERROR

    def _refuse_flags_for_classes(self) -> None:
        costs = {"costs": self._cost_of_pair} if self._cost_of_pair else {}
        if not (flag := first_for_classes(costs | self._given, flag_of_option)):
            return
        if self._is_task_given:
            raise InputError(f"{flag} is only for classes, so `task: regression` excludes it.")
        raise InputError(
            f"{flag} is only for classes, but the target is continuous. Leave it out; or make "
            "classes with `relabel: 3`; or, if each value is a class, set `task: classification`."
        )

    def options(self, table: Table) -> Options:
        if table.is_regression:
            self._refuse_flags_for_classes()
        elif self._asks_for_squared_error:
            raise InputError(
                f"--criterion {SQUARED_ERROR} is only for regression, but the target was read as "
                "classes. Leave it out; or, if the target is a quantity, set `task: regression`."
            )
        costs = _costs_by_class(self._cost_of_pair, table.target.values) or None
        preset = self.preset(len(table)).name
        return resolve_options(self._given | {"costs": costs}, preset, table.task)

    def preset(self, n_rows: int) -> Preset:
        """The default gives way to the other if only that one has a use for every flag."""
        if "preset" in self._given:
            return Preset(self._given["preset"], "")
        usual = default_preset(n_rows)
        other, idle = OTHER_DEFAULT[usual], _idle_under(self._given, usual)
        if idle and not _idle_under(self._given, other):
            return Preset(other, f"as {flag_of_option(idle[0])} has no effect under {usual}")
        if usual == "id3":
            return Preset(usual, f"as folds can tune nothing on under {FEWEST_ROWS_TO_TUNE} rows")
        return Preset(usual, f"the default from {FEWEST_ROWS_TO_TUNE} rows on")


def _idle_under(given: Mapping[str, Any], preset: str) -> list[str]:
    return list(idle_options(Options(**PRESETS[preset] | dict(given)), given))


def flags_between(asked: Options, wanted: Options) -> str:
    """The flags that turn a command for the first options into one for the second."""
    return " ".join(
        f"{flag_of_option(name)} {str(value).removesuffix('.0')}"
        for name, value in vars(wanted).items()
        if value != getattr(asked, name)
    )


def _costs_by_pair(texts: Sequence[str]) -> dict[str, float]:
    """By the text ACTUAL:PREDICTED, which only the classes can tell how to part."""
    costs = {}
    for text in texts:
        pair, _, number = text.rpartition("=")
        if ":" not in pair:
            raise InputError(f"--cost has {quoted(text)}. {COST_FORM}")
        if pair in costs:
            raise InputError(f"--cost prices {quoted(pair)} twice. Keep one of the two.")
        try:
            costs[pair] = float(number)
            checked_option("costs", {pair: costs})
        except ValueError:
            raise InputError(
                f"--cost has {quoted(text)}, but a cost must be 0 or a number from "
                f"{1 / HIGHEST_COST:g} to {HIGHEST_COST:g}."
            ) from None
    return costs


def _costs_by_class(cost_of_pair: Mapping[str, float], classes: Sequence[Value]) -> Costs:
    costs: dict[str, dict[str, float]] = {}
    for pair, cost in cost_of_pair.items():
        actual, predicted = _two_classes(pair, [*map(str, classes)])
        costs.setdefault(actual, {})[predicted] = cost
    cost_matrix(costs, classes)  # which refuses costs that make no sense
    return costs


def _two_classes(pair: str, classes: list[str]) -> tuple[str, str]:
    """A class may itself hold a colon, so each colon is tried."""
    readings = [(pair[:at], pair[at + 1 :]) for at, mark in enumerate(pair) if mark == ":"]
    fitting = [reading for reading in readings if set(reading) <= set(classes)]
    if len(fitting) > 1:
        raise InputError(
            f"--cost has {quoted(pair)}, which can be read as more than one pair of classes. "
            "Rename one of them with --relabel."
        )
    if not fitting:
        nearest = max(readings, key=lambda reading: sum(part in classes for part in reading))
        unknown = next(part for part in nearest if part not in classes)
        raise InputError(
            f"--cost names {quoted(unknown)}, but the classes are {all_quoted(classes)}."
            + did_you_mean(unknown, classes)
        )
    return fitting[0]
