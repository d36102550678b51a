"""Textbook calculations, to four decimals, from both the grower and the plain functions."""

from pathlib import Path

import pandas as pd
import pytest

from id3core import ID3Classifier, entropy, gain_ratio, gini, information_gain
from tests.tables import fitted, parse, root_attribute

EXAMPLES = Path(__file__).parents[2] / "examples"


def example(name):
    table = pd.read_csv(EXAMPLES / f"{name}.csv", index_col=0)
    return table.iloc[:, :-1], table.iloc[:, -1]


def to_four(expected):
    return pytest.approx(expected, abs=0.00005)


@pytest.mark.parametrize(
    ("name", "node", "where", "node_entropy", "gains"),
    [
        ("tennis", 0, {}, 0.9403, [0.2467, 0.0292, 0.1518, 0.0481]),
        ("tennis", 3, {"Outlook": "Sunny"}, 0.9710, [0.5710, 0.9710, 0.0200]),
        ("infection", 0, {}, 0.9852, [0.1281, 0.0391, 0.3960]),
        ("infection", 2, {"Breathing issues": "YES"}, 0.5436, [0.1992, 0.0924]),
        ("infection", 1, {"Breathing issues": "NO"}, 0.6500, [0.1909, 0.0484]),
    ],
)
def test_gains(name, node, where, node_entropy, gains):
    X, y = example(name)
    grown = ID3Classifier(criterion="information_gain").fit(X, y).model_.tree.steps[node]["gain"]
    assert pd.Series(grown).dropna().tolist() == to_four(gains)
    for column, value in where.items():
        X, y = X[X[column] == value].drop(columns=column), y[X[column] == value]
    assert entropy(y) == to_four(node_entropy)
    assert [information_gain(X[column], y) for column in X] == to_four(gains)


def test_gain_ratio_and_gini():
    X, y = example("tennis")
    classifier = ID3Classifier().fit(X, y)
    root = classifier.model_.tree.steps[0]
    assert root["split_information"][0] == to_four(1.5774)
    assert root["merit"][[0, 2]].tolist() == to_four([0.1564, 0.1518])
    assert [gain_ratio(X[name], y) for name in ("Outlook", "Humidity")] == to_four([0.1564, 0.1518])
    assert [gini(y), gini(example("infection")[1])] == to_four([0.4592, 0.4898])
    assert classifier.get_n_leaves() == 5
    assert classifier.model_.tree.nodes["attribute"][:4].tolist() == [0, -1, 3, 2]


def test_the_guard_passes_over_a_small_gain():
    rows = "p,u,Y; p,v,Y; q,v,N x2; r,v,Y x3; r,v,N x2; s,v,Y x2; s,v,N x3"
    plain = fitted(rows)
    assert plain.model_.tree.steps[0]["gain"].tolist() == to_four([0.3065, 0.0754])
    assert plain.model_.tree.steps[0]["merit"].tolist() == to_four([0.1645, 0.2031])
    assert root_attribute(plain) == "B"
    assert root_attribute(ID3Classifier(criterion="guarded_gain_ratio").fit(*parse(rows))) == "A"
