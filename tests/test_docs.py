"""The commands in the docs run, and print what the docs show."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from id3core.project.config import check_estimators, load_config
from id3core.project.schema import parse_yaml
from tests.runs import ROOT, snakemake

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("[!.]*/README.md")])


def blocks(page, heading, language):
    sections = re.split(r"(?m)^#+ ", (ROOT / page).read_text())
    section = next(section for section in sections if section.startswith(heading))
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", section)


def follow(page, heading, folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = "\n".join(blocks(page, heading, "sh"))
    printed = subprocess.check_output(
        ["bash", "-ec", script], cwd=folder, env=os.environ | {"PATH": path}, text=True
    )
    (shown,) = blocks(page, heading, "text")
    assert shown in printed


def test_the_instructor(tmp_path):
    follow("docs/walkthroughs.md", "An instructor", tmp_path)


def test_the_analyst(tmp_path, public_data):
    shutil.copy(public_data / "bank.csv", tmp_path)
    shutil.copy(public_data / "bank.csv", tmp_path / "next-month.csv")
    follow("docs/walkthroughs.md", "An analyst", tmp_path)
    assert len((tmp_path / "scored.csv").read_text().splitlines()) == 4522
    assert (tmp_path / "bank.png").read_bytes().startswith(b"\x89PNG")
    assert "CASE" in (tmp_path / "bank.sql").read_text()


def test_the_campaign(tmp_path, public_data):
    shutil.copy(public_data / "bank.csv", tmp_path)
    shutil.copy(public_data / "bank.csv", tmp_path / "next-month.csv")
    follow("docs/walkthroughs.md", "A campaign", tmp_path)
    assert "probability_yes" in (tmp_path / "ranked.csv").read_text()


def test_the_biologist(tmp_path, public_data):
    shutil.copy(public_data / "penguins.csv", tmp_path)
    follow("docs/walkthroughs.md", "A biologist", tmp_path)
    assert "leaf_sd" in (tmp_path / "weighed.csv").read_text()
    page = (tmp_path / "study/results/report.html").read_text(encoding="utf-8")
    assert "Predicted against actual on penguins" in page


def test_the_researcher(tmp_path):
    follow("docs/walkthroughs.md", "A researcher", tmp_path)
    assert (tmp_path / "study/results/sweeps/depth.svg").is_file()
    assert "one-column" in (tmp_path / "study/results/paper/tables/scores.tex").read_text()


@pytest.mark.parametrize("heading", ["Outside learners", "Sweeps", "Classes and numbers"])
def test_the_learners_of_the_experiments_page(heading):
    (text,) = blocks("docs/experiments.md", heading, "yaml")
    layer = parse_yaml(text.replace("ideas.Stump", "tests.estimators.Plain"), heading)
    config = load_config([ROOT / "config/config.yaml"], layer)
    check_estimators(config)
    assert len(config.learners) > 5


def test_the_reviewer(tmp_path):
    snakemake(
        tmp_path, "--", *(f"results/datasets/car/{name}.csv" for name in ("classes", "discretised"))
    )
    follow("docs/walkthroughs.md", "A reviewer", tmp_path)


def test_the_titanic(tmp_path, public_data):
    shutil.copy(public_data / "titanic.csv", tmp_path)
    follow("docs/learners.md", "Example: CART", tmp_path)


def test_the_python_example(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(blocks("docs/python.md", "Python", "python")[0], {})
    assert "0.2467" in capsys.readouterr().out


def test_the_rule_graph_is_snakemakes(tmp_path):
    dot = snakemake(tmp_path, "--rulegraph", "dot").stdout
    rules = dict(re.findall(r'(\d+)\[label = "(\w+)"', dot))
    edges = {(rules[start], rules[end]) for start, end in re.findall(r"(\d+) -> (\d+)", dot)}
    (graph,) = blocks("docs/workflow.md", "Stages", "mermaid")
    arrows = re.findall(r"(\w+) --> (.*)", graph)
    drawn = {(start, end) for start, ends in arrows for end in ends.split(" & ")}
    assert drawn == {
        (start, end) for start, end in edges if end not in ("report", "all", "default")
    }


def test_the_files_that_the_architecture_names_exist():
    named = re.findall(r"`([\w/]+\.py)`", (ROOT / "docs/architecture.md").read_text())
    homes = (ROOT, ROOT / "id3core", ROOT / "id3core/tree/grow")
    assert named and [name for name in named if not any((h / name).exists() for h in homes)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
