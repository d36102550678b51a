"""What the classifier and the regressor share."""

import warnings
from dataclasses import dataclass
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted

from id3core.errors import InputError
from id3core.estimator import inputs, like_a_file
from id3core.estimator.exports import ExportsMixin
from id3core.files import StrPath
from id3core.model.encoder import Attribute
from id3core.model.file import load_model
from id3core.model.fit import fit
from id3core.model.model import Model
from id3core.model.options import OPTIONS, Options, default_preset, resolve_options
from id3core.model.unseen import UnseenValueWarning, unseen_notes
from id3core.model.weighted import WeightedTable
from id3core.table.table import Column, Table, Task
from id3core.threads import available_threads


@dataclass(kw_only=True, eq=False, repr=False)
class TreeEstimator(ExportsMixin, BaseEstimator):
    """A subclass reads the target, and predicts from the node that a row reaches."""

    _task: ClassVar[Task]

    preset: str | None = None
    criterion: str | None = None
    splits: str | None = None
    numeric: str | None = None
    bins: int | None = None
    threshold_search: str | None = None
    pruning: str | None = None
    alpha: float | str | None = None
    max_depth: int | None = None
    max_leaves: int | None = None
    min_samples_leaf: int | str | None = None
    min_weight_fraction_leaf: float | None = None
    min_gain: float | None = None
    many_values: str | None = None
    no_branch: str | None = None
    smoothing: float | str | None = None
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
        given = {name: getattr(self, name, None) for name in OPTIONS}
        options = resolve_options(given, self._default_preset(n_rows), self._task)
        table = Table(self._training_target(y, n_rows), columns, inputs.row_groups(groups, n_rows))
        validation = None
        if X_val is not None and options.needs_validation_rows:
            validation = self._validation_rows(table, X_val, y_val, sample_weight_val)
        self.model_ = fit(
            weighted(table, sample_weight),
            self._options_for(options, table.target),
            validation=validation,
            validation_fraction=self.validation_fraction,
            seed=self._seed(),
            threads=self._threads(),
        )
        return self

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """A fitted estimator from a model file. It reads values as its training file did."""
        model = load_model(path)
        if model.is_regression != (cls._task == "regression"):
            right = "TreeRegressor" if model.is_regression else "TreeClassifier"
            predicted = "numbers" if model.is_regression else "classes"
            raise InputError(f"{path}: this model predicts {predicted}. Use {right}.load.")
        estimator = cls(**model.options.as_given())
        estimator._adopt(model)
        return estimator

    def _adopt(self, model: Model) -> None:
        self.model_, self.n_features_in_ = model, len(model.attributes)
        names = [attribute.name for attribute in model.attributes]
        if names != inputs.default_names(len(names)):
            self.feature_names_in_ = np.array(names, object)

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

    def _training_target(self, y: Any, n_rows: int) -> Column:
        raise NotImplementedError

    def _options_for(self, options: Options, target: Column) -> Options:
        return options

    def _to_prune_on(
        self, columns: tuple[Column, ...], y: Any, weights: Any, target: Column
    ) -> WeightedTable:
        """The validation rows, whose `y` is read as the training `target` was."""
        raise NotImplementedError

    def _validation_rows(self, training: Table, X: Any, y: Any, weights: Any) -> WeightedTable:
        frame = inputs.as_frame(X, self)
        attributes = [Attribute(column.name, column.kind) for column in training.attributes]
        columns = inputs.matching_columns(self, frame, attributes, range(len(attributes)), 1)
        return self._to_prune_on(columns, y, weights, training.target)

    def _seed(self) -> int:
        if isinstance(self.random_state, Integral):
            return int(self.random_state)
        return int(check_random_state(self.random_state).randint(2**31 - 1))

    def _threads(self) -> int:
        n_jobs = -1 if self.n_jobs is None else self.n_jobs
        if n_jobs == 0 or not isinstance(n_jobs, Integral):
            raise InputError(f"n_jobs is {n_jobs!r}, but must be a whole number other than 0.")
        return int(n_jobs if n_jobs > 0 else max(available_threads() + 1 + n_jobs, 1))


def weighted(table: Table, sample_weight: Any) -> WeightedTable:
    """Rows of weight zero are left out."""
    weights = inputs.row_weights(sample_weight, len(table))
    rows = WeightedTable(table, weights)
    return rows if weights is None or weights.all() else rows.take(np.flatnonzero(weights))
