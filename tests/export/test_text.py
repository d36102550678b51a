import subprocess
import sys
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest

from id3core.errors import InputError
from id3core.export import FORMATS, FORMATS_WITH_DEPTH, description, export
from id3core.export.description import Description
from id3core.export.importance import importance_text
from id3core.export.picture import png_bytes
from id3core.model.file import save_model
from id3core.model.fit import fit
from id3core.model.options import Options
from id3core.wording import percent, readable, readable_values
from tests.export.models import (
    complete,
    examples,
    for_ranking,
    learn_ordered,
    learn_rows,
    run_python,
    run_sql,
    textbook,
)

TENNIS = """\
Tree for PlayTennis: 5 leaves, depth 2, 14 training rows

all rows  [Yes: 14 rows, 64% right]
|   Outlook = Overcast -> Yes  [4 rows, 100% right]
|   Outlook = Rain  [Yes: 5 rows, 60% right]
|   |   Wind = Strong -> No  [2 rows, 100% right]
|   |   Wind = Weak -> Yes  [3 rows, 100% right]
|   Outlook = Sunny  [No: 5 rows, 60% right]
|   |   Humidity = High -> No  [3 rows, 100% right]
|   |   Humidity = Normal -> Yes  [2 rows, 100% right]
"""


def test_tennis():
    assert export(textbook("tennis"), "text") == TENNIS


def test_a_note_says_where_a_value_with_no_branch_goes():
    model, note = textbook("tennis", no_branch="go_on"), description.DEFAULT_BRANCH_NOTE
    assert export(model, "text") == f"{TENNIS}\n{note}.\n"
    assert note in export(model, "dot")
    assert "A value with no branch" in export(model, "svg")


def test_a_default_branch_that_row_weights_chose_is_marked():
    rows = examples(pd.DataFrame({"x": list("aab"), "y": list("NNY")}))
    model = fit(replace(rows, weights=np.array([1.0, 1, 5])), Options(no_branch="go_on"))
    text = export(model, "text")
    assert "x = b -> Y  [1 row, 100% right, default branch]" in text
    assert 'unless one says "default branch"' in text
    assert "default branch" not in export(
        fit(rows, Options(no_branch="go_on", class_weight={"Y": 5})), "text"
    )


@pytest.mark.parametrize("form", ["text", "svg", "dot"])
def test_a_tree_for_ranking_shows_probabilities(form):
    """The root has (1 + 0.5) / (6 + 1) of Y, and the leaf 1/7 of that plus 6/7 of its own 1/3."""
    model = learn_rows(["aN", "aN", "aN", "bN", "bN", "bY"], smoothing=1)
    assert "P(Y)" not in export(model, form)
    for words in ("P(Y) = 0.316", "33% are Y, lift 2.0", "Lift is"):
        assert words in export(for_ranking(model), form)


@pytest.mark.parametrize("form", FORMATS_WITH_DEPTH)
def test_the_order_of_categories_is_given(form):
    order = ["low", "medium", "high"]
    text = export(learn_ordered(order, "NNY", order, splits="binary"), form)
    assert "risk <= medium" in text.replace("&lt;", "<")
    assert "The order of risk is low, medium, high." in text


def test_the_description_has_conditions_predictions_and_real_counts():
    root = Description(textbook("tennis", class_weight={"No": 3}), max_depth=1).root
    assert (root.label, root.prediction, root.counts, root.n_below) == ("all rows", "No", [5, 9], 7)
    sunny = root.children[2]
    assert (sunny.label, sunny.counts, sunny.children) == ("Outlook = Sunny", [3, 2], [])
    assert sunny.is_cut


@pytest.mark.parametrize("form", FORMATS_WITH_DEPTH)
def test_a_limited_view_describes_only_the_nodes_that_it_shows(form, monkeypatch):
    made, node_class = [], description.Node
    monkeypatch.setattr(description, "Node", lambda *parts: made.append(1) or node_class(*parts))
    text = export(complete(16), form, max_depth=2)
    assert len(made) <= 7
    if form != "steps":  # this tree has none
        assert "Showing 7 of 131,071 nodes" in text
        assert text.count("32,766 more nodes") >= 4


@pytest.mark.parametrize("rows", [["aY", "aN"], ["aN"], ["aN", "bN"]])
def test_a_single_leaf_in_every_format(rows):
    model = learn_rows(rows)
    for form in FORMATS_WITH_DEPTH:
        assert "1 leaf, depth 0" in export(model, form)
    assert "Rule 1: always y = N" in export(model, "rules")
    assert run_sql(model, [{"z": 1}]) == run_python(model, [{}]) == ["N"]
    assert png_bytes(model).startswith(b"\x89PNG")
    assert "tests no attribute" in importance_text(model)


def test_dates_read_as_dates():
    model = learn_rows([(date(2024, 1, 1), "N"), (date(2024, 1, 9), "Y")], numeric="threshold")
    assert "x <= 2024-01-05 -> N" in export(model, "text")


def test_text_is_quoted_only_where_it_would_mislead():
    plain = ["R&D", '6" pipe', "$5 to $9", "a\\b", "می\u200cرود"]
    assert list(map(readable, plain)) == plain
    quoted = ['""', '" a"', '"a, b"', '"a or b"', r'"a\n\\n"', r'"\x1b[0m"', r'"\"a\""']
    assert list(map(readable, ["", " a", "a, b", "a or b", "a\n\\n", "\x1b[0m", '"a"'])) == quoted
    assert readable_values([1, "1", "2"]) == ["1", '"1"', "2"]


def test_rounding_never_claims_none_or_all():
    assert [percent(share, decimals=0) for share in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "<1%",
        "50%",
        ">99%",
        "100%",
    ]


def test_the_attributes_that_matter_most():
    assert importance_text(textbook("tennis"), limit=2).splitlines()[1:] == [
        "  Humidity  37%  ###########",
        "  Wind      37%  ###########",
        "  and 1 other, with 26% in all",
    ]


@pytest.mark.parametrize(
    ("form", "max_depth", "message"),
    [
        ("rule", None, 'Did you mean "rules"'),
        ("sql", 2, "sql always covers the whole tree"),
        ("text", -1, "must be a whole number from 0"),
    ],
)
def test_bad_requests(form, max_depth, message):
    with pytest.raises(InputError, match=message):
        export(textbook("tennis"), form, max_depth=max_depth)


def test_a_new_process_gives_the_same_bytes_without_heavy_imports(tmp_path):
    model = textbook("tennis")
    save_model(model, tmp_path / "model.json")
    program = """
import sys
from id3core.export import FORMATS, export, importance, picture
from id3core.model.file import load_model
model = load_model("model.json")
print(*(export(model, form) for form in FORMATS), sep="", end="")
importance.importance_text(model)
picture.save_picture(model, "tree.svg")
assert not {"numba", "pandas", "pyarrow", "matplotlib"} & set(sys.modules)
"""
    command = [sys.executable, "-X", "utf8", "-c", program]
    printed = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert printed == "".join(export(model, form) for form in FORMATS)
