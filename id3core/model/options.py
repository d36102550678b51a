"""The learner's options: one set of names, defaults and checks for every interface."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from math import isfinite
from numbers import Integral, Real
from typing import Any

from id3core.errors import InputError, did_you_mean

AUTO = "auto"
REDUCED_ERROR = ("reduced_error", "reduced_error_smallest", "reduced_error_branch")
CLASS_BLIND_BINS = ("quantile", "uniform")
MAX_BINS = 10_000

CHOICES = {
    "criterion": ("gain_ratio", "information_gain", "gini", "guarded_gain_ratio", AUTO),
    "splits": ("multiway", "binary", AUTO),
    "numeric": ("quantile", "uniform", "mdl", "threshold"),
    "pruning": ("none", *REDUCED_ERROR, "pessimistic", "cost_complexity"),
}
WHOLE_NUMBERS_FROM = {"bins": 2, "max_depth": 0, "max_leaves": 1, "min_samples_leaf": 1}
NUMBER_RANGES = {
    "confidence": (1e-12, 0.5),
    "alpha": (0, 1),
    "min_gain": (0, 16),
    "min_weight_fraction_leaf": (0, 0.5),
}
MAY_BE_AUTO = ("confidence", "alpha")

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


@dataclass(frozen=True)
class Options:
    criterion: str = "gain_ratio"
    splits: str = "multiway"
    numeric: str = "quantile"
    bins: int = 4
    pruning: str = "none"
    confidence: float | str = 0.25
    alpha: float | str = AUTO
    max_depth: int | None = None
    max_leaves: int | None = None
    min_samples_leaf: int = 1
    min_weight_fraction_leaf: float = 0.0
    min_gain: float | None = None
    class_weight: str | Mapping[Any, float] | None = None

    @property
    def needs_validation_rows(self) -> bool:
        return self.pruning in REDUCED_ERROR

    def unpruned(self) -> "Options":
        """The options that shape growth. Learners that agree on these can share a grown tree."""
        return replace(self, pruning="none", confidence=Options.confidence, alpha=Options.alpha)

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


OPTION_NAMES = ("preset", *(field.name for field in fields(Options)))


def resolve_options(given: Mapping[str, Any]) -> Options:
    """Lay the given options over their preset and the defaults. None counts as not given."""
    for name in given:
        if name not in OPTION_NAMES:
            raise InputError(f'there is no option "{name}".{did_you_mean(name, OPTION_NAMES)}')
    chosen = {
        name: checked_option(name, value) for name, value in given.items() if value is not None
    }
    preset = PRESETS[chosen.pop("preset", "id3")]
    options = Options(**preset | chosen)
    only_for = {
        "bins": ("numeric", CLASS_BLIND_BINS),
        "confidence": ("pruning", ("pessimistic",)),
        "alpha": ("pruning", ("cost_complexity",)),
    }
    for name, (other, allowed) in only_for.items():
        differs = name in chosen and chosen[name] != getattr(Options, name)
        if differs and getattr(options, other) not in allowed:
            raise InputError(
                f"{name} has no effect when {other} is {getattr(options, other)}; "
                f"it goes with {other} {' or '.join(allowed)}."
            )
    return options


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and isfinite(value)


def checked_option(name: str, value: Any) -> Any:
    """The value as a plain Python one, if it is allowed."""
    hint = ""
    if name in CHOICES or name == "preset":
        allowed = CHOICES.get(name, tuple(PRESETS))
        if isinstance(value, str) and value in allowed:
            return value
        wanted, hint = f"one of {', '.join(allowed)}", did_you_mean(value, allowed)
    elif name in WHOLE_NUMBERS_FROM:
        least, most = WHOLE_NUMBERS_FROM[name], MAX_BINS if name == "bins" else 10**9
        if _is_number(value) and isinstance(value, Integral) and least <= int(value) <= most:
            return int(value)
        wanted = f"a whole number from {least} to {most:,}"
    elif name == "class_weight":
        if isinstance(value, Mapping) and all(_is_number(w) and w > 0 for w in value.values()):
            return {label: float(weight) for label, weight in value.items()}
        if isinstance(value, str) and value == "balanced":
            return value
        wanted = '"balanced", or a mapping from classes to weights above 0'
    else:
        low, high = NUMBER_RANGES[name]
        if name in MAY_BE_AUTO and isinstance(value, str) and value == AUTO:
            return value
        if _is_number(value) and low <= value <= high:
            return float(value)
        wanted = f"a number from {low} to {high}" + (f', or "{AUTO}"' * (name in MAY_BE_AUTO))
    raise InputError(f"{name} is {value!r}, but must be {wanted}.{hint}")
