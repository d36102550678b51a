import copy
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from id3core import ID3Classifier
from id3core.errors import InputError
from id3core.export import export
from id3core.model import file_columns
from id3core.model.file import load_model, save_model
from id3core.tree.nodes import ANY_NUMBER, LEAF
from tests.export.models import (
    complete,
    every_export,
    learn,
    learn_rows,
    reach,
    run_python,
    textbook,
)

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMAT_1 = FIXTURES / "model-format-1.json"


def assert_same(loaded, model):
    for name in ("options", "target", "classes", "attributes", "file"):
        assert repr(getattr(loaded, name)) == repr(getattr(model, name))
    assert loaded.tree.steps.keys() == model.tree.steps.keys()
    tables = [(loaded.tree.nodes, model.tree.nodes), (loaded.tree.links, model.tree.links)]
    tables += [(steps, model.tree.steps[node]) for node, steps in loaded.tree.steps.items()]
    assert (loaded.tree.branches is None) == (model.tree.branches is None)
    tables += [
        (loaded.tree.branches[node], own) for node, own in (model.tree.branches or {}).items()
    ]
    for ours, theirs in tables:
        for name in theirs.dtype.names:
            np.testing.assert_array_equal(ours[name], theirs[name], strict=True)
    np.testing.assert_array_equal(loaded.tree.counts[:], model.tree.counts[:], strict=True)
    np.testing.assert_array_equal(loaded.tree.mass[:], model.tree.mass[:], strict=True)
    assert export(loaded, "steps") == export(model, "steps")


def rich_model(pruning):
    """It has weights, a threshold, a date, subsets and missing values."""
    draw = np.random.default_rng(0)
    number = np.where(draw.random(40) < 0.2, np.nan, draw.integers(0, 9, 40))
    day = pd.to_datetime(draw.integers(0, 9, 40), unit="D")
    kind, y = draw.choice(list("abcd"), 40), (number > 4) + draw.integers(0, 2, 40)
    frame = pd.DataFrame({"number": number, "day": day, "kind": kind, "y": y})
    return learn(frame, preset="cart", pruning=pruning, class_weight={0: 2}, max_depth=3)


def edited(content, place, value):
    content = holder = copy.deepcopy(content)
    for step in place[:-1]:
        holder = holder[step]
    holder[place[-1]] = value
    return json.dumps(content)


@pytest.fixture(scope="module")
def as_json(tmp_path_factory):
    def convert(model):
        path = tmp_path_factory.mktemp("saved") / "model.json"
        save_model(model, path)
        return json.loads(path.read_bytes())

    return convert


def test_format_1_is_still_read():
    """The fixture stands for the files that users hold: never write it again."""
    model = load_model(FORMAT_1)
    expected = json.loads((FIXTURES / "model-format-1-predictions.json").read_bytes())
    rows = [case["row"] for case in expected]
    reached = reach(model, pd.DataFrame(rows, dtype=object))
    assert reached.tolist() == [case["node"] for case in expected]
    predictions = [model.classes[label] for label in model.predictions(reached)]
    assert predictions == run_python(model, rows) == [case["prediction"] for case in expected]
    probabilities = [case["probabilities"] for case in expected]
    np.testing.assert_allclose(model.probabilities(reached), probabilities, atol=1e-6)
    assert model.attributes[1].values == (1, 2.5, 2**70, float("inf"), "x")
    assert (model.options.class_weight, model.attributes[3].missing) == ({1: 1.5}, ("-999",))
    assert model.tree.steps.keys() == set(np.flatnonzero(model.tree.nodes["n_children"]))


@pytest.mark.parametrize("longest_list", [0, file_columns.LONGEST_LIST])
@pytest.mark.parametrize(
    "make",
    [
        lambda: textbook("tennis"),
        lambda: textbook("infection", preset="accurate", pruning="reduced_error"),
        lambda: learn_rows([("a", True)]),
        lambda: learn_rows([(1,), (2,)], names="y"),
        lambda: learn_rows([(16777216, 0.5), (16777217, 1.0)], numeric="threshold"),
        lambda: load_model(FORMAT_1),
        lambda: load_model(FIXTURES / "model-format-1-from-file.json"),
        lambda: load_model(FIXTURES / "model-format-2-from-file.json"),
        lambda: load_model(FIXTURES / "model-format-2-with-pruning.json"),
        lambda: load_model(FIXTURES / "model-format-2-regression.json"),
        lambda: complete(15),
        lambda: rich_model("reduced_error_branch"),
        lambda: rich_model("cost_complexity"),
    ],
)
def test_a_model_comes_back_whole_and_saves_to_the_same_bytes(
    make, longest_list, tmp_path, monkeypatch
):
    monkeypatch.setattr(file_columns, "LONGEST_LIST", longest_list)
    model = make()
    save_model(model, tmp_path / "first.json")
    assert_same(loaded := load_model(tmp_path / "first.json"), model)
    save_model(loaded, tmp_path / "second.json")
    assert (tmp_path / "first.json").read_bytes() == (tmp_path / "second.json").read_bytes()


