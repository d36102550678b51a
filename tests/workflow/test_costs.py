"""A dataset's costs, from the config to the page."""

import shutil

import numpy as np
import pandas as pd
import pytest

from id3core.cli import main
from id3core.model.file import load_model
from tests.report.reading import read_page, words
from tests.runs import contents, planned, snakemake

CONFIG = """
protocol: {repeats: 2, sizes: [50], metric: cost}
learners:
  id3: {max_depth: 2}
  line: {estimator: sklearn.linear_model.LogisticRegression}
datasets:
  priced: {source: calls.csv, test_source: later.csv, target: y, costs: {yes: {no: 10}}}
  coded: {source: calls.csv, target: y, relabel: {yes: 1, no: 0}, costs: {1: {0: 4}, 0: {1: 0.5}}}
  free: {source: calls.csv, test_source: later.csv, target: y}
"""
LAYER = "--configfile", "mine.yaml"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder, draw = tmp_path_factory.mktemp("costs"), np.random.default_rng(0)
    x, noise = draw.normal(size=(2, 400)).round(3)
    rows = pd.DataFrame({"x": x, "y": np.where(x + noise > 1.3, "yes", "no")})
    rows[:300].to_csv(folder / "calls.csv", index=False)
    rows[300:].to_csv(folder / "later.csv", index=False)
    (folder / "mine.yaml").write_text(CONFIG)
    (folder / "terminal.txt").write_text(snakemake(folder, *LAYER, "--", "all", "paper").stdout)
    return folder


def read(folder, name):
    return pd.read_csv(folder / "results" / name)


@pytest.mark.parametrize(
    ("dataset", "positive", "missed", "false_alarm"),
    [("priced", "yes", 10, 1), ("coded", 1, 4, 0.5)],
)
def test_costs_follow_from_the_predictions(finished, dataset, positive, missed, false_alarm):
    rows = read(finished, f"datasets/{dataset}/predictions.csv")
    price = np.where(rows["actual"] == positive, missed, false_alarm)
    rows["cost"] = price * (rows["actual"] != rows["predicted"])
    scores = read(finished, f"datasets/{dataset}/scores.csv").query("size > 50")
    by_fold = rows.groupby(["learner", "repeat", "fold"])["cost"].mean()
    assert scores["cost"].tolist() == pytest.approx(by_fold.tolist())
    metrics = read(finished, "metrics.csv").query("dataset == @dataset and scored_on == 'folds'")
    assert metrics["cost"].tolist() == pytest.approx(by_fold.groupby("learner").mean(), abs=1e-6)

    # Trees and outside learners alike predict the class of least expected cost.
    saving = (missed + false_alarm) * rows[f"probability_{positive}"] - false_alarm
    assert ((rows["predicted"] == positive) == (saving > 0))[saving.abs() > 1e-9].all()


def test_without_costs_a_mistake_costs_1(finished):
    assert read(finished, "datasets/free/scores.csv")["cost"].isna().all()
    free = read(finished, "metrics.csv").query("dataset == 'free'")
    assert len(free) == 4 and np.allclose(free["cost"], 1 - free["accuracy"], atol=2e-6)


def test_every_view_is_by_cost(finished):
    results = finished / "results"
    assert load_model(results / "datasets/priced/models/id3/model.json").options.costs
    assert set(read(finished, "summary.csv")["metric"]) == {"cost"}
    assert "cheapest guess" in (finished / "terminal.txt").read_text()
    assert (
        "cost per row at full size, where lower"
        in (results / "paper/id3core-preview.tex").read_text()
    )
    page = words(read_page(results))
    assert "are yes, lift" in words(read_page(results).select_one(".rules"))
    assert "Mistaking “yes” for “no” costs 10" in page and "In free, every mistake costs 1" in page


def test_the_audit_covers_costs(finished, tmp_path, capfd):
    results = shutil.copytree(finished / "results", tmp_path / "results")
    whole = ["audit", "--threads", "1", "--results-dir", str(results)]
    point = [*whole, "priced", "--learner", "line", "--size", "50"]
    assert main(whole) == main(point) == 0
    assert "per row), as scores.csv records" in capfd.readouterr().out
    scores = pd.read_csv(path := results / "datasets/priced/scores.csv", dtype=str)
    scores.assign(cost="0.125").to_csv(path, index=False)
    assert main(point) == main([*whole, "priced"]) == 3
    shown = capfd.readouterr().out
    assert "has cost 0.125" in shown and "does not follow from fitting the models again" in shown


def test_a_new_price_reruns_only_what_learns_on_that_dataset(finished, tmp_path):
    (tmp_path / "other.yaml").write_text(CONFIG.replace("no: 10", "no: 20"))
    rules = "check_costs evaluate gather fit explain score_test summarise plot"
    expected = {f"{rule} priced" for rule in rules.split()} | {"combine", "plot_overview", "report"}
    assert planned(finished, "--configfile", tmp_path / "other.yaml") == expected


def test_a_wrong_class_is_one_error_and_spoils_no_result(finished, tmp_path):
    folder = shutil.copytree(finished, tmp_path / "copy")
    (folder / "mine.yaml").write_text(CONFIG.replace("{yes: {no", "{yess: {no"))
    failed = snakemake(folder, *LAYER, check=False)
    assert failed.returncode and failed.stdout.count('Did you mean "yes"?') == 1
    assert contents(folder / "results") == contents(finished / "results")
