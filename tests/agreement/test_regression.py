"""A regression tree gives exactly the same float through every door."""

import numpy as np
import pandas as pd
import pytest

from id3core import TreeRegressor
from tests.agreement.doors import train
from tests.agreement.test_decisions import table
from tests.export.models import learn_numbers, predict

LEARNERS = {
    "stops": "",
    "removed branches": "--pruning reduced_error_branch --no-branch go_on",
    "deep, smoothed": "--preset cart --pruning none --smoothing 7",
}


def table_of_numbers(seed, towns, blanks):
    frame = table(seed, 200, towns, blanks)
    noise = np.random.default_rng(seed).normal(size=len(frame))
    return frame.assign(y=frame["y"].map({"a": -4, "b": 0, "c": 9}) + noise).to_csv(index=False)


@pytest.fixture(scope="module", params=LEARNERS)
def later(request, tmp_path_factory):
    """The later rows have blanks and towns that training lacked."""
    text, flags = table_of_numbers(0, towns=8, blanks=0), LEARNERS[request.param].split()
    trained = train(tmp_path_factory.mktemp("numbers"), text, *flags)
    trained = trained.with_table(table_of_numbers(1, towns=10, blanks=0.2))
    expected = list(map(float, trained.predict()))
    assert trained.model.is_regression and len(set(expected)) > 10
    return trained, expected


def test_sql(later, database):
    trained, expected = later
    assert trained.sql(database) == expected


def test_python_and_a_loaded_estimator(later):
    trained, expected = later
    assert trained.python() == expected
    assert trained.estimator(TreeRegressor) == expected


def test_sql_keeps_every_digit_at_every_size(database):
    draw = np.random.default_rng(0)
    long = (draw.normal(size=200) * 10.0 ** draw.integers(-70, 70, 200)).tolist()
    misread_by_sqlite = [-0.591613, 0.00020507, 1.0292e-14, 1.8956e54, 155.8483244951383]
    numbers = [*long, *(float(f"{number:.6g}") for number in long), 0.0, 2.0, 1e9 + 0.1, 1e16]
    numbers += misread_by_sqlite
    frame = pd.DataFrame({"x": [f"v{at}" for at in range(len(numbers))]})
    model = learn_numbers(zip(frame["x"], numbers, strict=True))
    database.load(["x"], frame.to_numpy().tolist())
    assert database.predictions(model) == predict(model, frame) == numbers


@pytest.mark.parametrize("rows", [[("a", 2)], [("a", 2), ("b", 3)]])
def test_a_whole_number_is_a_float(database, rows):
    database.load(["x"], [["a"]])
    assert list(map(repr, database.predictions(learn_numbers(rows)))) == ["2.0"]
