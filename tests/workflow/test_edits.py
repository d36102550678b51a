"""People edit the files that they audit, and the run goes on from there."""

import json
import shutil

import pandas as pd
import pytest
import yaml

from id3core.cli import main
from tests.runs import ROOT, configure, contents, differing, planned, snakemake

SHIPPED = yaml.safe_load((ROOT / "config/config.yaml").read_text())["datasets"]
FOLDER = "results/datasets/segmentation"
CONFIG = {"run": ["segmentation"], "protocol": {"repeats": 2, "steps": 2}}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    snakemake(folder, *configure(folder, CONFIG))
    return folder


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy")


def run(folder, *arguments, check=True, **changes):
    return snakemake(folder, *configure(folder, CONFIG | changes), *arguments, check=check).stdout


def read(folder, name):
    return pd.read_csv(folder / FOLDER / name, dtype=str, keep_default_na=False)


def save(folder, name, frame):
    """As Excel would."""
    frame.to_csv(folder / FOLDER / name, index=False, encoding="utf-8-sig", lineterminator="\r\n")
    return (folder / FOLDER / name).read_bytes()


def page(folder):
    return (folder / "results/report.html").read_text()


def test_a_corrected_label_reaches_all_that_follows_and_is_never_replaced(folder, finished, capfd):
    table = read(folder, "table.csv")
    table.loc[:9, "Class"] = "SKY"
    edited = save(folder, "table.csv", table)
    assert f"{FOLDER}/table.csv was edited by hand" in run(folder)
    assert set(read(folder, "predictions.csv").query("row == '3'")["actual"]) == {"SKY"}
    assert read(folder, "discretised.csv")["Class"].equals(table["Class"])
    changed = differing(contents(finished / "results"), contents(folder / "results"))
    assert {"summary.csv", "learning_curves.png"} <= set(changed)
    assert "datasets/segmentation/models/pruned/model.json" in changed
    assert "table.csv was edited" in page(folder) and "SKY (40)" in page(folder)
    assert "was edited" not in page(finished)
    assert planned(folder, *configure(folder, CONFIG)) == set()

    assert main(["audit", "--results-dir", str(folder / "results")]) == 3
    shown = capfd.readouterr().out
    assert "table.csv does not follow from the files in raw/: line 2 has 'SKY," in shown
    assert "No other file disagrees" in shown

    run(folder, "--forceall")
    dropped = SHIPPED["segmentation"] | {"drop": ["HUE-MEAN"]}
    for _ in range(2):  # the second run must not take the check for done
        refusal = run(folder, check=False, datasets={"segmentation": dropped}).splitlines()[-1]
        assert "table.csv was edited, but the source and the config now give another" in refusal
    assert "would not be used" in run(folder, check=False, audit_format="parquet")
    assert (folder / FOLDER / "table.csv").read_bytes() == edited

    (folder / FOLDER / "table.csv").unlink()
    run(folder)
    assert differing(contents(finished / "results"), contents(folder / "results")) == []


def test_a_cut_table_gets_new_splits(folder):
    save(folder, "table.csv", read(folder, "table.csv")[:150])
    run(folder)
    assert len(read(folder, "splits.csv")) == 2 * 150
    assert "150 rows" in page(folder)


def test_a_moved_edge_is_the_trees_edge(folder, finished):
    bins = read(folder, "bins.csv")
    first = bins.index[bins["attribute"] == "REGION-CENTROID-ROW"][0]
    bins.loc[first, "up_to"] = bins.loc[first + 1, "above"] = "30"
    save(folder, "bins.csv", bins)
    run(folder)
    model = json.loads((folder / FOLDER / "models/unpruned/model.json").read_text())
    assert model["attributes"][1]["edges"][0] == 30
    assert "<= 30" in set(read(folder, "discretised.csv")["REGION-CENTROID-ROW"])
    assert not read(folder, "scores.csv").equals(read(finished, "scores.csv"))
    assert "bins.csv was edited" in page(folder)

    own_bins = {"segmentation": SHIPPED["segmentation"] | {"bins_from": "training_rows"}}
    assert "No tree uses the edges in" in run(folder, datasets=own_bins)


def own_splits():
    rows = range(210)
    folds = ["validation" if row % 10 == 0 else row % 3 + 1 for row in rows]
    return pd.DataFrame({"repeat": 1, "row": rows, "fold": folds, "order": rows[::-1]})


@pytest.mark.parametrize("is_first_run", [True, False])
def test_supplied_splits_are_used_whatever_the_protocol(folder, is_first_run):
    if is_first_run:
        for name in ("results", ".snakemake"):
            shutil.rmtree(folder / name)
        (folder / FOLDER).mkdir(parents=True)
    supplied = save(folder, "splits.csv", own_splits().sample(frac=1, random_state=0))
    run(folder, seed=5, repeats_per_job=1)
    scores = read(folder, "scores.csv")
    assert set(scores["repeat"]) == {"1"} and set(scores["n_test"]) == {"63"}
    assert "splits.csv was edited" in page(folder) and "1 repeat of 3-fold" in page(folder)
    assert (folder / FOLDER / "splits.csv").read_bytes() == supplied


