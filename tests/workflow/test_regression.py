"""Classes and numbers in one run, from the config to the audit."""

import shutil

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import Ridge

from id3core.cli import main
from id3core.model.file import load_model
from tests.runs import planned, snakemake

CONFIG = """
protocol: {repeats: 2, sizes: [30], samples: stratified}
learners:
  unpruned: {}
  pruned: {pruning: reduced_error}
  line:
    estimator: sklearn.linear_model.LogisticRegression
    regression: {estimator: sklearn.linear_model.Ridge}
datasets:
  price: {source: homes.csv, test_source: later.csv, target: price, drop: [grade]}
  grade: {source: homes.csv, target: grade, drop: [price]}
"""
LAYER = "--configfile", "mine.yaml"
THEIRS = {
    "r2": metrics.r2_score,
    "rmse": metrics.root_mean_squared_error,
    "mae": metrics.mean_absolute_error,
}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("regression")
    area, age, noise = np.random.default_rng(0).normal(size=(3, 260)).round(3)
    price = (100 + 20 * area - 9 * age + 12 * noise).round(2)
    grade = np.digitize(price, [85, 115])
    rows = pd.DataFrame({"area": area, "age": age, "price": price, "grade": grade})
    rows[:200].to_csv(folder / "homes.csv", index=False)
    rows[200:].to_csv(folder / "later.csv", index=False)
    (folder / "mine.yaml").write_text(CONFIG)
    snakemake(folder, *LAYER)
    return folder


@pytest.fixture
def copy(finished, tmp_path, monkeypatch):
    shutil.copytree(finished, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def read(folder, name):
    return pd.read_csv(folder / "results" / name)


@pytest.mark.parametrize("metric", THEIRS)
def test_scores_follow_from_the_predictions(finished, metric):
    folds = read(finished, "datasets/price/predictions.csv").groupby(["learner", "repeat", "fold"])
    expected = {key: THEIRS[metric](rows["actual"], rows["predicted"]) for key, rows in folds}
    scores = read(finished, "datasets/price/scores.csv").query("size > 30")
    by_fold = scores.set_index(["learner", "repeat", "fold"])[metric]
    assert by_fold.to_dict() == pytest.approx(expected)
    means = read(finished, "metrics.csv").query("dataset == 'price' and scored_on == 'folds'")
    assert means.set_index("learner")[metric].to_dict() == pytest.approx(
        by_fold.groupby("learner").mean().to_dict(), rel=1e-5
    )


def test_each_dataset_has_its_own_metric_and_leaves_the_others_empty(finished):
    by_dataset = read(finished, "summary.csv").groupby("dataset")["metric"].first()
    assert by_dataset.to_dict() == {"grade": "accuracy", "price": "r2"}
    assert set(read(finished, "ranks.csv")["metric"]) == {"accuracy and r2"}
    lines = read(finished, "metrics.csv").set_index("dataset")
    assert lines.loc["grade", [*THEIRS, "mean_baseline_r2"]].isna().all(axis=None)
    assert lines.loc["price", ["accuracy", "majority_baseline", "auc"]].isna().all(axis=None)


def test_the_test_file_is_scored_beside_the_tables_mean(finished):
    table, test = (read(finished, f"datasets/price/{name}.csv") for name in ("table", "test"))
    predicted = Ridge().fit(table[["area", "age"]], table["price"]).predict(test[["area", "age"]])
    lines = read(finished, "metrics.csv").query("scored_on == 'test_source'").set_index("learner")
    for name, metric in THEIRS.items():
        guessing = metric(test["price"], np.full(len(test), table["price"].mean()))
        assert lines.loc["line", name] == pytest.approx(metric(test["price"], predicted), rel=1e-5)
        assert lines.loc["unpruned", f"mean_baseline_{name}"] == pytest.approx(guessing, abs=1e-4)


def test_the_audit_confirms_the_run_and_a_point_and_finds_a_changed_prediction(copy, capsys):
    assert main(["audit"]) == 0
    assert main(["audit", "price", "--learner", "pruned", "--rows", "rows.csv"]) == 0
    rows = pd.read_csv("rows.csv").query("role == 'tested'")
    r2 = metrics.r2_score(rows["price"], rows["prediction"])
    assert f"Confirmed: R² {r2:.4f}, RMSE" in capsys.readouterr().out

    path = copy / "results/datasets/price/predictions.csv"
    predictions = pd.read_csv(path, dtype=str)
    predictions.loc[0, "predicted"] = predictions.loc[0, "actual"]
    predictions.to_csv(path, index=False)
    assert main(["audit", "price"]) == 3
    assert "predictions.csv does not follow from fitting" in capsys.readouterr().out


def test_a_new_task_makes_that_dataset_again_and_no_other(copy):
    (copy / "mine.yaml").write_text(
        CONFIG.replace("drop: [price]", "drop: [price], task: regression")
    )
    jobs = planned(copy, *LAYER)
    assert "prepare grade" in jobs and not any(job.endswith(" price") for job in jobs)
    snakemake(copy, *LAYER)
    assert set(read(copy, "summary.csv")["metric"]) == {"r2"}
    assert read(copy, "datasets/grade/confusion.csv").empty
    assert load_model(copy / "results/datasets/grade/models/pruned/model.json").is_regression


def test_a_learner_that_does_not_suit_the_target_stops_the_run_and_costs_no_result(copy):
    before = (copy / "results/datasets/price/scores.csv").read_bytes()
    (copy / "mine.yaml").write_text(CONFIG.replace("  line:", "  c45: {preset: c45}\n  line:"))
    failed = snakemake(copy, *LAYER, "--config", "offline=true", "run=price", check=False, cores=1)
    assert failed.returncode and "Traceback" not in failed.stdout
    assert "ERROR: price: learners.c45: preset c45 is only for classes" in failed.stdout
    assert (copy / "results/datasets/price/scores.csv").read_bytes() == before
