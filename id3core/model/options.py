"""The learner's options. Each is declared here once, with its default, meaning and values.

The command line builds its flags from these, and tests hold the schema and the estimator to them.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from math import isfinite
from numbers import Integral, Real
from typing import Any, NamedTuple

from id3core.errors import InputError, did_you_mean
from id3core.tree.criteria import CRITERIA

AUTO = "auto"
# Gini squares sums of weights, which must stay finite.
HEAVIEST = 1e100
CLASS_BLIND_BINS = ("quantile", "uniform")
REDUCED_ERROR = ("reduced_error", "reduced_error_smallest", "reduced_error_branch")
# The rules that prune on the training rows, and the option that sets the strength of each.
STRENGTH_OPTIONS = {"pessimistic": "confidence", "cost_complexity": "alpha"}

PRESETS: dict[str, dict[str, Any]] = {
    "id3": {},
    "c45": {
        "criterion": "guarded_gain_ratio",
        "numeric": "threshold",
        "pruning": "pessimistic",
        "min_samples_leaf": 2,
        "min_gain": 0.0,
    },
    "cart": {
        "criterion": "gini",
        "splits": "binary",
        "numeric": "threshold",
        "pruning": "cost_complexity",
    },
    "accurate": {
        "criterion": AUTO,
        "splits": "binary",
        "numeric": "threshold",
        "pruning": "cost_complexity",
    },
}


class Option(NamedTuple):
    """An option takes one of its `words`, or else a value of its `kind`."""

    meaning: str
    words: tuple[str, ...] = ()
    kind: type | None = None  # int or float from `low` to `high`, or a dict of weights by class
    low: float = 0
    high: float = 10**9
    only_with: tuple[str, tuple[str, ...]] | None = None  # another option, and its fitting values


def _option(default: Any, meaning: str, *words: str, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(meaning, words, **more)})


def _rules_with(strength: str) -> tuple[str, tuple[str, ...]]:
    return "pruning", tuple(rule for rule, name in STRENGTH_OPTIONS.items() if name == strength)


@dataclass(frozen=True)
class Options:
    criterion: str = _option("gain_ratio", "how tests are compared", *CRITERIA, AUTO)
    splits: str = _option(
        "multiway", "a branch for each value, or two subsets", "multiway", "binary", AUTO
    )
    numeric: str = _option(
        "quantile", "how numbers and dates are cut", *CLASS_BLIND_BINS, "mdl", "threshold"
    )
    bins: int = _option(
        4,
        "the number of quantile or uniform bins",
        kind=int,
        low=2,
        high=10_000,
        only_with=("numeric", CLASS_BLIND_BINS),
    )
    pruning: str = _option(
        "none", "how the grown tree is pruned", "none", *REDUCED_ERROR, *STRENGTH_OPTIONS
    )
    confidence: float | str = _option(
        0.25,
        "the confidence of pessimistic pruning",
        AUTO,
        kind=float,
        low=1e-12,
        high=0.5,
        only_with=_rules_with("confidence"),
    )
    alpha: float | str = _option(
        AUTO,
        "what a leaf costs in cost-complexity pruning",
        AUTO,
        kind=float,
        high=1,
        only_with=_rules_with("alpha"),
    )
    max_depth: int | None = _option(None, "the most tests on a path", kind=int)
    max_leaves: int | None = _option(None, "the most leaves, and so rules", kind=int, low=1)
    min_samples_leaf: int = _option(1, "the fewest rows in a leaf", kind=int, low=1)
    min_weight_fraction_leaf: float = _option(
        0.0, "the least share of all weight in a leaf", kind=float, high=0.5
    )
    min_gain: float | None = _option(None, "a test's gain must be above this", kind=float, high=16)
    class_weight: str | Mapping[Any, float] | None = _option(
        None, "balanced, or a weight for each class", "balanced", kind=dict
    )

    @property
    def needs_validation_rows(self) -> bool:
        return self.pruning in REDUCED_ERROR

    @property
    def is_tuned(self) -> bool:
        strength = STRENGTH_OPTIONS.get(self.pruning)
        tunes_pruning = strength is not None and getattr(self, strength) == AUTO
        return tunes_pruning or AUTO in (self.criterion, self.splits)

    @property
    def pruning_strength(self) -> float:
        return float(getattr(self, STRENGTH_OPTIONS[self.pruning]))

    def unpruned(self) -> "Options":
        """The options that shape growth. Learners that agree on these can share a grown tree."""
        return replace(self, pruning="none", confidence=Options.confidence, alpha=Options.alpha)

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


OPTIONS: dict[str, Option] = {
    "preset": Option("a named set of options, which the others override", tuple(PRESETS)),
    **{each.name: each.metadata["option"] for each in fields(Options)},
}


def resolve_options(given: Mapping[str, Any]) -> Options:
    """Lay the given options over their preset and the defaults. None counts as not given."""
    for name in given:
        if name not in OPTIONS:
            raise InputError(f'there is no option "{name}".{did_you_mean(name, OPTIONS)}')
    chosen = {
        name: checked_option(name, value) for name, value in given.items() if value is not None
    }
    preset = PRESETS[chosen.pop("preset", "id3")]
    options = Options(**preset | chosen)
    for name, value in chosen.items():
        if (only_with := OPTIONS[name].only_with) and value != getattr(Options, name):
            other, fitting = only_with
            if getattr(options, other) not in fitting:
                raise InputError(
                    f"{name} has no effect when {other} is {getattr(options, other)}; "
                    f"it goes with {other} {' or '.join(fitting)}."
                )
    return options


def checked_option(name: str, value: Any) -> Any:
    """The value as a plain Python one, if it is allowed."""
    option = OPTIONS[name]
    if isinstance(value, str) and value in option.words:
        return value
    in_range = _is_number(value) and option.low <= value <= option.high
    if option.kind is int and in_range and isinstance(value, Integral):
        return int(value)
    if option.kind is float and in_range:
        return float(value)
    if option.kind is dict and _are_weights(value):
        return {label: float(weight) for label, weight in value.items()}
    hint = did_you_mean(value, option.words)
    raise InputError(f"{name} is {value!r}, but must be {_allowed(option)}.{hint}")


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and isfinite(value)


def _are_weights(value: object) -> bool:
    return isinstance(value, Mapping) and all(
        _is_number(weight) and 1 / HEAVIEST <= weight <= HEAVIEST for weight in value.values()
    )


def _allowed(option: Option) -> str:
    if option.kind is None:
        return f"one of {', '.join(option.words)}"
    of_kind = {
        int: f"a whole number from {option.low} to {option.high:,}",
        float: f"a number from {option.low} to {option.high}",
        dict: f"a mapping from classes to weights from {1 / HEAVIEST:g} to {HEAVIEST:g}",
    }[option.kind]
    return ", or ".join([of_kind, *(f'"{word}"' for word in option.words)])
