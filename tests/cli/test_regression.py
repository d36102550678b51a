"""`id3core fit`, `predict` and `add` with a target of numbers."""

import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mean_absolute_error, r2_score, root_mean_squared_error

from id3core.model.file import load_model

FIT = "fit t.csv --target y -o model.json"
SIZE = re.compile(r"(?m)^ +(\d+) +\d+(?: +[\d.]+){3} +(--.*)$")
A, B, NOISE = np.random.default_rng(0).normal(size=(3, 300))
Y = 2 * A + (B > 0) + NOISE


def write_table(y=Y, name="t.csv", rows=slice(None), **more):
    table = pd.DataFrame({"a": A, "b": np.where(B > 0, "up", "down"), "y": y, **more})
    table[rows].to_csv(name, index=False)


def predicted(run, line):
    run(f"predict model.json {line} -o out.csv")
    return pd.read_csv("out.csv", converters={"prediction": float})


def figures(name, shown):
    """The tree's score and that of guessing the mean."""
    found = re.search(rf"(?m)^  {name} +(\S+) .*guessing the mean gives ([^;\s]+)", shown)
    return [float(text.replace(",", "").replace("−", "-")) for text in found.groups()]


@pytest.mark.parametrize("y", [Y, 1e9 + Y, 1e-5 + Y * 1e-6, -1e6 * np.exp(Y / 4)])
def test_the_scores_on_a_test_file_are_those_of_predict(run, y):
    write_table(y, rows=slice(200))
    write_table(y, "test.csv", slice(200, None))
    shown = run(f"{FIT} --no-cv --test test.csv").out
    actual, guesses = y[200:], [predicted(run, "test.csv").prediction, [y[:200].mean()] * 100]
    for name, metric in ("RMSE", root_mean_squared_error), ("MAE", mean_absolute_error):
        expected = [metric(actual, guess) for guess in guesses]
        assert figures(name, shown) == pytest.approx(expected, rel=0.005)
    expected = [r2_score(actual, guess) for guess in guesses]
    assert figures("R²", shown) == pytest.approx(expected, abs=0.001)


def test_the_report_is_short_and_its_flags_give_the_other_sizes(run):
    write_table()
    shown = run(FIT).out
    assert "so this is regression" in shown and "Using --preset accurate" in shown
    assert figures("R²", shown)[0] > 0.6 and len(shown.splitlines()) < 60
    sizes = SIZE.findall(shown)
    assert len(sizes) > 2
    for leaves, flags in sizes:
        run(f"{FIT} --no-cv {flags}")
        assert load_model("model.json").tree.n_leaves == int(leaves)


def test_later_periods_are_scored_by_r2(run):
    write_table(week=np.arange(300) // 10)
    assert re.search(r"period +rows +R²", run(f"{FIT} --time week").out)


def test_a_constant_target_has_no_r2(run):
    write_table(0.1)
    shown = run(f"{FIT} --task regression --test t.csv").out
    assert shown.count("undefined") == 2 and "nan" not in shown
    assert set(predicted(run, "t.csv").prediction) == {0.1}


def test_predictions_read_back_exactly_with_their_leaves_spread(run):
    write_table(1e9 + Y)
    run(f"{FIT} --no-cv --preset cart --max-leaves 5 --pruning none")
    rows, model = predicted(run, "t.csv --spread --rule"), load_model("model.json")
    assert set(rows.prediction) <= set(model.predictions(np.arange(len(model.tree.nodes))))
    by_leaf = (rows.y - 1e9).groupby(rows.rule)
    assert by_leaf.ngroups == 5 and (rows.leaf_rows == by_leaf.transform("size")).all()
    assert np.allclose(rows.leaf_sd, by_leaf.transform("std", ddof=0))
    assert np.allclose(rows.prediction - 1e9, by_leaf.transform("mean"), atol=1e-5)


@pytest.mark.parametrize(
    "flags", ["--preset c45", "--class-weight balanced", "--cost a:b=2", "--tune-for log_loss"]
)
def test_flags_for_classes_are_refused(run, flags):
    write_table()
    for task, advice in ("", "`--relabel 3`"), ("--task regression", "`--task regression`"):
        message = run(f"{FIT} {flags} {task}", code=1).err
        assert flags.split()[0] in message and "only for classes" in message and advice in message


def test_grades_are_classes_until_the_advice_is_followed(run):
    write_table(np.round(Y).clip(-2, 3))
    assert "`--task regression`" in run(f"{FIT} --criterion squared_error", code=1).err
    advice = re.search("as a number, set `(.*)`", run(f"{FIT} --no-cv").out)[1]
    assert "--probabilities" in run("predict model.json t.csv --spread", code=1).err
    run(f"{FIT} --no-cv", *shlex.split(advice))
    assert "--spread" in run("predict model.json t.csv --probabilities", code=1).err


def test_add_keeps_the_task(run):
    write_table(np.round(Y))
    assert "Values of y" in run("add t.csv --target y --task regression --configfile c.yaml").out
    assert "task: regression" in Path("c.yaml").read_text()