@pytest.mark.parametrize("pruning", ["pessimistic", "cost_complexity", "reduced_error"])
def test_the_decisions_load_under_extreme_weights(pruning, tmp_path):
    model = textbook("tennis", pruning=pruning, class_weight={"No": 1e-100, "Yes": 1e100})
    save_model(model, tmp_path / "model.json")
    assert_same(load_model(tmp_path / "model.json"), model)


def test_numpy_scalars_are_saved_as_plain_values(tmp_path):
    weights = dict(zip(np.array([0, 1]), np.array([0.5, 2.0]), strict=True))
    tree = ID3Classifier(criterion=np.str_("gini"), class_weight=weights)
    tree.fit(pd.DataFrame({np.str_("x"): [1, 2]}), [0, 1]).save(tmp_path / "model.json")
    options = load_model(tmp_path / "model.json").options
    assert (options.criterion, options.class_weight) == ("gini", {0: 0.5, 1: 2.0})


def test_a_small_tree_can_be_read_by_eye(tmp_path):
    save_model(textbook("tennis"), tmp_path / "model.json")
    lines = (tmp_path / "model.json").read_text().splitlines()
    assert lines[:3] == ["{", '  "type": "id3core model",', '  "format": 2,']
    assert '    {"name":"Wind","kind":"categorical","values":["Strong","Weak"]}' in lines
    assert '    "child": [1,2,3,4,5,6,7]' in lines


