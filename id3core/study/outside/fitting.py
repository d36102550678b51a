"""Fit an outside learner, and hold its answers to the form that a study needs."""

import math
import random
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from id3core.errors import InputError
from id3core.model.costs import cost_matrix
from id3core.model.option_values import Costs
from id3core.study.fitted import Fitted, Predictions
from id3core.study.learners import OutsideLearner
from id3core.study.metrics import r2
from id3core.study.outside.building import SEEDS, build, described, params_of, set_param
from id3core.study.outside.encoding import Encoding
from id3core.table.intervals import value_texts
from id3core.table.table import Column, Table
from id3core.wording import counted, listed, quoted

WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")
FEW_ROWS = 100
LARGEST_PREDICTION = 1e100  # errors are squared
SUM_TOLERANCE = 1e-4  # an estimator may compute in single precision


def fit_estimator(
    learner: OutsideLearner, training: Table, seed: int, costs: Costs | None = None
) -> Fitted:
    """It seeds the global generators, so only one may be fitted at a time in a process."""
    if training.times is not None:  # so that it can split them by time itself
        training = training.take(np.argsort(training.times, kind="stable"))
    random.seed(seed)
    np.random.seed(seed % SEEDS)
    if training.is_regression:
        return FittedRegressor(learner, training, seed)
    return FittedClassifier(learner, training, seed, costs)


