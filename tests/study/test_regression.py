"""A study of a numeric target, from its folds to its findings."""

from dataclasses import replace

import msgspec
import numpy as np
import pytest
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier

from id3core.audit.compare import forgive_rounding_of_targets
from id3core.errors import InputError
from id3core.ingest.settings import ReadSettings
from id3core.project.learners import learner_of
from id3core.study import regression
from id3core.study.curves import Experiment
from id3core.study.full_size import guessing_in_folds
from id3core.study.learners import OutsideLearner
from id3core.study.metrics import regression_scores
from id3core.study.outside.cut_target import CutTarget
from id3core.study.outside.fitting import fit_estimator
from id3core.study.score_files import read_outcome, write_predictions, write_scores
from id3core.study.settings import Claim, Protocol, StudySettings
from id3core.study.summarise import summarise
from id3core.table.splits import make_splits
from id3core.table.table import Column, Table

X, NOISE = np.random.default_rng(0).normal(size=(2, 200))
Y = X + NOISE / 2
LEARNERS = {"stump": {"max_depth": 1}, "grown": {"numeric": "threshold"}}


def table_of(targets):
    return Table(Column.numeric("y", targets), (Column.numeric("x", X[: len(targets)]),))


def study(targets, metric="r2"):
    table = table_of(targets)
    settings = StudySettings(
        tuple(learner_of(name, entry, "regression") for name, entry in LEARNERS.items()),
        protocol=Protocol(0, 5, 2, 1, "full", "random", metric, False),
        reading=ReadSettings(),
        claims=(Claim("It is right.", "about", ("stump",), 0.9),),
    )
    splits = make_splits(table, 0, 0, 5, 2)
    outcome = Experiment(table, settings).run(splits, [1, 2], [4, len(table)])
    return splits, outcome, summarise(table, splits, outcome, settings)


def test_the_baseline_guesses_the_mean_of_each_folds_training_rows():
    splits, _, findings = study(Y)
    tests = [fold_of_row == fold for fold_of_row in splits.fold for fold in range(1, 6)]
    pairs = [(Y[test], np.full(test.sum(), Y[~test].mean())) for test in tests]
    theirs = metrics.r2_score, metrics.root_mean_squared_error, metrics.mean_absolute_error
    expected = [np.mean([metric(*pair) for pair in pairs]) for metric in theirs]
    assert list(findings.metrics[0].guessing.values()) == pytest.approx(expected, abs=1e-5)
    assert findings.guessing == findings.metrics[0].guessing["r2"]
    assert [claim.verdict for claim in findings.claims] == ["not tested"]
    assert findings.notes == []


def test_r2_and_its_differences_have_no_lower_bound():
    findings = study(np.where(np.arange(200) == 7, 1000, NOISE))[-1]
    point, gap = findings.at_full_size["grown"], findings.differences[-1]
    assert point.low < point.score < -1 and point.high <= 1
    assert gap.low < -1 and gap.high > 1


@pytest.mark.parametrize(("centre", "unit"), [(1e9, 1), (1e-5, 1e-6), (-3e12, 1e9)])
def test_findings_do_not_depend_on_the_targets_units(centre, unit):
    plain, moved = (study(targets, "rmse")[-1] for targets in (Y, centre + unit * Y))

    def in_units(findings):
        point, gap = findings.at_full_size["grown"], findings.differences[-1]
        return np.array([point.score, point.low, gap.low, findings.guessing, findings.target.sd])

    assert in_units(moved) / unit == pytest.approx(in_units(plain), rel=1e-3)
    assert moved.metrics[1].r2 == pytest.approx(plain.metrics[1].r2, abs=1e-4)


def test_a_constant_target_is_judged_by_rmse():
    findings = study(np.full(60, 0.1))[-1]
    assert (findings.metric, findings.guessing, findings.metrics[0].r2) == ("rmse", 0, None)
    assert {point.score for point in findings.curve} == {0}
    assert "there is no R²" in findings.notes[0]
    assert b"NaN" not in msgspec.json.encode(findings)


