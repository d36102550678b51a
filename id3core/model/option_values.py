"""The values that an option may take, and what to say of any other."""

from collections.abc import Mapping
from math import isfinite
from numbers import Integral, Real
from typing import Any, NamedTuple

from id3core.errors import InputError, did_you_mean

# Gini squares sums of weights, which must stay finite.
HEAVIEST = 1e100
HIGHEST_COST = 1e12

Costs = Mapping[Any, Mapping[Any, float]]  # by actual class, then by predicted class


class Fitting(NamedTuple):
    """The values of another option under which an option has an effect."""

    option: str
    values: tuple[str, ...]


class Option(NamedTuple):
    """An option takes one of its `words`, or else a value of its `kind`."""

    meaning: str
    words: tuple[str, ...] = ()
    kind: Any = None  # int or float from `low` to `high`, a dict of weights by class, or Costs
    low: float = 0
    high: float = 10**9
    only_with: Fitting | None = None


def checked_value(name: str, option: Option, value: Any) -> Any:
    """The value as a plain Python one, if it is allowed."""
    if isinstance(value, str) and value in option.words:
        return value
    in_range = _is_number(value) and option.low <= value <= option.high
    if option.kind is int and in_range and isinstance(value, Integral):
        return int(value)
    if option.kind is float and in_range:
        return float(value)
    if option.kind is dict and _are_weights(value):
        return {label: float(weight) for label, weight in value.items()}
    if option.kind is Costs and _are_costs(value):
        return {
            actual: {predicted: float(cost) for predicted, cost in by_prediction.items()}
            for actual, by_prediction in value.items()
        }
    hint = did_you_mean(value, option.words)
    raise InputError(f"{name} is {value!r}, but must be {_allowed(option)}.{hint}")


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and isfinite(value)


def _are_weights(value: object) -> bool:
    return isinstance(value, Mapping) and all(
        _is_number(weight) and 1 / HEAVIEST <= weight <= HEAVIEST for weight in value.values()
    )


def _are_costs(value: object) -> bool:
    return isinstance(value, Mapping) and all(
        isinstance(by_prediction, Mapping) and all(map(_is_cost, by_prediction.values()))
        for by_prediction in value.values()
    )


def _is_cost(value: Any) -> bool:
    return _is_number(value) and (value == 0 or 1 / HIGHEST_COST <= value <= HIGHEST_COST)


def _allowed(option: Option) -> str:
    if option.kind is None:
        return f"one of {', '.join(option.words)}"
    of_kind = {
        int: f"a whole number from {option.low} to {option.high:,}",
        float: f"a number from {option.low} to {option.high}",
        dict: f"a mapping from classes to weights from {1 / HEAVIEST:g} to {HEAVIEST:g}",
        Costs: "a mapping by actual and then predicted class, such as {yes: {no: 10}}, of costs "
        f"that are 0 or from {1 / HIGHEST_COST:g} to {HIGHEST_COST:g}",
    }[option.kind]
    return ", or ".join([of_kind, *(f'"{word}"' for word in option.words)])
