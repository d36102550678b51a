"""A decision tree as a scikit-learn classifier."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from id3core.errors import InputError, did_you_mean
from id3core.estimator import inputs, like_a_file
from id3core.estimator.base import TreeEstimator, weighted
from id3core.model.costs import class_positions, classes_in_costs
from id3core.model.encoder import Attribute
from id3core.model.model import Model
from id3core.model.option_values import Costs
from id3core.model.options import Options
from id3core.model.weighted import WeightedTable
from id3core.table.table import Column, Table
from id3core.wording import all_quoted


@dataclass(kw_only=True, eq=False, repr=False)
class TreeClassifier(ClassifierMixin, TreeEstimator):
    """One decision tree: ID3, C4.5, CART, or a mixture of their parts.

    Strings, categories, booleans, numbers, dates and missing values need no encoding.
    An option left at None takes its preset's value, or else the first one listed.

    Parameters
    ----------
    preset : "id3", "c45", "cart" or "accurate"; by default "accurate", or under 50 rows "id3"
    criterion : "gain_ratio", "information_gain", "gini", "guarded_gain_ratio" or "auto"
    splits : "multiway", "binary" or "auto"
    numeric : "quantile", "uniform", "mdl" or "threshold"
    bins : 4, or another number of quantile or uniform bins
    pruning : "none", "reduced_error", "reduced_error_smallest", "reduced_error_branch",
        "pessimistic" or "cost_complexity"
    confidence : 0.25, another confidence for pessimistic pruning, or "auto"
    alpha : "auto", or the error rate that a leaf costs in cost-complexity pruning
    max_depth, max_leaves, min_samples_leaf, min_weight_fraction_leaf, min_gain : limits on growth
    class_weight : "balanced", or a mapping from classes to weights
    costs : what mistakes cost, by actual and then predicted class: {"yes": {"no": 10}}
    threshold_search : "exact", "binned", or "by_size" for binned from 50,000 rows on
    many_values : "trusted", or "discounted" to guard against attributes with many categories
    no_branch : "stop" or "go_on", for a row whose value has no branch
    smoothing : 0, a number of rows, or "auto": how far probabilities shrink towards the root's
    tune_for : "accuracy", or "log_loss" for a tree that ranks rows
    validation_fraction : the rows held out for reduced-error pruning when `fit` is given none
    random_state : seeds that choice of rows, and the inner folds that tune "auto"
    n_jobs : threads; None or -1 uses every core. The tree does not depend on it.

    Attributes
    ----------
    classes_, n_features_in_, feature_names_in_, feature_importances_ : as in scikit-learn
    model_ : the learned `id3core.model.model.Model`
    """

    _task = "classification"

    confidence: float | str | None = None
    class_weight: str | Mapping[Any, float] | None = None
    costs: Costs | None = None
    tune_for: str | None = None

    def predict(self, X: Any) -> np.ndarray:
        reached = self._reach(X)
        return self.classes_.take(self.model_.predictions(reached))

    def predict_proba(self, X: Any) -> np.ndarray:
        """Estimates of each class's real frequency at the node that each row reaches.

        Without class weights or costs the argmax is the prediction: a predicted class that ties
        with an earlier one is higher by the last bit.
        """
        reached, n_nodes = self._reach(X), len(self.model_.tree.nodes)
        if len(reached) > n_nodes:  # it is quicker to work out each node once
            return _untied_probabilities(self.model_, np.arange(n_nodes)).take(reached, axis=0)
        return _untied_probabilities(self.model_, reached)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy. A model from a table reads the labels as it read that table's."""
        check_is_fitted(self)
        if self.model_.file is not None:
            y = like_a_file.read_labels(y, self.model_.classes)
        return super().score(X, y, sample_weight)

    def _adopt(self, model: Model) -> None:
        super()._adopt(model)
        is_text = any(isinstance(label, str) for label in model.classes)
        self.classes_ = np.array(model.classes, object if is_text else None)

    def _training_target(self, y: Any, n_rows: int) -> Column:
        target, self.classes_ = inputs.target_column(y, n_rows)
        return target

    def _options_for(self, options: Options, target: Column) -> Options:
        return _without_absent_classes(options, target)

    def _to_prune_on(
        self, columns: tuple[Column, ...], y: Any, weights: Any, target: Column
    ) -> WeightedTable:
        given, _ = inputs.target_column(y, len(columns[0].data))
        classes = Attribute(given.name, given.kind, target.values)
        labels = classes.encode(given.data, classes.positions(given))
        coded = Column.categorical(given.name, labels, classes.values)
        rows = weighted(Table(coded, columns), weights)
        # Every pruning gets a class that training lacks wrong, so those rows change nothing.
        known = np.flatnonzero(rows.table.target.data < len(classes.values))
        if len(known) == 0:
            raise InputError(f"y_val has the labels {given.values}, but y has {classes.values}.")
        return rows.take(known)


class ID3Classifier(TreeClassifier):
    """A `TreeClassifier` whose default preset is "id3"."""

    def _default_preset(self, n_rows: int) -> str:
        return "id3"


def _untied_probabilities(model: Model, nodes: np.ndarray) -> np.ndarray:
    shares, predicted = model.probabilities(nodes), model.predictions(nodes)
    if model.class_weights is None:
        tied = np.flatnonzero(shares.argmax(axis=1) != predicted)
        shares[tied, predicted[tied]] = np.nextafter(shares[tied].max(axis=1), 1)
    return shares


def _without_absent_classes(options: Options, target: Column) -> Options:
    """One fold of a cross-validation may lack a rare class that an option names."""
    if isinstance(options.class_weight, Mapping):
        absent = _warn_of_absent("class_weight", list(options.class_weight), target)
        options = replace(options, class_weight=_without(options.class_weight, absent) or None)
    if options.costs is not None:
        absent = _warn_of_absent("costs", classes_in_costs(options.costs), target)
        by_actual = _without(options.costs, absent).items()
        options = replace(options, costs={label: _without(row, absent) for label, row in by_actual})
    return options


def _warn_of_absent(option: str, labels: list[Any], target: Column) -> list[Any]:
    positions = class_positions(labels, target.values)
    absent = [label for label, position in positions.items() if position is None]
    if absent and len(absent) == len(labels) and _look_recoded(labels, target):
        raise InputError(
            f"{option} names {all_quoted(labels)}, but y holds only numbers. cross_val_predict "
            f"numbers the classes from 0 in sorted order, so give y and {option} those numbers."
        )
    for label in absent:
        hint = did_you_mean(label, target.values)
        warnings.warn(f'{option} names "{label}", which y lacks.{hint}', stacklevel=6)
    return absent


def _look_recoded(labels: list[Any], target: Column) -> bool:
    """Whether the labels are words, which no fold of these classes could have had."""
    are_words = all(isinstance(label, str) and not label.isdigit() for label in labels)
    return are_words and target.values == tuple(range(len(target.values)))


def _without(by_class: Mapping[Any, Any], labels: list[Any]) -> dict[Any, Any]:
    return {label: value for label, value in by_class.items() if label not in labels}