def test_so_is_a_table_whose_folds_mostly_test_one_row():
    findings = study(Y[:7])[-1]
    assert findings.metric == "rmse" and "judged by RMSE" in findings.notes[-1]


def test_folds_whose_targets_are_all_equal_are_left_out_of_r2():
    _, outcome, findings = study(np.where(np.arange(60) < 3, 5.0, 0.0))
    scores = outcome.grid()["r2"][0, :, -1]
    assert findings.metrics[0].r2 == pytest.approx(np.nanmean(scores), abs=1e-6)
    assert f"within {np.isnan(scores).sum()} of the 10 test folds" in findings.notes[0]


def test_the_scatter_is_bounded_and_keeps_the_extremes(monkeypatch):
    monkeypatch.setattr(regression, "MOST_POINTS", 20)
    _, outcome, findings = study(Y)
    scatter = findings.metrics[1].scatter
    assert (scatter.tested, len(scatter.actual)) == (200, 20)
    assert (scatter.actual[0], scatter.actual[-1]) == (Y.min(), Y.max())
    predicted = dict(zip(Y, outcome.predicted[1, 0], strict=True))
    assert scatter.predicted == [predicted[actual] for actual in scatter.actual]


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_scores_and_predictions_are_read_as_they_were_written(tmp_path, suffix):
    table = table_of(1e9 + Y)
    splits, outcome, _ = study(table.target.data)
    files = tmp_path / "scores.csv", tmp_path / f"predictions.{suffix}"
    write_scores(files[0], outcome)
    write_predictions(files[1], outcome, splits, table.target)
    read = read_outcome(*files, list(LEARNERS), splits, table)
    np.testing.assert_array_equal(read.scores.tolist(), outcome.scores.tolist())
    np.testing.assert_array_equal(read.predicted, outcome.predicted)
    with pytest.raises(InputError, match='"actual" is not the number in the table'):
        read_outcome(*files, list(LEARNERS), splits, table_of(1e9 + Y + 0.01))


def test_a_prediction_that_is_no_number_names_the_learner():
    with pytest.raises(InputError, match=r"the learner it failed.*predicted nan"):
        fit_estimator(OutsideLearner("it", "tests.estimators.Unsure"), table_of(Y), seed=0)


def test_a_cut_target_predicts_each_classs_mean_and_a_cut_closes_its_class():
    rings = np.array([7.0, 8, 9, 10, 11, 15])
    model = CutTarget(DecisionTreeClassifier(), [8, 10]).fit(rings[:, None], rings)
    assert model.predict(rings[:, None]).tolist() == [7.5, 7.5, 9.5, 9.5, 13, 13]


def test_errors_that_are_all_rounding_count_as_none():
    actual = np.full(3, 0.1)
    assert regression_scores(actual, np.nextafter(actual, 1))["rmse"] == 0
    assert regression_scores(actual, actual + 1e-12)["rmse"] > 0


def test_an_outlier_does_not_widen_what_the_audit_forgives():
    targets = np.append(np.arange(20.0), 1e12)
    again, recorded = np.array([5.0, 5.0]), np.array([5 + 1e-12, 5.001])
    forgive_rounding_of_targets(again, recorded, targets)
    assert (again == recorded).tolist() == [True, False]


def test_under_time_order_guessing_goes_by_the_period_before_too():
    times = np.arange(200.0)
    with_validation, without = (
        make_splits(replace(table_of(times), times=times), 0, fraction, 5, 1)
        for fraction in (0.1, 0)
    )
    numbers = Column.numeric("y", times)
    of_numbers = regression._guessing_by_fold(numbers, with_validation)
    assert of_numbers == regression._guessing_by_fold(numbers, without)
    assert np.mean([each["mae"] for each in of_numbers]) == 80
    classes = Column.categorical("y", (times >= 45).astype(int), ("early", "late"))
    assert guessing_in_folds(classes, with_validation)["accuracy"] == 1


def test_a_row_that_holds_most_of_the_variance_is_named():
    _, _, findings = study(np.append(Y[:-1], 999.5))
    assert [note.split(",")[1] for note in findings.notes] == [" whose target is 999.5"]
