"""A run with outside learners, a sweep, two classes and time order, checked from its files."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from id3core.cli import main
from id3core.files import checksum
from tests.runs import configure, contents, differing, planned, snakemake
from tests.workflow.test_audit import cover_up, falsify

FOREST = {"n_estimators": 5, "min_samples_leaf": 2}
CONFIG = {
    "seed": 3,
    "protocol": {"repeats": 2, "folds": 3, "sizes": [40], "samples": "stratified", "metric": "auc"},
    "learners": {
        "depth": {"preset": "cart", "pruning": "none", "sweep": {"max_depth": [1, 3]}},
        "forest": {"estimator": "sklearn.ensemble.RandomForestClassifier", "params": FOREST},
        "mine": {"estimator": "ideas.Mine"},
    },
    "datasets": {
        "shuffled": {"source": "t.csv", "test_source": "new.csv", "target": "y", "drop": ["day"]},
        "ordered": {"source": "t.csv", "target": "y", "time": "day"},
    },
}
IDEAS = """
from sklearn.naive_bayes import GaussianNB
from knobs import SMOOTHING

class Mine(GaussianNB):
    def __init__(self):
        super().__init__(var_smoothing=SMOOTHING)
"""


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder, draw, n = tmp_path_factory.mktemp("outside"), np.random.default_rng(0), 360
    x, colour = draw.normal(size=n).round(2), draw.choice(["red", "blue", "green", ""], n)
    table = pd.DataFrame(
        {
            "day": np.datetime64("2024-01-01") + draw.integers(0, 200, n),
            "colour": np.where(draw.random(n) < 0.02, "rare", colour),
            "x": np.where(draw.random(n) < 0.15, np.nan, x),
            "y": np.where(x + (colour == "red") + draw.normal(size=n) > 1, "yes", "no"),
        }
    )
    table[:300].to_csv(folder / "t.csv", index=False)
    table[300:].to_csv(folder / "new.csv", index=False)
    (folder / "ideas.py").write_text(IDEAS)
    (folder / "knobs.py").write_text("SMOOTHING = 0.01\n")
    snakemake(folder, *configure(folder, CONFIG), cores=2)
    return folder


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy")


def forest_by_hand(repeat=1):
    encoding = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["colour"]),
        (SimpleImputer(strategy="median", add_indicator=True), ["x"]),
    )
    return make_pipeline(
        encoding, RandomForestClassifier(**FOREST, random_state=CONFIG["seed"] + repeat - 1)
    )


def sample_and_test(splits, line, is_full):
    """As docs/method.md describes them."""
    rows = splits[splits["repeat"] == line.repeat].sort_values("order")
    labels = rows["fold"].map({"training": -1, "validation": 0} | {str(n): n for n in range(1, 4)})
    is_in_time, fold = (labels == -1).any(), line.fold
    is_training = labels < fold - 1 if is_in_time else (labels > 0) & (labels != fold)
    latest = sorted(rows["row"][labels == fold - 1]) if is_in_time and is_full else []
    return [*latest, *rows["row"][is_training][: line.size]], sorted(rows["row"][labels == fold])


@pytest.mark.parametrize("dataset", CONFIG["datasets"])
def test_the_scores_follow_from_the_table_and_the_splits_alone(finished, dataset):
    table, splits, scores, predictions = (
        pd.read_csv(finished / f"results/datasets/{dataset}/{name}.csv")
        for name in ("table", "splits", "scores", "predictions")
    )
    scores = scores[scores["learner"] == "forest"]
    assert len(scores) == {"shuffled": 12, "ordered": 6}[dataset]
    for line in scores.itertuples():
        is_full = line.size == scores["size"].max()
        sample, test = (table.loc[rows] for rows in sample_and_test(splits, line, is_full))
        if dataset == "ordered":
            sample = sample.sort_values("day", kind="stable")
        model = forest_by_hand(line.repeat).fit(sample, sample["y"])
        predicted, probabilities = model.predict(test), model.predict_proba(test)
        expected = {
            "n_train": len(sample),
            "accuracy": metrics.accuracy_score(test["y"], predicted),
            "balanced_accuracy": metrics.balanced_accuracy_score(test["y"], predicted),
            "auc": metrics.roc_auc_score(test["y"], probabilities[:, 1]),
            "log_loss": metrics.log_loss(test["y"], probabilities),
            "training_accuracy": model.score(sample, sample["y"]),
            "leaves": sum(tree.get_n_leaves() for tree in model[-1].estimators_),
        }
        assert {name: getattr(line, name) for name in expected} == pytest.approx(
            expected, rel=1e-12
        )
        if is_full:
            own = predictions.query(
                "learner == 'forest' and repeat == @line.repeat and fold == @line.fold"
            )
            assert own["predicted"].tolist() == predicted.tolist()
            assert np.allclose(own[["probability_no", "probability_yes"]], probabilities, 1e-12)
        if dataset == "ordered":
            assert sample["day"].max() < test["day"].min()
            assert len(sample) == ((table["day"] < test["day"].min()).sum() if is_full else 40)


def test_the_final_estimator_learns_from_all_rows(finished):
    table, test = (
        pd.read_csv(finished / f"results/datasets/shuffled/{n}.csv") for n in ("table", "test")
    )
    recorded = pd.read_csv(finished / "results/metrics.csv").set_index(["learner", "scored_on"])
    expected = forest_by_hand().fit(table, table["y"]).score(test, test["y"])
    assert recorded.sort_index().loc[("forest", "test_source"), "accuracy"].item() == round(
        expected, 6
    )


def test_the_metric_is_that_of_the_curves_and_ranks(finished):
    summary = pd.read_csv(finished / "results/summary.csv")
    for dataset, curve in summary.groupby("dataset"):
        scores = pd.read_csv(finished / f"results/datasets/{dataset}/scores.csv")
        means = scores.groupby(["learner", "size"], sort=False)["auc"].mean()
        assert curve["score"].tolist() == pytest.approx(means.tolist(), abs=1e-6)
        is_bounded = curve["score"].between(curve["low"], curve["high"])
        assert is_bounded.all() if dataset == "shuffled" else curve["low"].isna().all()
    full = summary.groupby(["dataset", "learner"])["score"].last().unstack()
    ranks = pd.read_csv(finished / "results/ranks.csv", index_col="learner")
    assert ranks["mean_rank"].to_dict() == full.rank(axis=1, ascending=False).mean().to_dict()


def learned(folder):
    """When each learner's parts and files were last written."""
    patterns = ("datasets/*/.parts/*", "datasets/*/models/*/*")
    files = (path for pattern in patterns for path in (folder / "results").glob(pattern))
    return {path: path.stat().st_mtime_ns for path in files}


