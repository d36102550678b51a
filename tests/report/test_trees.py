"""The final trees and their rules, as a reader follows them."""

import re

import numpy as np
import pandas as pd
import pytest

from id3core.export.conditions import exact_threshold
from id3core.report.page import trees
from id3core.report.page.render import render_page
from tests.export.models import complete, learn
from tests.report.reading import config_of, parsed, read_dataset, words


def meets(label, table):
    """Which rows a line of the tree is true of, judged by its words alone."""
    columns = {column.name: column for column in table.attributes}
    if " or " in label:
        return np.any([meets(part, table) for part in label.split(" or ")], axis=0)
    if found := re.fullmatch(r"(.+) (?:= |in \{)(.+?)\}?", label):
        column = columns[found[1]]
        return np.isin(np.array(column.values, str)[column.data], found[2].split(", "))
    if found := re.fullmatch(r"(.+) > (.+)", label):
        return columns[found[1]].data > float(found[2])
    low, name, high = re.fullmatch(r"(?:(.+) < )?(.+) <= (.+)", label).groups()
    return (float(low or "-inf") < columns[name].data) & (columns[name].data <= float(high))


def follow(item, rows, table, predicted):
    """Take these rows down from a list item, and note the class at which each stops."""
    if not item.details:
        predicted[rows] = item.b.text
        return
    *branches, otherwise = item.ul.find_all("li", recursive=False)
    for branch in branches:
        taken = rows & meets(next(branch.strings).strip(" →"), table)
        follow(branch, taken, table, predicted)
        rows = rows & ~taken
    if otherwise.b:
        follow(otherwise, rows, table, predicted)
    else:
        named = otherwise.text.removeprefix("otherwise as for ").removesuffix("…")
        branch = next(each for each in branches if next(each.strings).startswith(named))
        follow(branch, rows, table, predicted)


@pytest.mark.parametrize("position", range(3))
def test_every_row_can_be_followed_to_its_prediction(study, study_page, position):
    dataset = read_dataset(study, position)
    table, shown = dataset.read_table(), study_page.select(".dataset")[position].select(".learner")
    for learner, part in zip(dataset.findings.learners, shown, strict=True):
        model, followed = dataset.read_model(learner), np.full(len(table), None)
        follow(part.select_one(".tree > li"), np.ones(len(table), bool), table, followed)
        predictions = model.predictions(model.reach(table.attributes, len(table)))
        assert followed.tolist() == [model.classes[each] for each in predictions]
        assert "This page has the whole tree." in words(part.select_one(".extent"))
        assert "Key." in words(part)


def test_thresholds_are_short_and_the_page_says_so(study, study_page):
    _, car, segmentation = map(words, study_page.select(".dataset"))
    exact = study / "datasets" / "segmentation" / "models" / "unpruned" / "rules.txt"
    nine_decimals = re.compile(r"\.\d{9}")
    assert nine_decimals.search(exact.read_text())
    assert not nine_decimals.search(segmentation)
    assert "the shortest number" in segmentation
    assert "the shortest number" not in car


@pytest.fixture(scope="module")
def cut_tree(study):
    """Abalone's unpruned tree, on a page that has room for 100 nodes a tree."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trees, "MOST_NODES_A_PAGE", 1500)
        return parsed(render_page(study, config_of(study))).select_one(".learner")


def test_a_cut_shows_before_it_is_opened(cut_tree):
    for fork in cut_tree.select_one(".tree").select("details"):
        assert bool(fork.summary.mark) == bool(fork.select(".cut"))
    assert "the prediction is not shown" in words(cut_tree.select_one(".key"))


def test_a_cut_node_neither_opens_nor_shows_a_class(cut_tree):
    assert cut_tree.select(".cut")
    assert not cut_tree.select(".cut .class, .cut details, summary .class")


def test_the_caption_counts_what_is_shown_and_cut(cut_tree):
    tree = cut_tree.select_one(".tree")
    shown = len(tree.select("li:not(.otherwise)"))
    left_out = sum(int(words(cut).split()[1]) for cut in tree.select(".cut mark"))
    assert 90 < shown <= 100
    assert f"This page has {shown} of its {shown + left_out:,} nodes" in words(cut_tree)


def test_a_huge_tree_is_shown_within_the_limit():
    view = trees.view_tree(complete(16), trees.ON_SCREEN, exact_threshold)
    assert view.on_screen.n_nodes == trees.ON_SCREEN.nodes - 1
    assert view.on_screen.n_nodes + view.on_screen.n_nodes_left_out == 2**17 - 1


def test_a_rare_class_has_rules_too(public_data):
    bank = learn(pd.read_csv(public_data / "bank.csv", sep=";"))
    view = trees.view_tree(bank, trees.ON_SCREEN, exact_threshold)
    assert [rule.prediction for rule in view.rules.shown] == ["no"] * 3 + ["yes"] * 3


def test_each_class_has_a_rule_on_the_page(study_page):
    rules = study_page.select_one("#dataset-2 .rules")
    classes = [words(outcome).removeprefix("Class = ") for outcome in rules.select("b")]
    assert classes == ["unacc", "acc", "good", "vgood"]


def test_a_class_that_no_leaf_predicts_is_named():
    model = learn(pd.DataFrame({"x": list("aaabb"), "y": list("NNRYY")}))
    assert trees.view_tree(model, trees.ON_SCREEN, exact_threshold).rules.classes_without_rules == [
        "R"
    ]
