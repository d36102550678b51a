import re

import pytest

from id3core.export import export
from id3core.tree.grow import schedule
from tests.export.models import learn_rows, textbook

TENNIS_ROOT = """\
Node 0: all rows
  14 rows (No: 5, Yes: 9)
  entropy 0.9403, Gini 0.4592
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
    monkeypatch.setattr(schedule, "ALL_STEPS_CELLS", 0)
    monkeypatch.setattr(schedule, "STEP_LEVELS", 1)
    text = export(textbook("tennis"), "steps")
    assert "kept only for the top nodes.\nShowing 4 of 8 nodes; 4 left out." in text
    assert text.count("Not shown: its test and 2 nodes below it.") == 2
