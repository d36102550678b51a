"""Default branches and probabilities come out the same through every door."""

import shutil

import numpy as np
import pandas as pd
import pytest

from id3core.model.file import save_model
from tests.agreement.doors import Trained
from tests.export.models import are_close, learn, learn_ordered, learn_rows, python_probabilities
from tests.model.test_file import FIXTURES

LEARNERS = {
    "stops": {},
    "stops, smoothed": {"smoothing": 4},
    "removed branches": {"pruning": "reduced_error_branch", "no_branch": "go_on"},
    "multiway": {"no_branch": "go_on"},
    "deep, smoothed": {"preset": "cart", "pruning": "none", "smoothing": 7},
    "weighted": {"preset": "c45", "class_weight": {"b": 5, "c": 2}},
    "priced": {"preset": "cart", "alpha": 0.002, "smoothing": 2, "costs": {"b": {"a": 6}}},
}


def saved(folder, model, text):
    save_model(model, folder / "model.json")
    return Trained(folder / "table.csv", folder / "model.json").with_table(text)


def table(seed, n_rows, towns, blanks):
    draw = np.random.default_rng(seed)
    town, size = draw.integers(towns, size=n_rows), draw.normal(size=n_rows).round(2)
    plan, noise = draw.choice(["p", "q", "r"], n_rows), draw.random(n_rows) < 0.3
    labels = np.array(list("abc"))[(town // 3 + (size > 0.3) + (plan == "q") + noise) % 3]
    frame = pd.DataFrame({"town": [f"t{each}" for each in town], "size": size, "plan": plan})
    return frame.mask(draw.random(frame.shape) < blanks).assign(y=labels)


@pytest.fixture(scope="module", params=LEARNERS)
def later(request, tmp_path_factory):
    """The later rows have blanks and towns that training lacked."""
    model = learn(table(0, 300, towns=8, blanks=0), **LEARNERS[request.param])
    assert model.tree.n_leaves > 5
    rows = table(1, 300, towns=10, blanks=0.2).to_csv(index=False)
    return saved(tmp_path_factory.mktemp("decisions"), model, rows)


def check_sql(trained, database):
    assert trained.sql(database) == trained.predict()
    for label, expected in zip(trained.model.classes, trained.probabilities().T, strict=True):
        found = trained.sql(database, probability=label)
        assert set(map(type, found)) == {float}
        assert are_close(found, expected)


def check_python(trained):
    assert trained.python() == trained.predict()
    assert are_close(python_probabilities(trained.model, trained.rows()), trained.probabilities())


def test_sql(later, database):
    check_sql(later, database)


def test_python(later):
    check_python(later)


def test_a_model_of_format_1(tmp_path, database):
    stem = FIXTURES / "model-format-1-from-file"
    model_file = tmp_path / "model.json"
    shutil.copy(f"{stem}.json", model_file)
    trained = Trained(stem.with_name(f"{stem.name}-rows.csv"), model_file, delimiter=";")
    check_sql(trained, database)
    check_python(trained)


def test_ordered_categories(tmp_path, database):
    order = ["low", "medium", "high", "extreme"]
    model = learn_ordered(
        ["low", "high", "extreme", "extreme"], "NYNN", order, splits="binary", no_branch="go_on"
    )
    rows = "".join(f"{value},0\n" for value in [*order, "", "other"])
    trained = saved(tmp_path, model, f"risk,z\n{rows}")
    check_sql(trained, database)
    check_python(trained)


@pytest.mark.parametrize("rows", [["aN"], ["aN", "bY"]])
def test_a_probability_of_0_or_1_is_a_float(database, rows):
    database.load(["x"], [["a"]])
    assert list(map(repr, database.predictions(learn_rows(rows), probability="N"))) == ["1.0"]


def test_a_tiny_probability_keeps_its_digits(database):
    model = learn_rows(["aN"] * 50 + ["bY"], smoothing=1e-30)
    database.load(["x"], [["a"], ["b"]])
    expected = model.probabilities(np.array([1, 2]))[:, 1]
    assert 0 < expected[0] < 1e-30
    assert are_close(database.predictions(model, probability="Y"), expected)
