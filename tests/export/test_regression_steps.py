"""The `steps` export of a regression tree, against calculations by hand."""

import re

import numpy as np
import pandas as pd
import pytest

from id3core import TreeRegressor
from id3core.export import export
from id3core.model import pruning
from tests.export.models import learn_numbers
from tests.export.test_pruning_steps import decisions
from tests.tables import parse

TRAINING = "a,p,1; a,q,3; b,p,10; b,p,12; b,q,14"


def fitted(validation=None, **options):
    X_val, y_val = parse(validation) if validation else (None, None)
    return TreeRegressor(preset="id3", **options).fit(*parse(TRAINING), X_val=X_val, y_val=y_val)


def test_a_node_shows_its_variance_and_what_each_test_removes():
    root = fitted().to_steps().split("\n\n")[1].splitlines()
    assert root[:8] == [
        "Node 0: all rows",
        "  5 rows, mean 8",
        "  variance 26, standard deviation 5.099",
        "  Try A:",
        "    A = a: 2 rows, mean 2",
        "    A = b: 3 rows, mean 12",
        "    variance removed = 2/5 * (2 - 8)^2 + 3/5 * (12 - 8)^2 = 24",
        "    gain = 24 / 26 = 0.9231",
    ]
    assert re.fullmatch(r"  A +24 +0.9231 +<- winner", root[-3])


@pytest.mark.parametrize(("centre", "scale"), [(0, 1), (-50, 3), (1e9, 1), (1e-5, 1e-6)])
@pytest.mark.parametrize("preset", ["id3", "cart"])
def test_every_sum_comes_out_as_it_is_written(preset, centre, scale):
    draw = np.random.default_rng(0)
    X = pd.DataFrame({"x": draw.normal(size=80), "c": draw.choice(list("pqrs"), 80)})
    y = centre + scale * (X["x"] + (X["c"] == "q") + draw.normal(size=80))
    regressor = TreeRegressor(preset=preset, pruning="none", max_depth=2, smoothing=7)
    regressor.fit(X.mask(draw.random(X.shape) < 0.1), y, sample_weight=draw.uniform(1, 3, 80))
    allowed = {"variance removed": scale**2, "gain": 1, "prediction": scale}
    sums = re.findall(rf"(?m)^ +({'|'.join(allowed)}) = (.+) = (\S+)$", regressor.to_steps())
    assert {name for name, _, _ in sums} == set(allowed)
    for name, working, result in sums:
        error = eval(f"{working} - {result}".replace("^", "**").replace(",", ""))
        assert abs(error) < 1e-3 * allowed[name]


def test_cost_complexity_counts_squared_errors():
    opening, (first, _, root) = decisions(fitted(pruning="cost_complexity", alpha=0.02).model_)
    assert "2.6 is alpha = 0.02 times 5 training rows\ntimes the root's variance of 26." in opening
    assert first.splitlines() == [
        "Subtree at A = a (node 1)",
        "  Grown on 2 rows, mean 2.",
        "                  squared error  leaves  cost",
        "    B = p -> 1                0       1   2.6",
        "    B = q -> 3                0       1   2.6",
        "  as a subtree                0       2   5.2",
        "  as a leaf -> 2              2       1   4.6",
        "  leaf - subtree                         -0.6",
        "  Prune it to a leaf.",
    ]
    assert re.search(r"as a subtree +4 +3 +11.8\n +as a leaf -> 8 +130 +1 +132.6", root)


def test_errors_below_the_kept_decisions_come_from_the_costs(monkeypatch):
    monkeypatch.setattr(pruning, "MOST_KEPT_LINKS", 2)
    _, (*_, root) = decisions(fitted(pruning="cost_complexity", alpha=0.02).model_)
    assert re.search(r"A = b -> 2 leaves +2 +2 +7.2\n +as a subtree +4 +3 +11.8", root)


def test_an_outlier_does_not_hide_the_other_leaves_errors():
    rows = [("a", 1), ("a", 4), ("b", 1e15)]
    steps = export(learn_numbers(rows, pruning="cost_complexity", alpha=0.01), "steps")
    assert re.search(r"x = a -> 2.5 +4.5 +1 ", steps)
    assert re.search(r"as a subtree +4.5 +2 ", steps)


def test_reduced_error_counts_the_validation_rows_squared_errors():
    _, (first, _, _) = decisions(fitted("a,p,3; a,new,5; b,q,14", pruning="reduced_error").model_)
    assert first.splitlines()[2:] == [
        "                    rows  squared error",
        "    B = p -> 1         1              4",
        "    B = q -> 3         0              0",
        "    no branch -> 2     1              9",
        "  as a subtree         2             13",
        "  as a leaf -> 2       2             10",
        "  leaf - subtree                     -3",
        "  Prune it to a leaf.",
    ]


def test_a_branch_is_set_beside_its_parents_prediction():
    _, (first, _, _) = decisions(fitted("a,p,3; b,q,14", pruning="reduced_error_branch").model_)
    assert re.search(r"squared error as 2\n +B = p -> 1 +1 +4 +1 +1 +remove", first)