class FittedEstimator:
    """What classifiers and regressors share."""

    def __init__(self, learner: OutsideLearner, training: Table) -> None:
        self.learner, self.n_rows = learner, len(training)
        self.encoding = Encoding.learn(training, learner.scale)

    def _fit(self, estimator: Any, training: Table, targets: np.ndarray) -> None:
        self.estimator = estimator
        with self._naming_the_learner():
            estimator.fit(self.encoding.apply(training), targets)

    @property
    def leaves(self) -> int | None:
        return sum(int(tree.get_n_leaves()) for tree in _trees_in(self.estimator)) or None

    @property
    def depth(self) -> int | None:
        return max((int(tree.get_depth()) for tree in _trees_in(self.estimator)), default=None)

    @contextmanager
    def _naming_the_learner(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            rows = counted(self.n_rows, "training row")
            advice = " If it needs more rows, list larger `protocol.sizes`."
            raise InputError(
                f"the learner {self.learner.name} failed with {rows}. "
                f"{described(error)}{advice if self.n_rows < FEW_ROWS else ''}"
            ) from error


class FittedRegressor(FittedEstimator):
    def __init__(self, learner: OutsideLearner, training: Table, seed: int) -> None:
        super().__init__(learner, training)
        targets = training.target.data
        self.class_rows = np.array([len(targets)])
        self.target_mean = float(targets.mean())
        self._fit(build(learner, seed), training, targets.copy())  # which it may change in place
        self.training_score = r2(targets, self.predict(training, with_probabilities=False).values)

    def predict(self, table: Table, with_probabilities: bool) -> Predictions:
        with self._naming_the_learner():
            given = self.estimator.predict(self.encoding.apply(table))
            numbers = np.array(given, np.float64).reshape(len(table))
            if len(wild := numbers[~(np.abs(numbers) <= LARGEST_PREDICTION)]):
                raise ValueError(f"it predicted {wild[0]:g}, which cannot be scored.")
        return Predictions(numbers, None)


class FittedClassifier(FittedEstimator):
    def __init__(
        self, learner: OutsideLearner, training: Table, seed: int, costs: Costs | None
    ) -> None:
        super().__init__(learner, training)
        self.labels = _labels(training.target)
        self.costs = cost_matrix(costs, training.target.values) if costs else None
        self.class_rows = np.bincount(training.target.data, minlength=len(self.labels))
        self.target_mean = math.nan
        self._fit(self._new_estimator(seed), training, self.labels[training.target.data])
        predicted = self.predict(training, with_probabilities=False).values
        self.training_score = float(np.mean(predicted == training.target.data))

    def predict(self, table: Table, with_probabilities: bool) -> Predictions:
        """Under costs it decides from its probabilities, if it has any, as our trees do."""
        matrix, probabilities = self.encoding.apply(table), None
        are_needed = with_probabilities or self.costs is not None
        with self._naming_the_learner():
            labels = self.estimator.predict(matrix.copy())  # which it may change in place
            classes = self._positions(np.reshape(labels, len(table)))
            if are_needed and hasattr(self.estimator, "predict_proba"):
                probabilities = self._probabilities(matrix)
        if self.costs is not None and probabilities is not None:
            classes = self._cheapest(probabilities @ self.costs)
        return Predictions(classes, probabilities if with_probabilities else None)

    def _cheapest(self, expected_costs: np.ndarray) -> np.ndarray:
        """Each row's class. Of those that tie, the commonest in training."""
        commonest_first = np.argsort(-self.class_rows, kind="stable")
        return commonest_first[expected_costs[:, commonest_first].argmin(axis=1)]

    def _new_estimator(self, seed: int) -> Any:
        estimator = build(self.learner, seed)
        if np.count_nonzero(self.class_rows) == 1:  # which many estimators refuse
            return _OnlyClass(estimator)
        for path, weights in params_of(estimator).items():
            if path.endswith("class_weight") and isinstance(weights, dict):
                set_param(estimator, path, self._weights_by_label(weights))
        return estimator

    def _weights_by_label(self, weights: dict[Any, float]) -> dict[Any, float]:
        """A config's keys are text. scikit-learn refuses a class that a small sample lacks."""
        by_text = {str(label): weight for label, weight in weights.items()}
        texts = [str(label) for label in self.labels.tolist()]
        if unknown := [text for text in by_text if text not in texts]:
            raise InputError(
                f"the class_weight of {self.learner.name} names {quoted(unknown[0])}, but the "
                f"classes are {listed(texts)}."
            )
        present = self.labels[self.class_rows > 0].tolist()
        return {label: by_text.get(str(label), 1) for label in present}

    def _probabilities(self, matrix: np.ndarray) -> np.ndarray:
        probabilities = np.zeros((len(matrix), len(self.labels)))
        in_order = np.sort(self.labels[self.class_rows > 0])  # as scikit-learn's are
        seen = self._positions(np.asarray(getattr(self.estimator, "classes_", in_order)))
        probabilities[:, seen] = self.estimator.predict_proba(matrix)
        sum_to_one = np.abs(probabilities.sum(axis=1) - 1) < SUM_TOLERANCE
        if not (sum_to_one.all() and probabilities.min() >= 0):
            raise ValueError("predict_proba must give each row numbers from 0 that sum to 1.")
        return probabilities.clip(0, 1)

    def _positions(self, labels: np.ndarray) -> np.ndarray:
        position = {label: at for at, label in enumerate(self.labels.tolist())}
        try:
            return np.array([position[label] for label in labels.tolist()])
        except KeyError as error:
            raise ValueError(f"it gave {quoted(error.args[0])}, which is not a class.") from None


class _OnlyClass:
    """Stands in for an estimator whose training rows are all of one class."""

    def __init__(self, estimator: Any) -> None:
        if hasattr(estimator, "predict_proba"):
            self.predict_proba = lambda matrix: np.ones((len(matrix), 1))

    def fit(self, matrix: np.ndarray, labels: np.ndarray) -> None:
        self.classes_ = labels[:1]

    def predict(self, matrix: np.ndarray) -> np.ndarray:
        return self.classes_.repeat(len(matrix))


def _labels(target: Column) -> np.ndarray:
    """The classes as table.csv has them: text, unless all are whole numbers."""
    texts = value_texts(target.values)
    are_whole = all(map(WHOLE_NUMBER.fullmatch, texts))
    return np.array([*map(int, texts)] if are_whole else texts)


def _trees_in(estimator: Any) -> list[Any]:
    """The trees that make up a model; or none, if anything else is part of it."""
    if hasattr(estimator, "get_n_leaves") and hasattr(estimator, "get_depth"):
        return [estimator]
    if isinstance(estimator, list | np.ndarray):
        members = [_trees_in(member) for member in estimator]
        return [tree for trees in members for tree in trees] if all(members) else []
    if hasattr(estimator, "named_steps"):  # a pipeline
        return _trees_in(estimator[-1])
    inner = getattr(estimator, "best_estimator_", getattr(estimator, "estimators_", None))
    return [] if inner is None else _trees_in(inner)
