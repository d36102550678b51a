"""What a learner is, in plain words that follow from its options."""

from collections.abc import Iterator, Mapping
from typing import Any

from id3core.model.options import AUTO, OPTIONS, SQUARED_ERROR, Options
from id3core.study.learners import Learner, OutsideLearner, is_estimator_entry
from id3core.wording import joined

CRITERIA = {
    "gain_ratio": "gain ratio",
    "information_gain": "information gain",
    "gini": "Gini impurity",
    "guarded_gain_ratio": "gain ratio among those with at least average gain",
    SQUARED_ERROR: "the fall in squared error",
    AUTO: "the criterion that does best in cross-validation",
}
SPLITS = {
    "multiway": "gives each value a branch",
    "binary": "splits two ways",
    AUTO: "splits two ways or by value, whichever does better in cross-validation",
}
NUMERIC = {
    "quantile": "cuts numbers into up to {bins} bins with about equal numbers of rows",
    "uniform": "cuts numbers into up to {bins} bins of equal width",
    "mdl": "cuts numbers into bins that follow the class (MDL)",
    "threshold": "cuts numbers at the best threshold for each test",
}
PRUNING = {
    "none": "It is not pruned.",
    "reduced_error": "Reduced-error pruning then replaces a subtree with a leaf where that gets "
    "more held-out rows right.",
    "reduced_error_smallest": "Reduced-error pruning then replaces a subtree with a leaf where "
    "that gets at least as many held-out rows right.",
    "reduced_error_branch": "Reduced-error pruning then removes a branch where its parent's "
    "majority class gets more held-out rows right.",
    "pessimistic": "Pessimistic pruning then replaces a subtree with a leaf where a cautious "
    "estimate of the errors is about as low or lower.",
    "cost_complexity": "Cost-complexity pruning then replaces a subtree with a leaf where it "
    "saves too few training errors for its size.",
}
REGRESSION_PRUNING = PRUNING | {
    "reduced_error": "Reduced-error pruning then replaces a subtree with a leaf where that lowers "
    "the squared error on held-out rows.",
    "reduced_error_smallest": "Reduced-error pruning then replaces a subtree with a leaf where "
    "that does not raise the squared error on held-out rows.",
    "reduced_error_branch": "Reduced-error pruning then removes a branch where its parent's "
    "mean has a lower squared error on held-out rows.",
    "cost_complexity": "Cost-complexity pruning then replaces a subtree with a leaf where it "
    "saves too little squared error in training for its size.",
}
TUNED_LEAF = "min_samples_leaf", AUTO
WORDED = (
    "criterion",
    "splits",
    "numeric",
    "bins",
    "threshold_search",
    "pruning",
    "many_values",
    "no_branch",
    "smoothing",
    "tune_for",
)


def describe_learner(learner: Learner) -> str:
    if not isinstance(learner, OutsideLearner):
        return describe_tree(learner.options)
    numbers = "standardised" if learner.scale else "unscaled"
    return (
        f"It is an outside learner, {_call(learner.estimator, learner.params)}, and gets one-hot "
        f"categories and {numbers} numbers."
    )


def _call(estimator: str, params: Mapping[str, Any]) -> str:
    arguments = [f"{name}={_argument(value)}" for name, value in params.items()]
    return f"{estimator}({', '.join(arguments)})"


def _argument(value: Any) -> str:
    if is_estimator_entry(value):
        return _call(value["estimator"], value.get("params", {}))
    return f"[{', '.join(map(_argument, value))}]" if isinstance(value, list) else repr(value)


def describe_tree(options: Options) -> str:
    """A value that has no words above is given by its name."""
    growth = joined(
        [
            f"chooses tests by {CRITERIA.get(options.criterion, options.criterion)}",
            SPLITS.get(options.splits, f"makes {options.splits} splits"),
            NUMERIC.get(options.numeric, "cuts numbers by {numeric}").format_map(vars(options)),
        ]
    )
    algorithm = algorithm_of(options)
    pruning = REGRESSION_PRUNING if options.is_regression else PRUNING
    sentences = [
        f"It grows a tree as {algorithm} does: it {growth}." if algorithm else f"It {growth}.",
        pruning.get(options.pruning, f"It is pruned by the rule {options.pruning}."),
        *_beyond_id3(options),
    ]
    if settings := _other_settings(options):
        sentences.append(f"It sets {joined(settings)}.")
    return " ".join(sentences)


def algorithm_of(options: Options) -> str | None:
    """The textbook method that grows trees in this way."""
    uses_thresholds = options.numeric == "threshold"
    match options.criterion, options.splits:
        case "gain_ratio" | "information_gain", "multiway" if not uses_thresholds:
            return "ID3"
        case "guarded_gain_ratio", "multiway" if uses_thresholds:
            return "C4.5"
        case "gini" | "squared_error", "binary" if uses_thresholds:
            return "CART"
    return None


def _beyond_id3(options: Options) -> Iterator[str]:
    if options.tune_for == "log_loss":
        yield "It aims at a low log loss in place of few errors, so as to rank the rows."
    if options.numeric == "threshold" and options.threshold_search != "exact":
        when = (
            "On large tables, attributes" if options.threshold_search == "by_size" else "Attributes"
        )
        yield f"{when} compete by a few thresholds each, and the winner's is then refined."
    if options.many_values == "discounted":
        yield "An attribute with many categories loses the gain that chance would give it."
    if options.min_samples_leaf == AUTO:
        yield "The least number of rows in a leaf is tuned in cross-validation."
    if options.goes_on:
        yield "A row whose value has no branch goes on down the tree."
    if options.smoothing:
        strength = "a tuned amount" if options.smoothing == AUTO else f"{options.smoothing:g} rows"
        estimates = "means are shrunk" if options.is_regression else "probabilities are smoothed"
        yield f"Its {estimates} towards those higher in the tree, by {strength}."


def _other_settings(options: Options) -> list[str]:
    defaults = Options().as_dict()
    return [
        f"{name} to {value} ({OPTIONS[name].meaning})"
        for name, value in options.as_dict().items()
        if name not in WORDED and value != defaults[name] and (name, value) != TUNED_LEAF
    ]
