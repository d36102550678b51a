"""What a change makes Snakemake run again, and what it leaves alone."""

import json
import shutil

import pytest
import yaml

from tests.runs import ROOT, configure, planned, snakemake

DATASETS = ["abalone", "car", "segmentation"]
SUMMARIES = {"combine", "plot_overview", "report"}
STAGES = "download prepare cut_bins discretise split evaluate gather fit explain summarise plot"


def jobs(rules, datasets=DATASETS):
    return {f"{rule} {dataset}" for rule in rules.split() for dataset in datasets}


def test_a_dry_run_in_a_new_folder_plans_everything(tmp_path):
    assert planned(tmp_path) == jobs(STAGES) | SUMMARIES | {"compile"}


def test_a_second_run_does_nothing(default_run):
    assert planned(default_run) == set()


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"seed": 1}, jobs("split evaluate gather fit explain summarise plot")),
        ({"protocol": {"steps": 5}}, jobs("evaluate gather summarise plot")),
        ({"protocol": {"metric": "auc"}}, jobs("summarise plot")),
        ({"learners": {"pruned": {"preset": "c45"}}, "compare": ["unpruned", "pruned"]},
         jobs("evaluate gather fit explain summarise plot")),
        ({"run": ["car"]}, {"retire"}),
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
        ("tree/grow/search.py", "evaluate fit", "download prepare split"),
        ("model/bins.py", "cut_bins evaluate fit", "download prepare split"),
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


def with_version(folder, library, version):
    """An environment in which a library claims another version."""
    (info := folder / f"{library}-{version}.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {library}\nVersion: {version}\n")
    return {"PYTHONPATH": f"{folder}:{ROOT}"}


@pytest.mark.parametrize(
    ("library", "expected"),
    [
        ("scipy", jobs("summarise plot") | SUMMARIES),
        ("numba", jobs("evaluate gather fit explain summarise plot") | SUMMARIES | {"compile"}),
        ("matplotlib", jobs("plot explain") | {"plot_overview", "report"}),
        ("pandas", jobs(STAGES.removeprefix("download")) | SUMMARIES),
        ("pytest", set()),
    ],
)
def test_a_new_version_of_a_library(default_run, tmp_path, library, expected):
    assert planned(default_run, env=with_version(tmp_path, library, "99.0")) == expected


def test_the_page_credits_the_versions_that_computed_its_numbers(default_run, tmp_path):
    folder = shutil.copytree(default_run, tmp_path / "copy")
    upgraded, page = with_version(tmp_path, "scipy", "99.0"), folder / "results/report.html"
    record = folder / "results/datasets/car/provenance/summarise.json"
    old = json.loads(record.read_text())["versions"]["scipy"]
    page.unlink()
    snakemake(folder, "--rerun-triggers", "mtime", env=upgraded)
    assert f"scipy {old}" in page.read_text() and "scipy 99.0" not in page.read_text()
    snakemake(folder, env=upgraded)
    assert "scipy 99.0" in page.read_text() and f"scipy {old}" not in page.read_text()
