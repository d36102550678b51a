"""The page of a run with outside learners, a sweep, log loss and a dataset in time order."""

import shutil
from dataclasses import replace
from urllib.parse import unquote

import pandas as pd
import pytest
from msgspec import structs

from id3core.files import read_json, write_json
from id3core.report.page import method
from id3core.report.page.render import render_page
from id3core.study.across import compare_datasets
from id3core.study.findings import Findings
from tests.report.conftest import IMAGE
from tests.report.findings import make_dataset, make_findings
from tests.report.reading import cells, config_of, parsed, read_page, words

LEARNERS = ["depth-1", "depth-2", "line", "forest"]


@pytest.fixture(scope="module")
def document(mixed):
    return read_page(mixed)


def findings_of(results, dataset):
    return read_json(results / "datasets" / dataset / "findings.json", Findings)


def figures(element):
    return [image["alt"] for image in element.select("img")]


def test_the_lead_has_the_lowest_log_loss_of_each_dataset(mixed, document):
    metrics = pd.read_csv(mixed / "metrics.csv").query("scored_on == 'folds'")
    for dataset, learner, score, _ in cells(document.select_one("#best")):
        best = metrics[metrics.dataset == dataset].sort_values("log_loss").iloc[0]
        assert learner.split(",")[0] == best.learner
        assert score.startswith(f"{best.log_loss:.3f}")


def test_the_scores_are_those_of_the_metrics_file(mixed, document):
    table = document.select_one("#dataset-1 .scores")
    assert [words(each) for each in table.select("thead th")[1:6]] == [
        *("Log loss", "Accuracy", "Balanced accuracy", "AUC", "Training accuracy")
    ]
    line = pd.read_csv(mixed / "metrics.csv").query("learner == 'line'").iloc[0]
    point = findings_of(mixed, "shuffled").at_full_size["line"]
    assert cells(table)[2] == [
        "line",
        f"{line.log_loss:.3f} {point.low:.3f} to {point.high:.3f}",
        f"{line.accuracy:.1%}",
        f"{line.balanced_accuracy:.1%}",
        f"{line.auc:.3f}",
        f"{line.training_accuracy:.1%}",
        *("–", "–"),
    ]


def test_an_outside_learner_has_errors_but_is_no_tree(document):
    forest = document.select("#dataset-1 .learner")[3]
    assert words(forest.h3) == "The forest learner"
    assert len(forest.select(".confusion")) == 2 and not forest.select(".tree, .rules")
    assert [words(link) for link in forest.select("a")] == ["test_scores.json"]
    assert "forest tree" not in words(document) and "line tree" not in words(document)


def test_params_and_classes_stay_text(document):
    assert f"LogisticRegression(class_weight={{'{IMAGE}': 1}})" in words(document.header)
    assert f"“{IMAGE}” as the positive class" in words(document.select_one(".probabilities"))
    assert not document.select("[onerror]")


def test_time_order_has_periods_in_place_of_intervals_and_verdicts(mixed, document):
    ordered, periods = document.select_one("#dataset-2"), findings_of(mixed, "ordered").periods
    assert cells(ordered.select_one(".periods")) == [
        [learner, *(f"{period.scores[learner]:.3f}" for period in periods)] for learner in LEARNERS
    ]
    assert words(ordered.select(".periods thead th")[1]) == "100 to 119 20 rows"
    for untrue in ("95%", "clear difference", "Cross-validated", "None"):
        assert untrue not in words(ordered)
    assert not document.select("#dataset-1 .periods")


def test_the_method_tells_of_this_run(document):
    told = words(document.select_one("#method"))
    for sentence in (
        "Except for ordered, each repeat shuffles",
        "The rows of ordered (by “day”) are kept in time order.",
        "The training sizes are 40 rows",
        "a stratified sample",
        "judged by their mean log loss",
        "one-hot encoded",
        "The seed is 0 in the first repeat",
    ):
        assert sentence in told


