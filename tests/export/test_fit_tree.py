"""What `id3core fit` says of a regression tree."""

import re

import pandas as pd
import pytest

from id3core.cli.fit_tree import tree_text
from tests.export.models import examples, learn


def printed(x, y, **options):
    frame = pd.DataFrame({"x": list(x), "y": y})
    model = learn(frame, task="regression", **options)
    return tree_text(model, examples(frame, task="regression").table)


@pytest.mark.parametrize(
    ("n_leaves", "heading", "shown"),
    [
        (3, "Its rules from the highest prediction down", [2, 1, 0]),
        (12, "The 5 highest and 5 lowest rules", [11, 10, 9, 8, 7, 4, 3, 2, 1, 0]),
    ],
)
def test_the_highest_and_lowest_rules(n_leaves, heading, shown):
    text = printed("abcdefghijkl"[:n_leaves], range(n_leaves))
    assert heading in text and "share of the variance" in text
    assert list(map(int, re.findall(r"then y = (\d+)", text))) == shown


@pytest.mark.parametrize(
    ("y", "options", "reason"),
    [
        ([4, 4, 4, 4], {}, "The target is the same in every row."),
        ([1, 2, 3, 5], {"pruning": "cost_complexity", "alpha": 1}, "try --pruning none"),
        ([1, 2, 3, 5], {"min_samples_leaf": 3}, "passes --min-samples-leaf 3"),
    ],
)
def test_a_single_leaf_gets_advice_that_suits_numbers(y, options, reason):
    text = printed("aabb", y, **options)
    assert reason in text
    assert not re.search("class|--cost|--tune-for|gini", text)
