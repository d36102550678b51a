"""What a change makes Snakemake run again, and what it leaves alone."""

import shutil

import pytest
import yaml

from tests.runs import ROOT, configure, planned

DATASETS = ["abalone", "car", "segmentation"]
SUMMARIES = {"combine", "plot_overview", "report"}
STAGES = "download prepare write_table discretise split evaluate fit explain summarise plot"


def jobs(rules, datasets=DATASETS):
    return {f"{rule} {dataset}" for rule in rules.split() for dataset in datasets}


def test_a_dry_run_in_a_new_folder_plans_everything(tmp_path):
    assert planned(tmp_path) == jobs(STAGES) | SUMMARIES | {"compile"}


def test_a_second_run_does_nothing(default_run):
    assert planned(default_run) == set()


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"seed": 1}, jobs("split evaluate fit explain summarise plot")),
        ({"protocol": {"steps": 5}}, jobs("evaluate summarise plot")),
        ({"learners": {"pruned": {"preset": "c45"}}, "compare": ["unpruned", "pruned"]},
         jobs("evaluate fit explain summarise plot")),
        ({"run": ["car"]}, set()),
    ],
)  # fmt: skip
def test_a_changed_setting(default_run, tmp_path, change, expected):
    assert planned(default_run, *configure(tmp_path, change)) == expected | SUMMARIES


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"drop": ["doors"]}, jobs(STAGES.removeprefix("download"), ["car"]) | SUMMARIES),
        ({"title": "Cars"}, {"plot car", "plot_overview", "report"}),
    ],
)
def test_one_changed_dataset(default_run, tmp_path, change, expected):
    car = yaml.safe_load((ROOT / "config/config.yaml").read_text())["datasets"]["car"]
    layer = {"run": DATASETS, "datasets": {"car": car | change}}
    assert planned(default_run, *configure(tmp_path, layer)) == expected


@pytest.mark.parametrize(
    ("module", "reruns", "spared"),
    [
        ("tree/grow/categories.py", "evaluate fit", "download prepare split"),
        ("model/bins.py", "discretise evaluate fit", "download prepare split"),
        ("ingest/prepare/relabel.py", "prepare evaluate", "download"),
        ("report/figures/style.py", "plot", "evaluate fit summarise"),
        ("export/picture/svg.py", "explain", "evaluate fit"),
        ("export/rules.py", "explain", "evaluate fit"),
        ("cli/fit.py", "", STAGES),
    ],
)
def test_changed_library_code(default_run, tmp_path, module, reruns, spared):
    for name in ("id3core", "workflow", "config", "profiles"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy2(ROOT / "Snakefile", tmp_path)
    source = tmp_path / "id3core" / module
    source.write_text(source.read_text() + "CHANGED = True\n")
    found = planned(default_run, root=tmp_path)
    assert jobs(reruns) <= found
    assert not jobs(spared) & found