@pytest.mark.parametrize(
    ("change", "told", "untold"),
    [
        ({"sizes": "full"}, "There is one training size", "A smaller size"),
        ({"sizes": "log"}, "equal ratios from 10 rows", "equal steps"),
        ({"samples": "random"}, "a random sample", "a stratified sample"),
    ],
)
def test_the_method_follows_the_protocol(mixed, change, told, untold):
    config = config_of(mixed)
    config = replace(config, protocol=replace(config.protocol, **change))
    text = " ".join(method.paragraphs(config, [make_dataset(make_findings({"a": 0.8}))]))
    assert told in text and untold not in text


def test_the_method_follows_the_metric(mixed):
    findings = structs.replace(make_findings({"a": 0.8}), metric="balanced_accuracy")
    text = " ".join(method.paragraphs(config_of(mixed), [make_dataset(findings)]))
    assert "in each fold and then averaged" in text and "pooled" not in text


def test_a_run_in_time_order_tells_of_no_shuffle_and_no_interval(mixed):
    config = config_of(mixed)
    document = parsed(render_page(mixed, replace(config, datasets=config.datasets[1:])))
    for untrue in ("shuffles", "Nadeau", "95%", "cross-validation"):
        assert untrue not in words(document)


def test_figures_are_shown_where_they_have_something_to_show(document, study_page):
    assert {"The sweep depth", "ROC curves on ordered", "Calibration on shuffled"} <= set(
        figures(document)
    )
    assert not study_page.select(".probabilities")
    assert not figures(document.select_one("#ranks"))


def test_enough_datasets_get_the_diagram_and_the_pairs(mixed, tmp_path):
    copy, findings = shutil.copytree(mixed, tmp_path / "copy"), findings_of(mixed, "shuffled")
    run = compare_datasets(dict.fromkeys(["shuffled", "ordered", *"abcd"], findings))
    write_json(copy / "findings.json", run)
    section = parsed(render_page(copy, config_of(mixed))).select_one("#ranks")
    assert figures(section) == ["Critical-difference diagram of the mean ranks"]
    assert f"critical difference, {run.friedman.critical_difference:.2f}" in words(section)
    assert run.limits and run.limits in words(section)
    pairs = cells(section.select_one("#pairs"))
    assert len(pairs) == 6
    assert pairs[0] == ["line against depth-1", "6, 0, 0", "0.188", "no clear difference"]


def test_the_tables_take_their_verdicts_from_the_corrected_effects(mixed, tmp_path):
    copy = shutil.copytree(mixed, tmp_path / "copy")
    path, findings = copy / "datasets/shuffled/findings.json", findings_of(mixed, "shuffled")
    gaps = [structs.replace(gap, verdict="better", p=0.03) for gap in findings.differences]
    write_json(path, structs.replace(findings, differences=gaps))
    found = {name: findings_of(copy, name) for name in ("shuffled", "ordered")}
    write_json(copy / "findings.json", compare_datasets(found))
    document = parsed(render_page(copy, config_of(mixed)))
    assert [row[1:] for row in cells(document.select_one("#effects"))] == [
        ["none", "none", "1 dataset", "1 dataset"]
    ] * 3
    differences = cells(document.select_one(".differences"))
    assert [row[2:] for row in differences] == [["0.090", "no clear difference *"]] * 3
    assert not document.select(".better")


def test_every_link_resolves(mixed, document):
    links = {unquote(link["href"]) for link in document.select("a:not([href^='#'])")}
    assert {"ranks.csv", "pairs.csv", "findings.json", "sweeps/depth.png"} <= links
    assert [link for link in links if not (mixed / link).is_file()] == []


@pytest.mark.parametrize(("media", "width"), [("screen", 320), ("screen", 660), ("print", 672)])
def test_nothing_is_wider_than_the_page(browser, mixed, media, width):
    with browser.new_page(offline=True, viewport={"width": width, "height": 640}) as page:
        page.emulate_media(media=media)
        page.goto((mixed / "report.html").as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == width
