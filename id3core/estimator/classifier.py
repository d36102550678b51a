"""A decision tree as a scikit-learn classifier."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted

from id3core.errors import InputError, did_you_mean
from id3core.estimator import inputs, like_a_file
from id3core.estimator.exports import ExportsMixin
from id3core.files import StrPath
from id3core.model.costs import class_positions, classes_in_costs
from id3core.model.encoder import Attribute
from id3core.model.file import load_model
from id3core.model.fit import fit
from id3core.model.growing import WeightedTable
from id3core.model.model import Model
from id3core.model.options import OPTIONS, Costs, Options, default_preset, resolve_options
from id3core.model.unseen import UnseenValueWarning, unseen_notes
from id3core.table.table import Column, Table
from id3core.threads import available_threads
from id3core.wording import all_quoted


@dataclass(kw_only=True, eq=False, repr=False)
class TreeClassifier(ExportsMixin, ClassifierMixin, BaseEstimator):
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

    preset: str | None = None
    criterion: str | None = None
    splits: str | None = None
    numeric: str | None = None
    bins: int | None = None
    pruning: str | None = None
    confidence: float | str | None = None
    alpha: float | str | None = None
    max_depth: int | None = None
    max_leaves: int | None = None
    min_samples_leaf: int | None = None
    min_weight_fraction_leaf: float | None = None
    min_gain: float | None = None
    class_weight: str | Mapping[Any, float] | None = None
    costs: Costs | None = None
    many_values: str | None = None
    no_branch: str | None = None
    smoothing: float | str | None = None
    tune_for: str | None = None
    validation_fraction: float = 0.1
    random_state: int | np.random.RandomState | None = 0
    n_jobs: int | None = None

    @inputs.all_or_nothing
    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        *,
        groups: Any = None,
        X_val: Any = None,
        y_val: Any = None,
        sample_weight_val: Any = None,
    ) -> Self:
        """Learn the tree.

        Rows with the same value in `groups` stay on one side of every inner split.
        Reduced-error pruning uses `X_val` and `y_val` if given; other prunings ignore them.
        """
        if (X_val is None) != (y_val is None):
            raise InputError("X_val and y_val must be given together.")
        columns = inputs.training_columns(self, X, self._threads())
        n_rows = len(columns[0].data)
        given = {name: getattr(self, name) for name in OPTIONS}
        options = resolve_options(given, self._default_preset(n_rows))
        target, classes = inputs.target_column(y, n_rows)
        table = Table(target, columns, inputs.row_groups(groups, n_rows))
        validation = None
        if X_val is not None and options.needs_validation_rows:
            validation = self._validation_rows(table, X_val, y_val, sample_weight_val)
        self.model_ = fit(
            _weighted(table, sample_weight),
            _without_absent_classes(options, target),
            validation=validation,
            validation_fraction=self.validation_fraction,
            seed=self._seed(),
            threads=self._threads(),
        )
        self.classes_ = classes
        return self

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """A fitted classifier from a model file. It reads values as its training file did."""
        model = load_model(path)
        classifier = cls(**model.options.as_dict())
        classifier.model_, classifier.n_features_in_ = model, len(model.attributes)
        is_text = any(isinstance(label, str) for label in model.classes)
        classifier.classes_ = np.array(model.classes, object if is_text else None)
        names = [attribute.name for attribute in model.attributes]
        if names != inputs.default_names(len(names)):
            classifier.feature_names_in_ = np.array(names, object)
        return classifier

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

    def apply(self, X: Any) -> np.ndarray:
        """The node at which each row stops: a leaf, or a test with no branch for its value."""
        return self._reach(X)

    def _reach(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        frame, model = inputs.as_frame(X, self), self.model_
        if model.file is None:
            tested = model.tree.tested_attributes.tolist()
            columns = inputs.matching_columns(
                self, frame, model.attributes, tested, self._threads()
            )
        else:
            columns = like_a_file.read_columns(self, frame, model, self._threads())
        if notes := unseen_notes(model, columns, self._threads()):
            warnings.warn("\n".join(notes), UnseenValueWarning, stacklevel=3)
        return model.reach(columns, len(frame), self._threads())

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy. A model from a table reads the labels as it read that table's."""
        check_is_fitted(self)
        if self.model_.file is not None:
            y = like_a_file.read_labels(y, self.model_.classes)
        return super().score(X, y, sample_weight)

    def get_n_leaves(self) -> int:
        check_is_fitted(self)
        return self.model_.tree.n_leaves

    def get_depth(self) -> int:
        check_is_fitted(self)
        return self.model_.tree.depth

    @property
    def feature_importances_(self) -> np.ndarray:
        check_is_fitted(self)
        return self.model_.importances()

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def _default_preset(self, n_rows: int) -> str:
        return default_preset(n_rows)

    def _validation_rows(self, training: Table, X: Any, y: Any, weights: Any) -> WeightedTable:
        frame = inputs.as_frame(X, self)
        attributes = [Attribute(column.name, column.kind) for column in training.attributes]
        columns = inputs.matching_columns(self, frame, attributes, range(len(attributes)), 1)
        given, _ = inputs.target_column(y, len(frame))
        classes = Attribute(given.name, given.kind, training.target.values)
        labels = classes.encode(given.data, classes.positions(given))
        target = Column.categorical(given.name, labels, classes.values)
        rows = _weighted(Table(target, columns), weights)
        # Every pruning gets a class that training lacks wrong, so those rows change nothing.
        known = np.flatnonzero(rows.table.target.data < len(classes.values))
        if len(known) == 0:
            raise InputError(f"y_val has the labels {given.values}, but y has {classes.values}.")
        return rows.take(known)

    def _seed(self) -> int:
        if isinstance(self.random_state, Integral):
            return int(self.random_state)
        return int(check_random_state(self.random_state).randint(2**31 - 1))

    def _threads(self) -> int:
        n_jobs = -1 if self.n_jobs is None else self.n_jobs
        if n_jobs == 0 or not isinstance(n_jobs, Integral):
            raise InputError(f"n_jobs is {n_jobs!r}, but must be a whole number other than 0.")
        return int(n_jobs if n_jobs > 0 else max(available_threads() + 1 + n_jobs, 1))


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


def _weighted(table: Table, sample_weight: Any) -> WeightedTable:
    """Rows of weight zero are left out."""
    weights = inputs.row_weights(sample_weight, len(table))
    rows = WeightedTable(table, weights)
    return rows if weights is None or weights.all() else rows.take(np.flatnonzero(weights))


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
        warnings.warn(f'{option} names "{label}", which y lacks.{hint}', stacklevel=5)
    return absent


def _look_recoded(labels: list[Any], target: Column) -> bool:
    """Whether the labels are words, which no fold of these classes could have had."""
    are_words = all(isinstance(label, str) and not label.isdigit() for label in labels)
    return are_words and target.values == tuple(range(len(target.values)))


def _without(by_class: Mapping[Any, Any], labels: list[Any]) -> dict[Any, Any]:
    return {label: value for label, value in by_class.items() if label not in labels}
