import json
import re

import pandas as pd
import pytest

from id3core.cli import main
from tests import oracle
from tests.runs import ROOT, configure, contents, differing, snakemake
from tests.server import Reply, serve

DATASETS = ["abalone", "car", "segmentation"]


def read(folder, name):
    return pd.read_csv(folder / "results" / name, dtype={"fold": str})


@pytest.mark.parametrize(
    ("dataset", "unpruned", "pruned", "tolerance"),
    [("abalone", 60.0, 60.7, 1), ("car", 93.5, 93.0, 1), ("segmentation", 84.3, 84.1, 3)],
)
def test_accuracy_agrees_with_an_independent_implementation(
    default_run, dataset, unpruned, pruned, tolerance
):
    summary = read(default_run, "summary.csv").query("dataset == @dataset")
    last = 100 * summary.groupby("learner")["accuracy"].last()
    assert [last["unpruned"], last["pruned"]] == pytest.approx([unpruned, pruned], abs=tolerance)


@pytest.mark.parametrize("dataset", DATASETS)
@pytest.mark.parametrize(("repeat", "fold", "step"), [(1, "1", 0), (4, "3", 6), (10, "5", 20)])
def test_the_oracle_alone_recomputes_scores(default_run, dataset, repeat, fold, step):
    table = read(default_run, f"datasets/{dataset}/discretised.csv").astype(str)
    profile = json.loads((default_run / f"results/datasets/{dataset}/profile.json").read_text())
    rank = list(profile["classes"]).index
    rows = [(tuple(values), rank(label), 1) for label, *values in table.itertuples(index=False)]
    splits = read(default_run, f"datasets/{dataset}/splits.csv").query("repeat == @repeat")
    scores = read(default_run, f"datasets/{dataset}/scores.csv")
    size = scores["size"].unique()[step]
    recorded = scores.query("repeat == @repeat and fold == @fold and size == @size")

    def part(chosen):
        return [rows[row] for row in splits[chosen].sort_values("order")["row"]]

    training = part(~splits["fold"].isin([fold, "validation"]))[:size]
    validation, test = part(splits["fold"] == "validation"), part(splits["fold"] == fold)
    grown = oracle.Learner().grow(training)
    trees = [grown, oracle.prune_reduced_error(grown, validation, "reduced_error")]
    assert len(validation) == len(table) // 10
    assert recorded[["n_train", "n_test", "correct", "leaves", "depth"]].values.tolist() == [
        [len(training), len(test), oracle.right(tree, test), tree.leaves(), tree.height()]
        for tree in trees
    ]


def test_tables_agree_with_each_other(default_run):
    scores = read(default_run, "datasets/car/scores.csv")
    summary = read(default_run, "summary.csv").query("dataset == 'car'")
    means = scores.groupby(["learner", "size"], sort=False)["accuracy"].mean()
    assert summary["accuracy"].tolist() == pytest.approx(means.tolist(), abs=1e-6)

    predictions = read(default_run, "datasets/car/predictions.csv")
    table = read(default_run, "datasets/car/table.csv")
    assert (table["Class"][predictions["row"]].values == predictions["actual"].values).all()
    right = (predictions["actual"] == predictions["predicted"]).sum()
    assert right == scores.query("size == size.max()")["correct"].sum()
    assert (
        right
        == read(default_run, "datasets/car/confusion.csv")
        .query("actual == predicted")["count"]
        .sum()
    )


def test_the_trace_has_the_studys_form(default_run):
    lines = (default_run / "results/datasets/car/trace.txt").read_text().splitlines()
    first = read(default_run, "summary.csv").query("dataset == 'car' and size == 10")["accuracy"]
    assert lines[:3] == [
        "Number of Training Instances: 10",
        f"Classification Accuracy for Pruned Tree: {first.iloc[1]}",
        f"Classification Accuracy for Unpruned Tree: {first.iloc[0]}",
    ]


@pytest.mark.parametrize("name", ["summary.csv", "comparison.csv", "metrics.csv", "claims.csv"])
def test_the_published_numbers_are_those_of_a_fresh_run(default_run, name):
    """To refresh them: snakemake --cores 4 publish"""
    published = pd.read_csv(ROOT / "results/published" / name)
    pd.testing.assert_frame_equal(read(default_run, name), published, atol=2e-6, rtol=0)


