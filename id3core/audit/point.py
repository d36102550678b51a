"""Fit one point of a learning curve again, and compare it with scores.csv."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from id3core.audit.compare import is_rounding
from id3core.audit.recorded import Recorded
from id3core.errors import InputError, did_you_mean
from id3core.model.model import Model
from id3core.study.curves import Fold
from id3core.study.fitted import FittedTree
from id3core.study.outside.running import in_processes
from id3core.study.protocol import FoldRows
from id3core.study.scores import Score
from id3core.wording import listed


@dataclass(frozen=True)
class Point:
    rows: FoldRows  # as this learner used them
    model: Model | None  # None for an outside learner
    predicted: np.ndarray
    score: Score


def regrow(recorded: Recorded, learner: str, repeat: int, fold: int, size: int | None) -> Point:
    settings, splits, sizes = recorded.settings, recorded.splits, recorded.sizes
    size = sizes[-1] if size is None else size
    _require_among("learner", learner, settings.names)
    _require_among("repeat", repeat, list(range(1, len(splits.fold) + 1)))
    _require_among("fold", fold, list(range(1, splits.n_folds + 1)))
    _require_among("size", size, sizes)

    position = settings.names.index(learner)
    learn = partial(_learn, Fold(recorded.experiment, splits, repeat, fold), position)
    (point,) = in_processes(learn, [size], 1, learner)
    return point


def _learn(fold: Fold, position: int, size: int) -> Point:
    learner, rows = fold.experiment.learning.learners[position], fold.rows
    fitted = fold.learn(learner, size)
    predictions = fold.predict(fitted)
    training = rows.training[:size]
    if fold.grows_on_validation(learner, size):
        training = np.append(rows.validation, training)
    pruning = rows.validation if learner.needs_validation_rows else rows.validation[:0]
    return Point(
        FoldRows(training, pruning, rows.test),
        fitted.model if isinstance(fitted, FittedTree) else None,
        predictions.values,
        fold.score(position, size, fitted, predictions),
    )


def score_differences(recorded: Recorded, regrown: Score) -> list[str]:
    path = recorded.folder / "scores.csv"
    try:
        scores = map(Score._make, recorded.outcome.scores.tolist())
    except InputError as error:
        return [str(error)]
    listed_score = next((each for each in scores if each.point == regrown.point), None)
    if listed_score is None:
        return [f"{path} has no line for this point."]
    return [
        f"{path} has {name} {found:.10g}, but fitting again gives {right:.10g}."
        for name, found, right in zip(Score._fields, listed_score, regrown, strict=True)
        if not is_rounding(right, found)
    ]


def _require_among(name: str, value: object, known: list) -> None:
    if value not in known:
        hint = did_you_mean(value, known) if name == "learner" else ""
        raise InputError(f"scores.csv has no {name} {value}, only {listed(known, 30)}.{hint}")
