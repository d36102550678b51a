"""What `id3core fit` chooses, and what it reports."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from id3core.model.file import load_model
from id3core.study import tree_sizes

FIT = "fit t.csv --target y -o model.json"
SIZE = re.compile(r"(?m)^ +([\d,]+) +([\d,]+) +([\d.%]+) +([\d.]+) +(--.*|<- this tree)$")


def write_table(n_rows=600, classes=("no", "yes"), signal=1.0):
    """About one row in six is of the second class, which is likelier where a + b is high."""
    draw = np.random.default_rng(0)
    a, b, noise = draw.normal(size=(3, n_rows)).round(3)
    risk = signal * (a + b) + noise
    labels = np.where(risk > np.quantile(risk, 5 / 6), classes[1], classes[0])
    pd.DataFrame({"a": a, "b": b, "y": labels}).to_csv("t.csv", index=False)


def figure(name, shown):
    return float(re.search(rf"(?m)^  {name} +([\d.]+)", shown)[1])


def saved():
    return load_model("model.json")


def test_bank_gets_a_small_tree_that_beats_the_baseline(run, public_data):
    shown = run("fit --target y -o model.json", public_data / "bank.csv").out
    assert saved().tree.n_leaves < 50
    assert figure("accuracy", shown) > figure("majority baseline", shown) == 88.5
    assert figure("AUC", shown) > 0.6 and figure("lift in top tenth", shown) > 2
    assert "then y = no" in shown and "then y = yes" in shown
    lines = shown.splitlines()
    assert len(lines) <= 60 and max(len(line) for line in lines if "Rule" not in line) < 100


@pytest.mark.parametrize(
    ("n_rows", "flags", "said", "pruning"),
    [
        (50, "", "accurate, the default from 50 rows on", "cost_complexity"),
        (49, "", "id3, as folds can tune nothing", "none"),
        (50, "--bins 4", "id3, as --bins has no effect under accurate", "none"),
        (49, "--alpha 0.01", "accurate, as --alpha has no effect under id3", "cost_complexity"),
        (50, "--pruning pessimistic --confidence 0.1", "accurate", "pessimistic"),
    ],
)
def test_the_preset_follows_the_rows_and_the_flags(run, n_rows, flags, said, pruning):
    write_table(n_rows)
    assert f"Using --preset {said}" in run(f"{FIT} --no-cv {flags}").out
    assert saved().options.pruning == pruning


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--max-leaves 0", "max_leaves is 0"),
        ("--confidence 0.1", "confidence has no effect"),
        ("--cost yes=10", "ACTUAL:PREDICTED=COST"),
        ("--cost yes:no", "ACTUAL:PREDICTED=COST"),
        ("--cost yes:no=ten", "a cost must be"),
        ("--cost yes:no=-1", "a cost must be"),
        ("--cost yes:no=nan", "a cost must be"),
        ("--cost yes:no=2 --cost yes:no=3", "twice"),
    ],
)
def test_bad_options_are_refused_before_the_file_is_read(run, flags, message):
    assert message in run(f"fit absent.csv --target y {flags}", code=1).err


@pytest.mark.parametrize(
    ("classes", "cost", "message"),
    [
        (("no", "yes"), "yess:no=2", 'Did you mean "yes"?'),
        (("no", "yes"), "yes:yes=2", "only mistakes"),
        (("x", "x:x"), "x:x:x=2", "more than one pair"),
    ],
)
def test_costs_must_fit_the_classes(run, classes, cost, message):
    write_table(60, classes)
    shown, errors = run(FIT, "--cost", cost, code=1)
    assert shown == "" and message in errors


def test_a_class_may_hold_a_colon_or_an_equals_sign(run):
    write_table(60, ("<=5", "a:b"))
    run(FIT, "--no-cv", "--cost", "a:b:<=5=10,<=5:a:b=0.5")
    assert saved().options.costs == {"a:b": {"<=5": 10}, "<=5": {"a:b": 0.5}}


def test_the_cost_and_lift_on_a_test_file_follow_from_the_predictions(run):
    write_table()
    shown = run(f"{FIT} --no-cv --cost yes:no=10 --test t.csv").out
    run("predict model.json t.csv --probabilities -o scored.csv")
    rows = pd.read_csv("scored.csv")
    is_yes, is_wrong = rows["y"] == "yes", rows["y"] != rows["prediction"]
    cost = (is_wrong * np.where(is_yes, 10, 1)).mean()
    assert figure("cost per row", shown) == pytest.approx(cost, abs=6e-4)
    assert "the cheapest constant guess gives 0.833" in shown
    rate = is_yes.groupby(rows["probability_yes"]).transform("mean")
    top = rate[rows["probability_yes"].nlargest(60).index]
    assert figure("lift in top tenth", shown) == pytest.approx(6 * top.mean(), abs=0.051)
    assert "Other sizes" not in shown


@pytest.mark.parametrize(
    "flags",
    ["", "--cost yes:no=5", "--preset id3", "--preset c45", "--preset id3 --pruning reduced_error"],
)
def test_the_flags_of_each_size_give_that_size_and_score(run, flags):
    write_table()
    shown = run(f"{FIT} {flags}").out
    sizes = {own: (leaves, scores) for leaves, *scores, own in SIZE.findall(shown)}
    assert int(sizes.pop("<- this tree")[0]) == saved().tree.n_leaves
    assert ("chosen on all rows" in shown) == ("--preset" not in flags)
    assert 1 <= len(sizes) <= 6
    for own, (leaves, scores) in sizes.items():
        again = run(f"{FIT} {flags} {own}").out
        assert saved().tree.n_leaves == int(leaves)
        assert (leaves, *scores, "<- this tree") in SIZE.findall(again)


def test_a_large_table_is_not_grown_again_for_each_size(run, monkeypatch):
    write_table()
    monkeypatch.setattr(tree_sizes, "MOST_CELLS_TO_REGROW", 1000)
    assert "only under --pruning cost_complexity" in run(FIT, "--preset", "id3").out
    assert SIZE.findall(run(FIT, "--preset", "cart").out)


@pytest.mark.parametrize(
    ("flags", "reason", "remedy"),
    [
        ("--preset id3 --max-leaves 3", "No test fits in 3 leaves", "--splits binary"),
        ("--preset id3 --max-leaves 3", "the best has 4", "--max-leaves to 4"),
        ("--preset id3 --min-samples-leaf 400", "passes --min-samples-leaf 400", "Lower it"),
        ("--preset id3 --max-leaves 8 --min-gain 2", "passes --min-gain 2", "Lower it"),
        ("--max-depth 0", "--max-depth 0 allows no test", "Raise it"),
        ("--preset cart --alpha 0.5", "but pruning found", "--tune-for log_loss"),
    ],
)
def test_a_single_leaf_gets_its_reason_and_a_remedy(run, flags, reason, remedy):
    write_table()
    shown = run(f"{FIT} {flags}").out
    assert saved().tree.n_leaves == 1 and reason in shown and remedy in shown


@pytest.mark.parametrize("flags", ["--alpha 0", "--preset id3 --splits binary"])
def test_three_leaves_are_used_where_tests_have_two_branches(run, flags):
    write_table(signal=3)
    run(f"{FIT} --no-cv --max-leaves 3 {flags}")
    assert saved().tree.n_leaves == 3


def test_leaves_that_were_allowed_but_are_no_use_get_a_reason(run):
    write_table(signal=0)
    pd.read_csv("t.csv").assign(shift=[0, 1] * 300).to_csv("t.csv", index=False)
    assert "All leaves predict one class" in run(f"{FIT} --preset id3 --max-leaves 3").out
    write_table()
    shown = run(f"{FIT} --max-leaves 40").out
    assert f"Pruning kept {saved().tree.n_leaves} of 40 leaves" in shown


def test_periods_are_scored_by_cost_if_there_are_costs(run):
    write_table()
    assert re.search("period +rows +cost per row", run(f"{FIT} --time a --cost yes:no=5").out)


def test_many_classes_get_a_rule_each_up_to_a_bound(run):
    Path("t.csv").write_text("x,y\n" + "".join(f"v{n},c{n}\n" for n in range(14)) * 5)
    shown = run(f"{FIT} --preset id3 --no-cv").out
    assert len(set(re.findall(r"then y = (\w+)", shown))) == 10
    assert "4 more classes" in shown
