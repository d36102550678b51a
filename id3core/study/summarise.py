"""From one dataset's scores to its findings."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from id3core.errors import InputError
from id3core.study.claims import judge
from id3core.study.findings import Findings, Metrics, Period
from id3core.study.fitted import MOST_PROBABILITIES, has_room_for_probabilities
from id3core.study.full_size import cross_validated
from id3core.study.metrics import ACCURACY, COST, R2, RMSE, Metric
from id3core.study.probabilities import probability_curves
from id3core.study.regression import describe_target, r2_cautions
from id3core.study.scores import Outcome
from id3core.study.settings import StudySettings
from id3core.study.statistics import Statistics, mean_of, rounded
from id3core.table.periods import spell_time
from id3core.table.splits import Splits, cautions
from id3core.table.table import Column, Table

ONE_REPEAT = (
    "With one repeat the intervals are too narrow at small sizes, so only the full size gets a "
    "verdict."
)
NO_PROBABILITIES = (
    f"Rows times classes pass {MOST_PROBABILITIES:,}, so there are no probabilities, AUC or log "
    "loss."
)


def summarise(
    table: Table,
    splits: Splits,
    outcome: Outcome,
    settings: StudySettings,
    tested: Sequence[Metrics] = (),
) -> Findings:
    metric, target = settings.protocol.metric_for(table.task), table.target
    costs = settings.costs
    if metric == COST and costs is None:
        costs, outcome, tested = {}, _errors_as_costs(outcome), [*map(_error_as_cost, tested)]
    most_folds_lack_r2 = np.isnan(outcome.scores[R2.name]).mean() > 0.5
    replaces_r2 = metric == R2 and most_folds_lack_r2
    if replaces_r2:
        metric = RMSE
    _require_scores(table, outcome, metric)
    in_folds = cross_validated(outcome, splits, target, costs)
    guessing = in_folds[0].guessing
    notes = _notes(table, splits, outcome, guessing)
    if replaces_r2:
        notes.append(f"The learners are judged by {RMSE.words} in place of {R2.words}.")
    statistics = Statistics(outcome, metric, splits.is_in_time)
    accuracy = Statistics(outcome, ACCURACY, splits.is_in_time)
    baseline, *others = outcome.learners
    return Findings(
        metric=metric.name,
        guessing=guessing[metric.name],
        curve=statistics.curve(),
        differences=[point for name in others for point in statistics.differences(name, baseline)],
        metrics=[*in_folds, *tested],
        probability_curves=probability_curves(outcome, splits, target),
        periods=periods(table, splits, outcome, metric),
        claims=[judge(claim, accuracy, table.task) for claim in settings.claims],
        notes=notes,
        class_rows={} if table.is_regression else _class_rows(target),
        target=describe_target(target) if table.is_regression else None,
        repeats=len(splits.fold),
        folds=splits.n_folds,
    )


def _class_rows(target: Column) -> dict[str, int]:
    rows = np.bincount(target.data, minlength=len(target.values))
    return dict(zip(map(str, target.values), rows.tolist(), strict=True))


def _errors_as_costs(outcome: Outcome) -> Outcome:
    """Where every mistake costs 1, the cost is the error rate, and nothing need be fitted again."""
    scores = outcome.scores.copy()
    scores["cost"] = 1 - scores["accuracy"]
    return outcome._replace(scores=scores)


def _error_as_cost(tested: Metrics) -> Metrics:
    assert tested.accuracy is not None
    guessing = tested.guessing | {"cost": rounded(1 - tested.guessing["accuracy"])}
    return replace(tested, cost=rounded(1 - tested.accuracy), guessing=guessing)


def periods(table: Table, splits: Splits, outcome: Outcome, metric: Metric) -> list[Period]:
    if table.times is None:
        return []
    found = []
    for fold, scores in enumerate(outcome.grid()[metric.name][:, :, -1].T, 1):
        times = table.times[splits.fold[0] == fold]
        first, last = spell_time(table, times.min()), spell_time(table, times.max())
        rounded_scores = (mean_of(score, metric.name) for score in scores)
        by_learner = dict(zip(outcome.learners, rounded_scores, strict=True))
        found.append(Period(first, last, len(times), by_learner))
    return found


def _require_scores(table: Table, outcome: Outcome, metric: Metric) -> None:
    """Every point of every curve needs a score from some fold."""
    if np.isnan(outcome.grid()[metric.name]).all(axis=1).any():
        cause = "It takes probabilities, and for AUC a test fold with two classes."
        raise InputError(
            f"`protocol.metric` is {metric.name}, but scores.csv lacks it. "
            + (cause if has_room_for_probabilities(table) else NO_PROBABILITIES)
        )


def _notes(
    table: Table, splits: Splits, outcome: Outcome, guessing: Mapping[str, float]
) -> list[str]:
    notes = cautions(table, splits.n_folds)
    if len(splits.fold) == 1 and not splits.is_in_time:
        notes.append(ONE_REPEAT)
    if table.is_regression:
        notes += r2_cautions(table.target, outcome, guessing)
    elif not has_room_for_probabilities(table):
        notes.append(NO_PROBABILITIES)
    return notes
