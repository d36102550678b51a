"""Regrow one point of a learning curve, and compare it with scores.csv."""

from dataclasses import dataclass

import numpy as np

from id3core.audit.recorded import Recorded
from id3core.errors import InputError, did_you_mean
from id3core.model.model import Model
from id3core.study.curves import Fold
from id3core.study.protocol import FoldRows, training_sizes
from id3core.study.scores import Score
from id3core.wording import listed


@dataclass(frozen=True)
class Point:
    rows: FoldRows  # as this learner used them
    model: Model
    predicted: np.ndarray
    score: Score


def regrow(recorded: Recorded, learner: str, repeat: int, fold: int, size: int | None) -> Point:
    settings, splits, experiment = recorded.settings, recorded.splits, recorded.experiment
    sizes = training_sizes(splits, settings.protocol.steps)
    size = sizes[-1] if size is None else size
    _require_among("learner", learner, settings.names)
    _require_among("repeat", repeat, list(range(1, len(splits.fold) + 1)))
    _require_among("fold", fold, list(range(1, splits.n_folds + 1)))
    _require_among("size", size, sizes)

    position, regrown = settings.names.index(learner), Fold(experiment, splits, repeat, fold)
    model = regrown.learn(size)[position]
    predicted = regrown.predict(model)
    rows = regrown.rows
    training = rows.training[:size]
    if experiment.grows_on_validation(settings.learners[position]):
        training = np.append(rows.validation, training)
    pruning = rows.validation if model.options.needs_validation_rows else rows.validation[:0]
    score = regrown.score(position, size, model, predicted)
    return Point(FoldRows(training, pruning, rows.test), model, predicted, score)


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
        f"{path} has {name} {found}, but regrowing gives {right}."
        for name, found, right in zip(Score._fields, listed_score, regrown, strict=True)
        if found != right
    ]


def _require_among(name: str, value: object, known: list) -> None:
    if value not in known:
        hint = did_you_mean(value, known) if name == "learner" else ""
        raise InputError(f"scores.csv has no {name} {value}, only {listed(known, 30)}.{hint}")
