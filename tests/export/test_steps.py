import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from id3core.export import export
from id3core.tree.grow import steps
from tests.export.models import learn, learn_ordered, learn_rows, textbook

TENNIS_ROOT = """\
Node 0: all rows
  14 rows (No: 5, Yes: 9)
  entropy 0.9403, Gini 0.4592
  Try Outlook:
    Outlook = Overcast: 4 rows (Yes: 4), entropy 0.0000
    Outlook = Rain: 5 rows (No: 2, Yes: 3), entropy 0.9710
    Outlook = Sunny: 5 rows (No: 3, Yes: 2), entropy 0.9710
    weighted entropy = 4/14 * 0.0000 + 5/14 * 0.9710 + 5/14 * 0.9710 = 0.6935
  Try Temperature:
    Temperature = Cool: 4 rows (No: 1, Yes: 3), entropy 0.8113
    Temperature = Hot: 4 rows (No: 2, Yes: 2), entropy 1.0000
    Temperature = Mild: 6 rows (No: 2, Yes: 4), entropy 0.9183
    weighted entropy = 4/14 * 0.8113 + 4/14 * 1.0000 + 6/14 * 0.9183 = 0.9111
  Try Humidity:
    Humidity = High: 7 rows (No: 4, Yes: 3), entropy 0.9852
    Humidity = Normal: 7 rows (No: 1, Yes: 6), entropy 0.5917
    weighted entropy = 7/14 * 0.9852 + 7/14 * 0.5917 = 0.7885
  Try Wind:
    Wind = Strong: 6 rows (No: 3, Yes: 3), entropy 1.0000
    Wind = Weak: 8 rows (No: 2, Yes: 6), entropy 0.8113
    weighted entropy = 6/14 * 1.0000 + 8/14 * 0.8113 = 0.8922
  attribute    weighted entropy    gain  split information  gain ratio
  Outlook                0.6935  0.2467             1.5774      0.1564  <- winner
  Temperature            0.9111  0.0292             1.5567      0.0188
  Humidity               0.7885  0.1518             1.0000      0.1518
  Wind                   0.8922  0.0481             0.9852      0.0488
  Split on Outlook.
"""


def calculation(model, place="all rows"):
    """A node's text, and the cells of its table by attribute."""
    text = re.search(rf"Node \d+: {place}\n(  .*\n)+", export(model, "steps"))[0]
    rows = [re.split("  +", line.strip()) for line in text.splitlines()]
    return text, {name: cells for name, *cells in rows if cells and name != "attribute"}


def test_the_root_of_tennis():
    assert calculation(textbook("tennis"))[0] == TENNIS_ROOT


@pytest.mark.parametrize(
    ("table", "place", "entropy", "gains"),
    [
        ("tennis", "Outlook = Sunny", "0.9710", ["0.5710", "0.9710", "0.0200"]),
        ("infection", "all rows", "0.9852, Gini 0.4898", ["0.1281", "0.0391", "0.3960"]),
        ("infection", "Breathing issues = YES", "0.5436", ["0.1992", "0.0924"]),
        ("infection", "Breathing issues = NO", "0.6500", ["0.1909", "0.0484"]),
    ],
)
def test_worked_examples(table, place, entropy, gains):
    text, rows = calculation(textbook(table), place)
    assert f"entropy {entropy}" in text
    assert [cells[1] for cells in rows.values()] == gains


def test_gini():
    text, rows = calculation(textbook("tennis", criterion="gini"))
    assert "weighted Gini" in text
    assert rows["Outlook"] == ["0.3429", "0.1163", "<- winner"]


def test_a_tie_and_an_attribute_that_cannot_split():
    text, rows = calculation(learn_rows(["kaaN", "kbbY"], names="kABy"))
    assert (rows["A"][-1], rows["B"][-1]) == ("<- winner", "tie")
    assert "Cannot split here: k.\n  Split on A. It ties with B; the earlier column wins." in text


def test_the_guard_says_what_it_barred():
    rows = ["puY", "pvY", *["qvN"] * 2, *["rvY", "svN"] * 3, *["rvN", "svY"] * 2]
    _, table = calculation(learn_rows(rows, names="ARy", criterion="guarded_gain_ratio"))
    assert table["A"][1::3] == ["0.3065", "0.1645"]
    assert table["R"][1::3] == ["0.0754", "0.2031"]
    assert (table["A"][-1], table["R"][-1]) == ("<- winner", "barred: gain below average")


