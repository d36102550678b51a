"""What the exports show of a regression tree."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from id3core import TreeRegressor
from id3core.errors import InputError
from id3core.export import export
from id3core.export.description import Description
from id3core.export.picture.colours import LOW_TO_HIGH, colours_for
from id3core.export.rules import extreme_rules, list_rules
from tests.export.models import learn, learn_numbers, predict
from tests.export.test_pictures import assert_legible, texts_of

ROWS = [("a", 1), ("a", 3), ("b", 10), ("b", 12), ("b", 14)]


def a_leaf_each(numbers, **options):
    return learn_numbers([(f"v{at:03}", number) for at, number in enumerate(numbers)], **options)


def leaves_in_text(model):
    return re.findall(r" -> (\S+)  \[", export(model, "text"))


def test_each_export_has_a_leafs_mean_spread_and_rows():
    model = learn_numbers(ROWS)
    assert export(model, "text").splitlines()[2:] == [
        "all rows  [8: 5 rows, sd 5.1]",
        "|   x = a -> 2  [2 rows, sd 1]",
        "|   x = b -> 12  [3 rows, sd 1.63]",
        "",
        "A prediction is the mean of its training rows, and sd is their standard deviation.",
    ]
    assert "Rule 1: if x = b then y = 12  [3 rows, sd 1.63]" in export(model, "rules")
    assert {"→ 12", "3 rows", "sd 1.63"} <= set(texts_of(export(model, "svg")))
    assert r'"12\n3 rows\nsd 1.63"' in export(model, "dot")
    assert "THEN 12.0e0 /* 3 rows, sd 1.63 */" in export(model, "sql")
    assert "return 12.0  # 3 rows, sd 1.63" in export(model, "python")


def test_a_smoothed_prediction_stands_apart_from_the_mean():
    model = learn_numbers(ROWS, smoothing=5)
    assert predict(model, pd.DataFrame({"x": ["b"]})) == [10]
    assert "x = b -> 10  [3 rows, mean 12, sd 1.63]" in export(model, "text")
    assert "then y = 10  [3 rows, mean 12, sd 1.63]" in export(model, "rules")
    assert {"→ 10", "mean 12, sd 1.63"} <= set(texts_of(export(model, "svg")))
    for form in ("text", "rules", "svg", "dot", "python", "steps"):
        assert "Predictions are smoothed" in export(model, form), form


@pytest.mark.parametrize(
    ("numbers", "shown"),
    [
        ([1e9 - 4 / 3, 1e9, 1e9 + 4 / 3], ["999,999,998.67", "1,000,000,000", "1,000,000,001.33"]),
        ([1e-5 / 3, 1e-5, 4e-5 / 3], ["0.00000333", "0.00001", "0.00001333"]),
        ([-20 / 3, -0.0, 1 / 3], ["-6.67", "0", "0.333"]),
        ([1 / 3, 20 / 3, 1e40 / 3], ["0.333", "6.67", "3.33e+39"]),
        ([1e9 + 1 / 3, 1e9 + 0.43, 1e15], ["1,000,000,000.3", "1,000,000,000.4", "1e+15"]),
        ([5.12341, 5.12362, 100 / 7], ["5.123", "5.124", "14.29"]),
        ([0.1 + 0.2, 0.3, 7], ["0.3", "0.3", "7"]),
        ([1234.5678] * 3, ["1,234.5678"]),
    ],
)
def test_digits_tell_leaves_apart_and_no_more(numbers, shown):
    assert leaves_in_text(a_leaf_each(numbers)) == shown


def test_many_close_leaves_keep_their_order():
    numbers = np.sort(np.random.default_rng(0).normal(size=900))
    shown = np.array(leaves_in_text(a_leaf_each(numbers)), float)
    assert np.all(np.diff(shown) > 0)
    assert np.abs(shown - numbers).max() < 0.005


def test_targets_that_cancel_have_a_mean_of_0():
    model = learn_numbers([("a", 0.1), ("a", 0.2), ("a", -0.3), ("b", 5)])
    assert leaves_in_text(model) == ["0", "5"]


def test_rules_join_only_leaves_that_predict_the_same():
    rows = [("a", 1), ("a", 3), ("b", -2), ("b", 2), ("b", 6), ("c", 2 + 1e-12), ("d", 9)]
    joined, *others = list_rules(learn_numbers(rows), limit=9)
    assert (joined.conditions, joined.prediction, joined.support) == (("x in {a, b}",), 2, 5)
    assert (joined.mean, joined.sd) == pytest.approx((2, np.std([1, 3, -2, 2, 6])))
    assert [rule.prediction for rule in others] == [2 + 1e-12, 9]
    assert joined.hit_rate is None


def test_the_spread_of_joined_leaves_follows_the_weights():
    X, y = pd.DataFrame({"x": list("aabbc")}), np.array([1.0, 3, -2, 6, 9])
    regressor = TreeRegressor(preset="id3").fit(X, y, sample_weight=[3, 3, 1, 1, 1])
    assert list_rules(regressor.model_)[0].sd == pytest.approx(np.std([1, 3] * 3 + [-2, 6]))
    assert "Means and standard deviations follow the weights" in regressor.to_rules()


def test_the_extreme_rules_fall_from_the_highest():
    model = a_leaf_each([4, -1, 9, 5, 0, 7])
    assert [rule.prediction for rule in extreme_rules(model, 2)] == [9, 7, 0, -1]
    assert [rule.prediction for rule in extreme_rules(model, 5)] == [9, 7, 5, 4, 0, -1]


@pytest.mark.parametrize(
    ("form", "setting"),
    [("sql", {"probability": 0}), ("rules", {"probabilities": True}), ("text", {"probability": 1})],
)
def test_probabilities_are_refused(form, setting):
    with pytest.raises(InputError, match='only for classes, but this model predicts "y" as a num'):
        export(learn_numbers(ROWS), form, **setting)


@pytest.mark.parametrize(
    ("numbers", "bands"),
    [
        ([0, 3, 5, 7, 10], [0, 1, 2, 3, 4]),
        ([0, 1, 9, 10], [0, 0, 4, 4]),
        ([0, 4, 6, 10, 1e12], [0, 1, 2, 3, 4]),
        ([-1e12, 0, 5, 10, 1e12], [0, 1, 2, 3, 4]),
    ],
)
def test_colours_follow_the_prediction_whatever_the_outliers(numbers, bands):
    description = Description(a_leaf_each(numbers))
    colours = colours_for(description)
    fills = [colours.fill(leaf) for leaf in description.root.children]
    assert fills == [LOW_TO_HIGH[band] for band in bands]
    ranges = {colour: name.replace(",", "").split(" to ") for name, colour in colours.key}
    for number, fill in zip(numbers, fills, strict=True):
        assert float(ranges[fill][0]) <= number <= float(ranges[fill][-1])


@pytest.mark.parametrize(("centre", "scale"), [(0, 1), (1e9, 1), (1e-5, 1e-6)])
def test_a_picture_breaks_no_number(centre, scale):
    draw = np.random.default_rng(0)
    x = draw.normal(size=200).round(2)
    frame = pd.DataFrame({"x": x, "y": centre + scale * (x + draw.normal(size=200))})
    model = learn(
        frame, task="regression", preset="cart", pruning="none", max_leaves=7, smoothing=9
    )
    assert_legible(model)
    texts, description = texts_of(export(model, "svg")), Description(model)
    assert {name for name, _ in colours_for(description).key} <= set(texts)
    for node in description.walk():
        for figure in [f"→ {node.prediction_name}", *node.summary.split(", ")]:
            assert any(figure in text for text in texts), figure


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_draws_the_key():
    source = export(learn_numbers(ROWS), "dot").encode()
    drawn = ElementTree.fromstring(subprocess.check_output(["dot", "-Tsvg"], input=source))
    (key,) = (group for group in drawn.iterfind(".//{*}g") if group.findtext("{*}title") == "key")
    assert [text.text for text in key.iterfind("{*}text")] == ["Prediction", "12", "8", "2"]
