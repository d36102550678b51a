"""The learner's options. Each is declared here once, with its default, meaning and values.

The command line builds its flags from these, and tests hold the schema and the estimator to them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any

from id3core.errors import InputError, did_you_mean
from id3core.model.class_options import OPTIONS_FOR_CLASSES, first_for_classes
from id3core.model.option_values import Costs, Fitting, Option, checked_value
from id3core.tree.criteria import CRITERIA

if TYPE_CHECKING:  # `--help` reads the options, and should not wait for numpy
    from id3core.table.table import Task

AUTO = "auto"
SQUARED_ERROR = "squared_error"
CLASS_BLIND_BINS = ("quantile", "uniform")
REDUCED_ERROR = ("reduced_error", "reduced_error_smallest", "reduced_error_branch")
# The rules that prune on the training rows, and the option that sets the strength of each.
STRENGTH_OPTIONS = {"pessimistic": "confidence", "cost_complexity": "alpha"}

_BEYOND_ID3 = {"many_values": "discounted", "no_branch": "go_on"}
PRESETS: dict[str, dict[str, Any]] = {
    "id3": {},
    "c45": {
        "criterion": "guarded_gain_ratio",
        "numeric": "threshold",
        "pruning": "pessimistic",
        "min_samples_leaf": 2,
        "min_gain": 0.0,
        **_BEYOND_ID3,
    },
    "cart": {
        "criterion": "gini",
        "splits": "binary",
        "numeric": "threshold",
        "pruning": "cost_complexity",
        **_BEYOND_ID3,
    },
    "accurate": {
        "criterion": AUTO,
        "splits": "binary",
        "numeric": "threshold",
        "pruning": "cost_complexity",
        "threshold_search": "by_size",
        "smoothing": AUTO,
        **_BEYOND_ID3,
    },
}
# With fewer rows than this, folds can tune nothing.
FEWEST_ROWS_TO_TUNE = 50
# From this many rows, one fold is enough for tuning, and bins for comparing attributes.
LARGE_TABLE_ROWS = 50_000


def _option(default: Any, meaning: str, *words: str, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(meaning, words, **more)})


def _rules_with(strength: str) -> Fitting:
    rules = tuple(rule for rule, name in STRENGTH_OPTIONS.items() if name == strength)
    return Fitting("pruning", rules)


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
        only_with=Fitting("numeric", CLASS_BLIND_BINS),
    )
    threshold_search: str = _option(
        "exact",
        "whether attributes compete by all thresholds; by_size is binned on large tables",
        "exact",
        "binned",
        "by_size",
        only_with=Fitting("numeric", ("threshold",)),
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
    min_samples_leaf: int | str = _option(1, "the fewest rows in a leaf", AUTO, kind=int, low=1)
    min_weight_fraction_leaf: float = _option(
        0.0, "the least share of all weight in a leaf", kind=float, high=0.5
    )
    min_gain: float | None = _option(None, "a test's gain must be above this", kind=float, high=16)
    class_weight: str | Mapping[Any, float] | None = _option(
        None, "balanced, or a weight for each class", "balanced", kind=dict
    )
    costs: Costs | None = _option(None, "what each kind of mistake costs", kind=Costs)
    many_values: str = _option(
        "trusted",
        "whether an attribute with many categories loses the gain that chance would give it",
        "trusted",
        "discounted",
    )
    no_branch: str = _option(
        "stop", "what a row does at a test that has no branch for its value", "stop", "go_on"
    )
    smoothing: float | str = _option(
        0.0,
        "how far estimates shrink towards those higher up, in rows",
        AUTO,
        kind=float,
    )
    tune_for: str = _option(
        "accuracy",
        "what pruning and tuning aim at; log_loss is for ranking",
        "accuracy",
        "log_loss",
    )

    @property
    def is_regression(self) -> bool:
        return self.criterion == SQUARED_ERROR

    @property
    def needs_validation_rows(self) -> bool:
        return self.pruning in REDUCED_ERROR

    @property
    def goes_on(self) -> bool:
        """Removing a branch means that its rows stop at the parent, so then all such rows do."""
        return self.no_branch == "go_on" and self.pruning != "reduced_error_branch"

    @property
    def is_tuned(self) -> bool:
        strength = STRENGTH_OPTIONS.get(self.pruning)
        tunes_pruning = strength is not None and getattr(self, strength) == AUTO
        others = (self.criterion, self.splits, self.min_samples_leaf, self.smoothing)
        return tunes_pruning or AUTO in others

    @property
    def pruning_strength(self) -> float:
        return float(getattr(self, STRENGTH_OPTIONS[self.pruning]))

    def with_pruning_strength(self, strength: float) -> "Options":
        changes: dict[str, Any] = {STRENGTH_OPTIONS[self.pruning]: strength}
        return replace(self, **changes)

    def bins_thresholds(self, n_rows: int) -> bool:
        if self.threshold_search == "by_size":
            return n_rows >= LARGE_TABLE_ROWS
        return self.threshold_search == "binned"

    def unpruned(self) -> "Options":
        """The options that shape growth. Learners that agree on these can share a grown tree."""
        after_growth = ("pruning", "confidence", "alpha", "smoothing", "tune_for", "no_branch")
        return replace(self, **{name: getattr(Options, name) for name in after_growth})

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    def as_given(self) -> dict[str, Any]:
        """As a user could give them. In regression, that is without those for classes."""
        for_classes = OPTIONS_FOR_CLASSES if self.is_regression else ()
        return {
            name: value
            for name, value in self.as_dict().items()
            if name not in for_classes or value != getattr(Options, name)
        }


OPTIONS: dict[str, Option] = {
    "preset": Option("a named set of options, which the others override", tuple(PRESETS)),
    **{each.name: each.metadata["option"] for each in fields(Options)},
}


def default_preset(n_rows: int) -> str:
    """That of `id3core fit`, `TreeClassifier` and `TreeRegressor`."""
    return "accurate" if n_rows >= FEWEST_ROWS_TO_TUNE else "id3"


def resolve_options(
    given: Mapping[str, Any], default_preset: str = "id3", task: "Task" = "classification"
) -> Options:
    """Lay the given options over their preset and the defaults. None counts as not given."""
    for name in given:
        if name not in OPTIONS:
            raise InputError(f'there is no option "{name}".{did_you_mean(name, OPTIONS)}')
    chosen = {
        name: checked_option(name, value) for name, value in given.items() if value is not None
    }
    if task == "regression":
        if refused := first_for_classes(chosen):
            raise InputError(f"{refused} is only for classes, but the target is a number.")
        chosen["criterion"] = SQUARED_ERROR
    elif chosen.get("criterion") == SQUARED_ERROR:
        raise InputError(
            f"criterion {SQUARED_ERROR} is for regression, but the target has classes."
        )
    preset = PRESETS[chosen.pop("preset", default_preset)]
    if task == "regression" and preset.get("criterion") == AUTO:  # and there is only one to try
        preset = preset | {"min_samples_leaf": AUTO}
    if chosen.get("tune_for") == "log_loss":  # which one probability of 0 would ruin
        preset = preset | {"smoothing": AUTO}
    options = Options(**preset | chosen)
    for name, (other, fitting) in idle_options(options, chosen).items():
        if chosen[name] != getattr(Options, name):
            raise InputError(
                f"{name} has no effect when {other} is {getattr(options, other)}; "
                f"it goes with {other} {' or '.join(fitting)}."
            )
    # A preset's value that has no effect is not kept, or a model's own options would be refused.
    return replace(
        options, **{name: getattr(Options, name) for name in idle_options(options, preset)}
    )


def idle_options(options: Options, names: Iterable[str]) -> dict[str, Fitting]:
    """Those of these options that have no effect, each with what it would need."""
    idle = {}
    for name in names:
        fitting = OPTIONS[name].only_with
        if fitting and getattr(options, fitting.option) not in fitting.values:
            idle[name] = fitting
    return idle


def checked_option(name: str, value: Any) -> Any:
    return checked_value(name, OPTIONS[name], value)
