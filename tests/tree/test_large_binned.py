"""What `accurate` must still find on a large table, where attributes compete by bins."""

import numpy as np
import pandas as pd
import pytest

from id3core import TreeClassifier, TreeRegressor
from id3core.model.options import LARGE_TABLE_ROWS

draw = np.random.default_rng(0)
X = pd.DataFrame(
    {
        "amount": draw.lognormal(7, 1, LARGE_TABLE_ROWS).round(2),
        "mostly_zero": draw.normal(size=LARGE_TABLE_ROWS) * (draw.random(LARGE_TABLE_ROWS) < 0.01),
        "second": 1.7e9 + draw.permutation(LARGE_TABLE_ROWS),
    }
)


@pytest.mark.parametrize(
    ("rule", "n_leaves"),
    [
        ("amount > 5000", 2),
        ("amount > 30000", 2),
        ("1000 < amount < 1003", 3),
        ("mostly_zero > 1.5", 2),
        ("mostly_zero != 0", 3),
        ("15000 < amount < 18000 or 21000 < amount < 30000", 5),
    ],
)
def test_sharp_rules_are_found_exactly(rule, n_leaves):
    y = X.eval(rule)
    tree = TreeClassifier().fit(X, y)
    assert (tree.score(X, y), tree.get_n_leaves()) == (1, n_leaves)


def test_no_rows_are_inseparable():
    y = X["second"] // 50 % 2
    tree = TreeRegressor(threshold_search="binned", preset="cart", pruning="none")
    assert tree.fit(X[["second"]], y).score(X[["second"]], y) == 1


@pytest.mark.parametrize(("n_rows", "is_binned"), [(LARGE_TABLE_ROWS - 1, False), (len(X), True)])
def test_the_steps_say_when_a_threshold_was_refined(n_rows, is_binned, tmp_path):
    rows = X[:n_rows]
    TreeClassifier().fit(rows, rows["amount"] > 5000).save(tmp_path / "model.json")
    steps = TreeClassifier.load(tmp_path / "model.json").export("steps")
    assert ("Refined within them, it is amount <= " in steps) == is_binned
