"""The workflow as part of someone else's."""

import shutil

import pytest

from tests.runs import ROOT, planned, snakemake

OURS = ROOT / "workflow/Snakefile"
CONFIG = """
samples: [a, b]  # the other workflow's own key
protocol: {repeats: 2, steps: 2}
datasets:
  tennis: {source: tennis.csv, target: PlayTennis, relabel: {Yes: on, No: 007}}
"""
MODULE = f"""
module trees:
    snakefile: "{OURS}"
    config: %s

use rule * from trees as trees_*
"""
INCLUDE = f"""
include: "{OURS}"

rule mine:
    default_target: True
    input: rules.all.input
    output: "mine.txt"
    shell: "echo {{config[samples]}} > {{output}}"
"""


def host(folder, snakefile, config=CONFIG):
    shutil.copy(ROOT / "examples/tennis.csv", folder)
    (folder / "config").mkdir()
    (folder / "config/config.yaml").write_text(config)
    (folder / "Snakefile").write_text(f'configfile: "config/config.yaml"\n{snakefile}')
    return {"root": folder}


def test_include_obeys_the_config_and_leaves_it_and_the_terminal_to_the_host(tmp_path):
    shown = snakemake(tmp_path, **host(tmp_path, INCLUDE)).stdout
    assert [path.name for path in (tmp_path / "results/datasets").iterdir()] == ["tennis"]
    assert (tmp_path / "results/datasets/tennis/table.csv").read_text().split()[1][:4] == "007,"
    assert (tmp_path / "mine.txt").read_text() == "a b\n"
    assert "localrule mine:" in shown


def test_a_module_with_a_prefix_keeps_to_it_and_finds_edits_there(tmp_path):
    where = host(tmp_path, MODULE % 'config\n    prefix: "trees"')
    assert snakemake(tmp_path, **where).stdout.endswith("The page: trees/results/report.html\n")
    table = tmp_path / "trees/results/datasets/tennis/table.csv"
    table.write_text(table.read_text().replace("007,", "on,", 1))
    found = planned(tmp_path, **where)
    assert "trees_check_table tennis" in found and "trees_prepare tennis" not in found
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("given", "config", "dataset"),
    [
        ("config", CONFIG, "tennis"),
        ('config["trees"]', "run: [mine]\ntrees: {run: [car]}", "car"),
        ('config | {"run": ["abalone"]}', CONFIG, "abalone"),
    ],
)
def test_a_module_runs_the_config_that_it_is_given(tmp_path, given, config, dataset):
    found = planned(tmp_path, **host(tmp_path, MODULE % given, config))
    assert {job for job in found if "evaluate" in job} == {f"trees_evaluate {dataset}"}


def test_the_command_line_goes_on_top(tmp_path):
    found = planned(tmp_path, "--config", "offline=true", "run=car", **host(tmp_path, INCLUDE))
    assert {job for job in found if "evaluate" in job} == {"evaluate car"}


def test_a_misspelt_key_is_not_taken_for_the_hosts(tmp_path):
    where = host(tmp_path, INCLUDE, CONFIG.replace("datasets", "dataset"))
    assert 'Did you mean "datasets"?' in snakemake(tmp_path, check=False, **where).stdout