def test_a_threshold_and_its_penalty():
    _, table = calculation(learn_rows(enumerate("NNNNYYYY"), preset="c45"))
    assert table["x <= 3.5"] == ["0.0000", "1.0000", "0.2902", "1.0000", "0.7098", "<- winner"]


def test_weights_are_shown_beside_real_rows():
    text, _ = calculation(textbook("tennis", class_weight="balanced"))
    assert "(No: 5, Yes: 9)\n  weight 14.0000 (No: 7.0000, Yes: 7.0000)\n  entropy 1.0000" in text


def test_it_says_where_the_calculation_was_not_kept(monkeypatch):
    assert "only for the top nodes" not in export(textbook("tennis"), "steps", max_depth=1)
    monkeypatch.setattr(steps, "ALL_STEPS_CELLS", 0)
    monkeypatch.setattr(steps, "STEP_LEVELS", 1)
    text = export(textbook("tennis"), "steps")
    assert "kept only for the top nodes.\nShowing 4 of 8 nodes; 4 left out." in text
    assert text.count("Not shown: its test and 2 nodes below it.") == 2


@pytest.mark.parametrize(
    ("rows", "options", "branches"),
    [
        (
            [(1, "N"), (2, "N"), (3, "Y"), (None, "Y")],
            {"numeric": "threshold"},
            ["x <= 2.5: 2 rows (N: 2)", "x > 2.5 or x is missing: 2 rows (Y: 2)"],
        ),
        (
            [(1, "N"), (2, "N"), (None, "Y")],
            {"numeric": "threshold"},
            ["x is not missing: 2 rows (N: 2)", "x is missing: 1 row (Y: 1)"],
        ),
        (
            [*enumerate("NNYN"), (None, "Y")],
            {"bins": 2},
            [
                "x is missing: 1 row (Y: 1)",
                "x <= 1.5: 2 rows (N: 2)",
                "x > 1.5: 2 rows (N: 1, Y: 1)",
            ],
        ),
        (
            list(enumerate("NNNNNNYY")),
            {"splits": "binary"},
            ["x <= 5.25: 6 rows (N: 6)", "x > 5.25: 2 rows (Y: 2)"],
        ),
        (
            ["aN", "bY", "cN", (None, "Y")],
            {"splits": "binary"},
            ["x = b or x is missing: 2 rows (Y: 2)", "x in {a, c}: 2 rows (N: 2)"],
        ),
        (
            ["aN", "aN", "bY", "cY"],
            {"min_samples_leaf": 2},
            ["x = a: 2 rows (N: 2)", "x in {b, c}: 2 rows (Y: 2)"],
        ),
        (
            [(pd.Timestamp("2024-01-01"), "N"), (pd.Timestamp("2024-01-04"), "Y")],
            {"numeric": "threshold"},
            ["x <= 2024-01-02: 1 row (N: 1)", "x > 2024-01-02: 1 row (Y: 1)"],
        ),
    ],
    ids=["threshold", "presence", "bins", "bin edge", "subsets", "rare values", "dates"],
)
def test_the_branches_of_each_kind_of_test(rows, options, branches):
    text, _ = calculation(learn_rows(rows, **options))
    assert re.findall(r"(?m)^    (.*), entropy \S+$", text) == branches


def test_weighted_branches():
    """A No weighs 14/10 and a Yes 14/18, so Rain's Gini is 2 * (6/11) * (5/11)."""
    text, _ = calculation(textbook("tennis", class_weight="balanced", criterion="gini"))
    assert (
        "Rain: 5 rows (No: 2, Yes: 3), weight 5.1333 (No: 2.8000, Yes: 2.3333), Gini 0.4959" in text
    )
    assert "weighted Gini = 3.1111/14.0000 * 0.0000 + 5.1333/14.0000 * 0.4959 + " in text


@pytest.mark.parametrize("preset", ["id3", "c45", "cart"])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_the_branches_add_up_to_the_figures_that_the_grower_compared(preset, class_weight):
    draw = np.random.default_rng(0)
    number = np.where(draw.random(120) < 0.1, np.nan, draw.normal(size=120))
    kind = draw.choice(list("abcdef"), 120)
    y = (kind > "c") + (number > 0).astype(int) + (draw.random(120) < 0.2)
    frame = pd.DataFrame({"number": number, "kind": kind, "y": y})
    text = export(learn(frame, preset=preset, class_weight=class_weight), "steps")
    from_branches = re.findall(r"(?m)^    weighted .* = (\S+)$", text)
    from_tables = re.findall(r"(?m)^  (?:number|kind).*?  +(\d\.\d{4})  ", text)
    assert len(from_tables) >= 4
    assert from_branches == from_tables


