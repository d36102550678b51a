"""The page of a run with one dataset of classes and one of numbers."""

import random
import re
from dataclasses import replace
from urllib.parse import unquote

import pandas as pd
import pytest

from id3core.files import read_json, write_json
from id3core.model.file import load_model
from id3core.report.page.render import render_page
from id3core.study.across import compare_datasets
from id3core.study.findings import Findings
from tests.report.conftest import IMAGE, write_csv
from tests.report.reading import cells, config_of, parsed, read_page, words
from tests.runs import configure, snakemake

ABOUT_CLASSES = re.compile(r"(?i)\bclass|accuracy|confusion|majority|probabilit|impurity")


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    folder, chance = tmp_path_factory.mktemp("both"), random.Random(0)
    rows = [(x, 1000 * (x // 30) + round(chance.gauss(0, 100), 1)) for x in range(120)]
    chance.shuffle(rows)
    write_csv(folder / "numbers.csv", [("x", IMAGE), *((x / 2, y) for x, y in rows)])
    write_csv(folder / "later.csv", [("x", IMAGE), *((x / 2, y + 1) for x, y in rows[::7])])
    source = {"source": "numbers.csv", "target": IMAGE}
    config = {
        "protocol": {"repeats": 2, "sizes": [20], "samples": "stratified"},
        "learners": {
            "tree": {"preset": "cart", "alpha": 0.01},
            "line": {
                "estimator": "sklearn.naive_bayes.GaussianNB",
                "regression": {"estimator": "sklearn.linear_model.Ridge"},
            },
        },
        "datasets": {
            "numbers": source | {"test_source": "later.csv"},
            "cut": source | {"relabel": {"cuts": [1500], "labels": ["low", "high"]}},
        },
    }
    snakemake(folder, *configure(folder, config), cores=2)
    return folder / "results"


@pytest.fixture(scope="module")
def document(both):
    return read_page(both)


def test_each_dataset_leads_with_its_own_metric_and_guess(document):
    numbers, cut = cells(document.select_one("#best"))
    assert numbers[2].startswith("R² 0.9") and "%" not in "".join(numbers)
    assert cut[2].startswith("accuracy ") and cut[3].endswith("%")


def test_the_scores_stand_beside_guessing_the_mean(both, document):
    table = document.select_one("#dataset-1 .scores")
    assert [*map(words, table.select("thead th"))][1:5] == ["R²", "RMSE", "MAE", "Training R²"]
    tree, _, guess = cells(table)
    saved = pd.read_csv(both / "metrics.csv").iloc[0]
    assert tree[1] == f"{saved.r2:.3f} {saved.low:.3f} to {saved.high:.3f}"
    assert float(tree[2]) == pytest.approx(saved.rmse, abs=0.5)
    assert (guess[0], guess[2]) == ("guessing the mean", f"{saved.mean_baseline_rmse:,.0f}")


def test_predicted_against_actual_takes_the_place_of_the_confusion_matrix(document):
    assert document.select("#dataset-1 .predicted img") and document.select("#dataset-2 .confusion")
    assert not document.select("#dataset-1 .confusion, #dataset-2 .predicted")


def test_the_target_is_described_and_stays_text(document):
    assert f"The target {IMAGE} is a number:" in words(document.select_one("#dataset-1"))
    assert not document.select("[onerror]")


def test_each_leaf_has_its_mean_spread_and_rows(both, document):
    tree = load_model(both / "datasets/numbers/models/tree/model.json").tree
    leaves = [*map(words, document.select("#dataset-1 .screen-only .leaf"))]
    figures = [re.search(r"→ (\S+) \((\d+) rows, sd \S+\)", leaf).groups() for leaf in leaves]
    means = sorted(float(mean.replace(",", "").replace("−", "-")) for mean, _ in figures)
    is_leaf = tree.nodes["n_children"] == 0
    assert means == pytest.approx(sorted(tree.moments["mean"][is_leaf]), abs=0.5)
    assert sum(int(rows) for _, rows in figures) == 120
    assert len(document.select("#dataset-1 .rules li")) == len(leaves) == 4


def test_a_learner_is_described_for_each_task(document):
    tree, line = map(words, document.select("#learners dd"))
    assert re.search(r"For classes: .*Gini.*For numbers: .*squared error", tree)
    assert re.search(r"For classes: .*GaussianNB.*For numbers: .*Ridge", line)


def test_a_page_of_numbers_alone_says_nothing_of_classes(both, tmp_path):
    (tmp_path / "datasets").symlink_to(both / "datasets")
    (tmp_path / "tree_sizes.svg").symlink_to(both / "tree_sizes.svg")
    findings = read_json(both / "datasets/numbers/findings.json", Findings)
    write_json(tmp_path / "findings.json", compare_datasets({"numbers": findings}))
    config = config_of(both)
    document = parsed(render_page(tmp_path, replace(config, datasets=config.datasets[:1])))
    for as_written in document.select("pre, .notes"):  # the config, and how to ask for classes
        as_written.decompose()
    assert "regressors" in words(document.h1)
    assert ABOUT_CLASSES.findall(words(document.body)) == []


def test_every_link_resolves(both, document):
    links = {unquote(link["href"]) for link in document.select("a:not([href^='#'])")}
    assert "datasets/numbers/predicted.svg" in links
    assert [link for link in links if not (both / link).is_file()] == []