def computed_by(folder, config):
    """The learners for which a run does any work."""
    before = learned(folder)
    snakemake(folder, *configure(folder, config), cores=2)
    paths = differing(before, learned(folder))
    return {
        path.name.split(".")[0] if path.suffix == ".npz" else path.parent.name for path in paths
    }


def test_a_new_learner_is_the_only_one_computed_and_leaves_no_trace(folder, finished):
    new = {"bayes": {"estimator": "sklearn.naive_bayes.GaussianNB"}, "c45": {"preset": "c45"}}
    more = CONFIG | {"learners": CONFIG["learners"] | new}
    assert computed_by(folder, more) == {"bayes", "c45"}
    assert computed_by(folder, CONFIG) == {"bayes", "c45"}  # whose files are retired
    after = contents(folder / "results", without=["retired"])
    assert differing(after, contents(finished / "results")) == []
    assert not [job for job in planned(folder, *configure(folder, more)) if "evaluate" in job]


def test_a_new_sweep_replaces_no_figure_of_the_users(folder):
    (own := folder / "results/sweeps/bins.png").write_text("mine")
    more = CONFIG | {"learners": CONFIG["learners"] | {"bins": {"sweep": {"bins": [2, 3]}}}}
    assert (
        "results/sweeps/bins.png" in snakemake(folder, *configure(folder, more), check=False).stdout
    )
    assert own.read_text() == "mine"