def test_the_readme_quotes_the_published_numbers():
    readme = (ROOT / "README.md").read_text()
    metrics = pd.read_csv(ROOT / "results/published/metrics.csv")
    for dataset, rows in metrics.groupby("dataset"):
        line = re.search(rf"^\| {dataset} .*", readme, re.MULTILINE)[0]
        assert " | ".join(f"{accuracy:.1%}" for accuracy in rows["accuracy"]) in line


def test_the_readme_says_how_the_finding_depends_on_the_rule(tmp_path):
    rules = {name: {"pruning": f"reduced_error_{name}"} for name in ("smallest", "branch")}
    config = {"learners": {"unpruned": {}} | rules, "protocol": {"steps": 1}}
    snakemake(tmp_path, *configure(tmp_path, config), "--", "results/metrics.csv")
    readme = (ROOT / "README.md").read_text()
    for row in read(tmp_path, "metrics.csv").query("learner == 'smallest'").itertuples():
        assert re.search(rf"(?m)^\| {row.dataset} .* \| {row.accuracy:.1%} \| about", readme)
    clear = read(tmp_path, "comparison.csv").query("size > 10 and verdict != 'unclear'")
    assert set(clear["learner"]) == {"smallest"}
    losses = [f"{-100 * each.difference:.0f}" for each in clear.itertuples()]
    assert "costs {} points on car and {} on segmentation".format(*losses) in " ".join(
        readme.split()
    )


def test_cores_hash_seed_and_job_size_change_no_byte(default_run, tmp_path):
    settings = ("--config", "offline=true", "repeats_per_job=4")
    snakemake(tmp_path, *settings, cores=1, env={"PYTHONHASHSEED": "7"})
    assert differing(contents(tmp_path / "results"), contents(default_run / "results")) == []


def test_downloads_give_the_same_results_as_the_offline_copy(default_run, tmp_path, public_data):
    routes = {f"/{name}.data": (public_data / f"{name}.data").read_bytes() for name in DATASETS}
    routes["/car.data"] = [Reply(status=502), Reply(routes["/car.data"])]
    with serve(routes) as server:
        text = (ROOT / "config/config.yaml").read_text()
        local, count = re.subn(r"https://archive\S+/", f"{server.url}/", text)
        assert count == 6 and "https://" not in local
        (tmp_path / "local.yaml").write_text(local)
        arguments = ("--configfile", "local.yaml", "--config", "offline=false")
        snakemake(tmp_path, *arguments)
        served = len(server.requests)
        snakemake(tmp_path, *arguments, "--forceall", "--until", "download")
        assert not [path for path in server.requests[served:] if path.endswith(".data")]
    source = json.loads((tmp_path / "results/datasets/car/source.json").read_text())
    assert source["files"][0]["route"] == "download"
    about_files = ("raw", "source.json", "profile.json", "provenance", "report.html")
    ours, theirs = (contents(run / "results", about_files) for run in (tmp_path, default_run))
    assert differing(ours, theirs) == []


def test_a_dataset_does_not_depend_on_the_others_or_the_audit_format(default_run, tmp_path, capfd):
    snakemake(tmp_path, *configure(tmp_path, {"run": ["car"], "audit_format": "parquet"}))
    ours, theirs = (run / "results/datasets/car" for run in (tmp_path, default_run))
    per_row = ["discretised", "predictions", "splits", "table"]
    expected = [f"{name}.{end}" for name in per_row for end in ("csv", "parquet")]
    assert differing(*(contents(run, ["provenance"]) for run in (ours, theirs))) == expected
    for name in per_row:
        compact = pd.read_parquet(ours / f"{name}.parquet").astype(str)
        compact = compact.replace(r"^([01])\.0$", r"\1", regex=True)  # probabilities
        assert compact.equals(pd.read_csv(theirs / f"{name}.csv", dtype=str))
    assert main(["audit", "--results-dir", f"{tmp_path}/results"]) == 0
    splits = pd.read_parquet(ours / "splits.parquet")
    splits.assign(order=splits["order"][::-1].to_numpy()).to_parquet(ours / "splits.parquet")
    assert main(["audit", "--results-dir", f"{tmp_path}/results"]) == 3
    assert "splits.parquet does not follow from the table and the seed" in capfd.readouterr().out


def test_no_claim_is_reproduced_on_the_strength_of_ten_rows(tmp_path):
    target = "results/datasets/car/findings.json"
    snakemake(tmp_path, *configure(tmp_path, {"seed": 1}), "--", target)
    claims = json.loads((tmp_path / target).read_text())["claims"]
    assert [c["verdict"] for c in claims if "small samples" in c["claim"]] == ["inconclusive"]