@pytest.mark.parametrize(
    ("name", "column", "value", "complaint"),
    [
        ("table.csv", "Class", "SKI", 'line 3: "Class" is "SKI", but must be one of'),
        ("bins.csv", "up_to", "70", 'line 4: "above" must equal "up_to" of the bin before'),
        ("splits.csv", "row", "0", "line 2: this row is listed twice in its repeat"),
    ],
)
def test_an_invalid_edit_ends_with_its_cause_and_costs_no_result(
    folder, name, column, value, complaint
):
    frame = read(folder, name)
    frame.loc[1, column] = value
    save(folder, name, frame)
    before = contents(folder / "results")
    shown = run(folder, check=False).splitlines()
    assert shown[-1].startswith(f"ERROR: segmentation: {FOLDER}/{name}, {complaint}")
    assert len(shown) < 6
    assert differing(before, contents(folder / "results")) == []


def test_edited_scores_reach_the_summary_and_do_not_pass_unremarked(folder):
    scores = read(folder, "scores.csv")
    save(folder, "scores.csv", scores.assign(correct=scores["n_test"], accuracy=1))
    assert "scores.csv was edited by hand" in run(folder)
    assert set(pd.read_csv(folder / "results/summary.csv")["accuracy"]) == {1}
    assert "scores.csv was edited" in page(folder)


def test_what_leaves_the_run_is_retired_and_a_dataset_comes_back_whole(folder, finished):
    results = folder / "results"
    assert "Moved what is no longer in the run" in run(folder, run=["car"])
    assert [path.name for path in (results / "datasets").iterdir()] == ["car"]
    assert (results / "retired/datasets/segmentation/scores.csv").exists()

    assert "5 of 5 steps done" in run(folder)
    assert differing(contents(finished / "results"), contents(results, ["retired"])) == []

    run(folder, compare=["unpruned"], audit_format="parquet")
    assert [path.name for path in (folder / FOLDER / "models").iterdir()] == ["unpruned"]
    assert not (folder / FOLDER / "table.csv").exists()
    assert (results / "retired/datasets/segmentation/models/pruned/model.json").exists()


def test_the_first_releases_files_are_not_taken_for_edits(folder, finished):
    for name in (".snakemake", "results/provenance", f"{FOLDER}/provenance"):
        shutil.rmtree(folder / name)
    (folder / FOLDER / "table.json").unlink()
    (folder / "results/critical_difference.svg").unlink()
    (folder / FOLDER / "work").mkdir()
    (folder / FOLDER / "work/table.npz").touch()
    shutil.copy(ROOT / "tests/fixtures/settings-0.1.0.json", folder / FOLDER / "settings.json")
    save(folder, "splits.csv", own_splits())
    assert main(["audit", "--results-dir", str(folder / "results")]) == 1
    run(folder)
    assert differing(contents(finished / "results"), contents(folder / "results")) == []


@pytest.mark.parametrize("lost", ["provenance", "table.json", "profile.json"])
def test_an_edit_outlives_the_files_beside_it(folder, lost):
    edited = save(folder, "table.csv", read(folder, "table.csv")[:150])
    (folder / FOLDER / lost).rename(folder / "lost")
    assert "is missing" in run(folder, check=False).splitlines()[-1]
    assert (folder / FOLDER / "table.csv").read_bytes() == edited


def test_supplied_splits_in_the_other_format_are_not_passed_over(tmp_path):
    (tmp_path / FOLDER).mkdir(parents=True)
    save(tmp_path, "splits.csv", own_splits())
    assert "splits.csv is your own, but with" in run(tmp_path, check=False, audit_format="parquet")


def test_the_audit_blames_own_splits_and_not_a_table_that_changed_since(folder, capfd):
    save(folder, "splits.csv", own_splits())
    run(folder, datasets={"segmentation": SHIPPED["segmentation"] | {"drop": ["HUE-MEAN"]}})
    assert main(["audit", "--results-dir", str(folder / "results")]) == 3
    shown = capfd.readouterr().out
    assert "splits.csv does not follow" in shown and "disagree too" not in shown


def test_an_unfinished_dataset_is_retired_although_the_page_is_current(folder):
    for _ in range(2):
        run(folder, "--until", "prepare", run=["segmentation", "car"])
        run(folder)
        assert not (folder / "results/datasets/car").exists()
    assert planned(folder, *configure(folder, CONFIG)) == set()


def test_without_snakemakes_records_a_changed_config_is_still_obeyed(folder):
    shutil.rmtree(folder / ".snakemake")
    run(folder, protocol={"repeats": 3, "steps": 2})
    assert set(read(folder, "scores.csv")["repeat"]) == {"1", "2", "3"}