def test_editing_a_module_behind_a_learner_runs_that_learner_again(folder):
    scores = folder / "results/datasets/shuffled/scores.csv"
    before = pd.read_csv(scores)
    (folder / "knobs.py").write_text("SMOOTHING = 10\n")
    assert computed_by(folder, CONFIG) == {"mine"}
    assert set(before["learner"][before["log_loss"] != pd.read_csv(scores)["log_loss"]]) == {"mine"}


def test_a_fault_in_the_users_module_stops_the_run_before_any_job(folder):
    (folder / "knobs.py").write_text("\nSMOOTHING = 1 / 0\n")
    before = contents(folder / "results")
    result = snakemake(folder, *configure(folder, CONFIG), check=False)
    assert result.returncode == 1 and "Traceback" not in result.stdout
    assert 'learners.mine: importing "ideas" failed. ZeroDivisionError' in result.stdout
    assert "(knobs.py, line 2)" in result.stdout
    assert contents(folder / "results") == before


def test_a_study_without_a_tree_runs_again_and_logs_a_learners_traceback(folder):
    config = CONFIG | {"run": ["ordered"], "compare": ["mine"]}
    snakemake(folder, *configure(folder, config), cores=2)
    (folder / "ideas.py").write_text(
        IDEAS + "\n    def predict(self, X):\n        return X[10**6]\n"
    )
    shown = snakemake(folder, *configure(folder, config), check=False, cores=2).stdout
    assert "ERROR: ordered: the learner mine failed" in shown and "Traceback" not in shown
    assert "return X[10**6]" in (folder / "logs/evaluate/ordered/mine.1.log").read_text()


def audit(folder, monkeypatch, capfd, *arguments):
    monkeypatch.chdir(folder)
    monkeypatch.syspath_prepend(folder)
    code = main(["audit", "--threads", "1", *arguments])
    return code, "".join(capfd.readouterr())


def test_the_audit_confirms_the_run_and_one_point(finished, monkeypatch, capfd):
    for point in ([], ["ordered", "--learner", "mine", "--fold", "2"]):
        code, shown = audit(finished, monkeypatch, capfd, "--configfile", "mine.yaml", *point)
        assert code == 0 and "Confirmed" in shown


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (
            "datasets/shuffled/scores.csv",
            r"(?m)^(mine,2,3,40,.*,)0\.\d(\d+,[\d.]+,[\d.]+,+)$",
            r"\g<1>0.0\2",
        ),
        ("datasets/ordered/predictions.csv", r"(?m)^(forest,.*),0\.\d+$", r"\1,0.987"),
        ("datasets/ordered/splits.csv", ",training,", ",3,"),
        ("datasets/ordered/findings.json", r'"first": "2024', '"first": "2025'),
        ("datasets/shuffled/findings.json", r'"predicted": 0\.\d', '"predicted": 0.99'),
        ("datasets/shuffled/models/mine/test_scores.json", r'"auc": 0\.\d', '"auc": 0.99'),
    ],
)
def test_the_audit_finds_a_falsified_number(folder, monkeypatch, capfd, name, old, new):
    before = checksum(path := folder / "results" / name)
    falsify(path, old, new)
    cover_up(folder / "results", path, before)
    code, shown = audit(folder, monkeypatch, capfd, "--configfile", "mine.yaml")
    assert code == 3 and f"NOT CONFIRMED: results/{name} does not follow" in shown


@pytest.mark.parametrize(
    "planted",
    [
        {"estimator": "planted.Class"},
        {"params": {"n_estimators": {"estimator": "planted.Class"}}},
        {"estimator": "sklearn.cluster.AgglomerativeClustering", "params": {"memory": "ran"}},
    ],
)
def test_the_audit_imports_no_code_that_only_the_results_name(folder, monkeypatch, capfd, planted):
    (folder / "planted.py").write_text("open('ran', 'w').close()\n")
    settings = json.loads((path := folder / "results/datasets/shuffled/settings.json").read_text())
    settings["learners"][2] |= planted
    path.write_text(json.dumps(settings))
    code, shown = audit(folder, monkeypatch, capfd, "--configfile", "mine.yaml")
    assert code == 1 and "only a config may name code" in shown
    assert not (folder / "ran").exists()
