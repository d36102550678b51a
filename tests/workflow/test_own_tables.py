import json
import os
import shutil

import pandas as pd
import pytest

from id3core.cli import main
from tests.ingest.samples import customers_by_month
from tests.runs import ROOT, configure, contents, differing, planned, snakemake

QUICK = {"protocol": {"repeats": 2, "steps": 3}}
TENNIS = {"source": "tennis.csv", "target": "PlayTennis"}


@pytest.fixture
def folder(tmp_path):
    shutil.copy(ROOT / "examples/tennis.csv", tmp_path)
    return tmp_path


def test_public_tables_run_from_two_lines_each(tmp_path, public_data):
    targets = {
        "titanic": "Survived",
        "bank": "y",
        "penguins": "species",
        "winequality-red": "quality",
    }
    datasets = {
        n: {"source": str(public_data / f"{n}.csv"), "target": t} for n, t in targets.items()
    }
    snakemake(tmp_path, *configure(tmp_path, {"datasets": datasets, "protocol": {"steps": 2}}))
    metrics = pd.read_csv(tmp_path / "results/metrics.csv").set_index(["dataset", "learner"])
    assert metrics["accuracy"]["titanic", "pruned"] == pytest.approx(0.79, abs=0.03)
    assert metrics["accuracy"]["penguins", "unpruned"] > 0.93
    assert metrics["majority_baseline"]["bank", "pruned"] == pytest.approx(0.885, abs=0.005)
    # With duplicates on both sides of a split, this would be about 0.61.
    assert metrics["accuracy"]["winequality-red", "unpruned"] == pytest.approx(0.49, abs=0.03)


def test_a_test_file_scores_the_final_trees(tmp_path, public_data):
    layer = configure(tmp_path, QUICK | {"run": ["adult"], "data_dir": str(public_data)})[1]
    snakemake(tmp_path, "--configfile", ROOT / "config/uci.yaml", layer)
    metrics = pd.read_csv(tmp_path / "results/uci/metrics.csv").query("scored_on == 'test_source'")
    assert metrics["learner"].tolist() == ["unpruned", "pruned"]
    assert metrics["accuracy"].min() > 0.8
    assert metrics["majority_baseline"].tolist() == pytest.approx([0.7638] * 2, abs=1e-4)


def test_a_tiny_table_runs_with_a_note_and_its_model_is_that_of_fit(folder):
    layer = configure(folder, QUICK | {"datasets": {"my tennis": TENNIS}})
    assert "With only 14 rows" in snakemake(folder, *layer).stdout
    results = folder / "results/datasets/my tennis"
    assert json.loads((results / "profile.json").read_text())["rows"] == 14
    fit = [
        "fit",
        str(folder / "tennis.csv"),
        "--target",
        "PlayTennis",
        "--pruning",
        "reduced_error",
    ]
    assert main([*fit, "-o", str(folder / "model.json")]) == 0
    assert (folder / "model.json").read_text() == (results / "models/pruned/model.json").read_text()

    (results / "bins.csv").unlink()
    assert planned(folder, *layer) == {"cut_bins my tennis", "discretise my tennis", "report"}
    (folder / "tennis.csv").write_text("a,PlayTennis\n")
    os.utime(folder / "tennis.csv", (0, 0))
    assert "evaluate my tennis" in planned(folder, *layer)


def test_bad_input_stops_one_dataset_and_spoils_no_result(folder):
    shutil.copy(folder / "tennis.csv", folder / "spoilt.csv")
    datasets = {"spoilt": TENNIS | {"source": "spoilt.csv"}}
    snakemake(folder, *configure(folder, QUICK | {"datasets": datasets}))
    before = contents(folder / "results")

    with (folder / "spoilt.csv").open("a") as file:
        file.write("D15,Rain,Mild,High,Strong,No,extra\n")
    datasets |= {"absent": TENNIS | {"source": "tenis.csv"}, "good": TENNIS}
    layer = configure(folder, QUICK | {"datasets": datasets})
    for _ in range(2):  # the second run must not take the old results for new ones
        result = snakemake(folder, *layer, "--keep-going", check=False)
        assert result.returncode == 1
        assert result.stdout.count("ERROR: spoilt: spoilt.csv, line 16:") == 1
        assert 'ERROR: absent: tenis.csv: no such file. Did you mean "tennis.csv"?' in result.stdout
        assert "Traceback" not in result.stdout
    assert (folder / "results/datasets/good/learning_curve.png").exists()
    assert differing(before, contents(folder / "results", ["good"])) == []

    (folder / "spoilt.csv").unlink()
    assert (
        "spoilt.csv: no such file" in snakemake(folder, *layer, "--keep-going", check=False).stdout
    )
    assert differing(before, contents(folder / "results", ["good"])) == []


def test_a_bad_config_is_one_message_before_any_job(folder):
    layer = configure(folder, {"datasets": {"mine": {"source": "tennis.csv", "taget": "x"}}})
    result = snakemake(folder, *layer, check=False)
    assert result.returncode == 1
    assert 'datasets.mine.taget is not a known key. Did you mean "target"?' in result.stdout
    assert len(result.stdout.splitlines()) < 4
    assert not (folder / "results").exists()


def test_an_id_groups_and_an_order_lasts(tmp_path):
    table = customers_by_month("C{}".format)
    table["member"] = table["month"].mod(2).map({0: "no", 1: "yes"})
    table.to_csv(tmp_path / "t.csv", index=False)
    (tmp_path / "mine.yaml").write_text(
        "protocol: {repeats: 1, steps: 2}\n"
        "datasets: {t: {source: t.csv, target: y, ordered: {member: [yes, 1.0, no]}}}\n"
    )
    snakemake(tmp_path, "--configfile", "mine.yaml")
    results = tmp_path / "results"
    accuracies = pd.read_csv(results / "metrics.csv")["accuracy"].tolist()
    assert accuracies == pytest.approx([0.5, 0.5], abs=0.08)
    model = json.loads((results / "datasets/t/models/unpruned/model.json").read_text())
    member = model["attributes"][-1]
    assert (member["is_ordered"], member["values"]) == (True, ["yes", "1.0", "no"])
    page = (results / "report.html").read_text()
    assert "<td>ordered</td>" in page
    assert "an id that repeats" in page
    assert main(["audit", "--results-dir", str(results)]) == 0