def test_an_attribute_with_many_values_has_no_branches():
    rows = [(f"v{i}", "ab"[i % 2], "NY"[i % 2]) for i in range(21)]
    text = export(learn_rows(rows, names=["many", "few", "y"]), "steps")
    assert "with up to 20 values at the node." in text
    assert "Try few:" in text
    assert "Branches not kept, for having too many values: many." in text
    assert "not kept" not in export(learn_rows(rows[:20], names=["many", "few", "y"]), "steps")


@pytest.mark.parametrize(("most_counts", "nodes"), [(27, set()), (28, {0}), (392, {0, 2, 3})])
def test_branch_counts_are_bounded(most_counts, nodes, monkeypatch):
    """A node of tennis could need 28: ten values and four missing ones, by two classes."""
    monkeypatch.setattr(steps, "MOST_BRANCH_COUNTS", most_counts)
    model = textbook("tennis")
    assert model.tree.branches.keys() == nodes
    text = export(model, "steps")
    assert text.count("Branches not kept.") == 3 - len(nodes)
    assert ("Branches are kept only for the top nodes" in text) == (len(nodes) < 3)


def test_a_leaf_says_how_its_tie_was_broken():
    model = learn_rows(["aN", "aY", "bY"])
    assert "Leaf: Y. It ties with N, but has more rows in node 0." in export(model, "steps")
    by_class_order = "Leaf: N. It ties with Y, but comes first in class order."
    assert by_class_order in export(learn_rows(["aN", "aY"]), "steps")
    nodes = model.tree.nodes.copy()
    nodes["majority"][1] = 0  # as a file of format 1 has it
    assert by_class_order in export(replace(model, tree=replace(model.tree, nodes=nodes)), "steps")


@pytest.mark.parametrize("criterion", ["gini", "gain_ratio", "guarded_gain_ratio"])
def test_a_many_valued_attribute_shows_its_penalty(criterion):
    """Each id has one row, and each code has ten rows of one class."""
    rows = [(f"i{i}", f"c{i % 12}", "NY"[i % 2]) for i in range(120)]
    options = {"names": ["id", "code", "y"], "criterion": criterion}
    model = learn_rows(rows, many_values="discounted", **options)
    _, table = calculation(model)
    assert table["id"][1] == table["id"][2]
    assert (table["id"][-1], table["code"][-1]) == ("barred: no better than chance", "<- winner")
    assert 0 < float(table["code"][2]) < float(table["code"][1])
    assert table["code"][-2] == f"{model.tree.steps[0]['merit'][1]:.4f}"
    assert "that chance could give" in export(model, "steps")
    assert "chance" not in export(learn_rows(rows, **options), "steps")


def test_an_ordered_cut_is_the_one_that_the_tree_has():
    model = learn_ordered([*"aaff", None], "NNYYY", list("abcdef"), splits="binary")
    text, table = calculation(model)
    labels = ["risk <= c", "risk > c or risk is missing"]
    assert re.findall(r"(?m)^    (.*): \d rows", text) == labels
    assert re.findall(r"Node [12]: \(?([^)\n]*)", export(model, "steps")) == labels
    assert table["risk <= c"][-1] == "<- winner"


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        (
            {"costs": {"Y": {"N": 4}}},
            "Y. It has the least expected cost, by each class's share (Y: 0.7500, N: 1.0000).\n",
        ),
        (
            {"costs": {"Y": {"N": 4}}, "class_weight": {"Y": 3}},
            "Y. It has the least expected cost, by each class's share, after class weights "
            "(Y: 0.5000, N: 2.0000).\n",
        ),
        ({"costs": {"Y": {"N": 3}}}, "0.7500). The nodes above break the tie"),
        ({"smoothing": 2}, "N. It has the highest smoothed probability (N: 0.7000, Y: 0.3000).\n"),
    ],
)
def test_a_leaf_says_what_chose_its_class(options, verdict):
    assert verdict in export(learn_rows(["aN", "aN", "aN", "aY"], **options), "steps")