def test_a_failed_save_keeps_the_old_file(tmp_path):
    (path := tmp_path / "model.json").write_text("old")
    with pytest.raises(InputError, match="cannot be written as JSON"):
        save_model(replace(textbook("tennis"), target="\ud800"), path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read the model file: No such file"),
        (b"", "not valid JSON"),
        (b"\x80\x04\x95", "not valid JSON"),
        (FORMAT_1.read_bytes()[:900], "not valid JSON"),
        (b"[1]", "not a model file"),
        (b'{"format": 1}', "not a model file"),
        (b'{"type": "id3core model", "format": 3}', "has format 3, .* Upgrade id3core"),
    ],
    ids=["absent", "empty", "binary", "cut short", "list", "other JSON", "newer"],
)
def test_files_that_are_not_this_versions_models(content, message, tmp_path):
    if content is not None:
        (tmp_path / "model.json").write_bytes(content)
    with pytest.raises(InputError, match=rf"model\.json: .*{message}"):
        load_model(tmp_path / "model.json")


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (("format",), "1", "not a version number"),
        (("options", "criterion"), "luck", "criterion is 'luck'"),
        (("classes", 1), "No", "holds a value twice"),
        (("classes", 1), None, "cannot be a class"),
        (("attributes", 1, "name"), "Wind", "the same name"),
        (("attributes", 1), {"name": "t", "kind": "numeric", "edges": [2, 1]}, "not rising"),
        (("attributes", 1), {"name": "t", "kind": "date", "edges": [0, 1e15]}, "years 1 to 9999"),
        (("file",), [], "got `array` - at `..file`"),
        (("nodes", "majority", 0), 2, "nodes.majority holds a number that is too large"),
        (("nodes", "majority", 1), 0, "no rows of its majority"),
        (("nodes", "majority"), {"type": "uint16", "base64": "AA=="}, "nodes.majority does not"),
        (("nodes", "majority"), {"type": "float64", "base64": ""}, "nodes.majority does not"),
        (("tests", "attribute", 0), 4, "too large"),
        (("tests", "attribute", 0), -1, "tests.attribute does not hold"),
        (("tests", "attribute"), [0, 3], "tests.attribute does not hold"),
        (("tests", "threshold", 0), 1.5, "does not suit its attribute"),
        (("tests", "node", 1), 1, "links and tests do not match"),
        (("links", "key", 2), 4, "too large"),
        (("links", "key", 2), 1, "out of order"),
        (("links", "child", 0), 1.5, "links.child does not hold"),
        (("links", "child", 6), 8, "too large"),
        (("links", "child", 6), 0, "do not form a tree"),
        (("links", "child", 6), 6, "do not form a tree"),
        (("links", "child"), [1, 2, 3, 6, 7, 4, 5], "breadth first"),
        (("counts", "rows", 0), 4, "fewer rows than its children"),
        (("counts", "weight"), [0] * 11, "not above 0"),
        (("steps", "node", 1), 1, "of a leaf"),
        (("steps", "gain", 1), [0.5], "steps.gain does not hold"),
        (("branches", "node", -1), 7, "at a node without steps"),
        (("branches", "node", 0), 2, "branches are out of order"),
        (("branches", "key", 0), 4, "branches.key holds a number that is too large"),
        (("branches", "branch", 1), 0, "a key takes two branches"),
        (("branches", "rows", 0), 0, "not above 0"),
        (("branches", "rows", 0), 5, "do not add up to their node"),
        (("steps", "threshold", 0, 0), 1.5, "branches and steps do not match"),
        (("options", "pruning"), "none", "the options name no rule"),
        (("options", "confidence"), "auto", "confidence was never chosen"),
        (("pruning", "grown_leaves"), 4, "grown_leaves is too small"),
        (("pruning", "links", "child", 6), 0, 'in "pruning", the links do not form a tree'),
        (("pruning", "decisions", "action"), [0], "not one decision for each node"),
        (("pruning", "decisions", "action", 1), 3, "action holds a number that is too large"),
        (("pruning", "decisions", "action", 1), 2, "do not lead to the tree"),
        (("pruning", "decisions", "action", 0), 1, "do not lead to the tree"),
        (("pruning", "decisions", "if_kept", 0), None, "absent or below 0"),
    ],
)
def test_damage_is_named(as_json, place, value, message, tmp_path):
    content = as_json(textbook("tennis", pruning="pessimistic"))
    (tmp_path / "model.json").write_text(edited(content, place, value))
    with pytest.raises(InputError, match=f"the model file is damaged: .*{message}"):
        load_model(tmp_path / "model.json")


@pytest.fixture(scope="module", params=["format 1", "pessimistic", "reduced_error"])
def rich_content(as_json, request):
    is_old = request.param == "format 1"
    return as_json(load_model(FORMAT_1) if is_old else rich_model(request.param))


JUNK = [None, True, -1, 0.5, 2**31, 2**64, 1e300, ANY_NUMBER, "", "date", [], [[1]], {}, *range(9)]


@settings(max_examples=300)
@given(st.randoms(use_true_random=False), st.sampled_from(JUNK))
def test_any_one_change_is_refused_or_safe(rich_content, tmp_path_factory, random, junk):
    place, part = [], rich_content
    while part and isinstance(part, dict | list) and (not place or random.random() < 0.9):
        place.append(random.choice(list(part) if isinstance(part, dict) else range(len(part))))
        part = part[place[-1]]
    path = tmp_path_factory.getbasetemp() / "changed-model.json"
    path.write_text(edited(rich_content, place, junk))
    try:
        model = load_model(path)
    except InputError:
        return
    for index, node in enumerate(model.tree.nodes):
        links = model.tree.links[node["first_link"] :][: node["n_links"]]
        assert len(links) == node["n_links"] and (len(links) > 0) == (node["attribute"] != LEAF)
        assert set(links["branch"]) == set(range(node["n_children"]))
        assert index < node["first_child"] <= len(model.tree.nodes) - node["n_children"]
    try:
        assert all(every_export(model))
    except InputError as refusal:  # as when a column of numbers has become one of dates
        assert "SQL cannot read" in str(refusal) or "shares its name" in str(refusal)


def test_a_stored_regression_model_keeps_its_predictions():
    model = load_model(FIXTURES / "model-format-2-regression.json")
    reached = reach(model, pd.DataFrame({"x": [0.0, 1.0, 2.0]}))
    assert model.predictions(reached) == pytest.approx([7 / 3, 13 / 3, 26 / 3])
