"""A target of numbers: when it is one, how it is read, and what is said of it."""

import numpy as np
import pandas as pd
import pytest

from id3core.errors import InputError
from id3core.ingest.prepare.profile import describe
from id3core.ingest.prepare.raw import write_table
from id3core.table.file import read_table

PRICES = [950 + 37 * at for at in range(40)]
DAYS = [f"2024-01-{day:02}" for day in range(1, 31)]
_random = np.random.default_rng(0)
Y, NOISE = _random.normal(size=(2, 600))
CUSTOMER = np.arange(600) // 6
OF_CUSTOMER = Y[CUSTOMER] + NOISE / 4


def with_target(cells, delimiter=","):
    return pd.DataFrame({"x": "a", "y": list(cells)}).to_csv(index=False, sep=delimiter)


def csv(y=Y, **columns):
    return pd.DataFrame({"noise": NOISE, **columns, "y": y}).to_csv(index=False)


def notes(result):
    return " ".join(result.profile.notes)


@pytest.mark.parametrize(
    "cells, settings, task, advice",
    [
        (PRICES, {}, "regression", "`task: classification`"),
        ([at / 4 for at in range(12)] * 3, {}, "regression", "`relabel: 3`"),
        ([3, 4, 5, 6, 7, 8] * 5, {}, "classification", "`task: regression`"),
        (PRICES * 2, {}, "classification", "`task: regression`"),
        ([f"{each}kg" for each in PRICES], {}, "classification", '"950kg" is not a number'),
        ([f"${each}" for each in PRICES] * 2, {}, "classification", "`task: regression`"),
        ([*PRICES, "ask"] * 2, {}, "classification", '"ask" is not a number'),
        ([*range(20)] * 2 + [-999], {"missing": "-999.0"}, "classification", "`task: regression`"),
        ([0, 1, 2] * 5, {}, "classification", None),
        ([*range(15), "other"], {}, "classification", None),
        (DAYS[:3] * 5, {}, "classification", None),
        ([3, 4, 5, 6], {"task": "regression"}, "regression", None),
        ([7, 7, 7], {"task": "regression"}, "regression", None),
        (PRICES, {"task": "classification"}, "classification", None),
        (DAYS, {"task": "classification"}, "classification", None),
        (PRICES, {"relabel": 4}, "classification", None),
    ],
)
def test_the_task_and_its_note(prepared, cells, settings, task, advice):
    result = prepared(with_target(cells), **settings)
    assert result.table.task == task
    assert advice in notes(result) if advice else "regression" not in notes(result)


@pytest.mark.parametrize(
    "content",
    [
        with_target(f"${each + 0.5:,.2f}" for each in PRICES),
        with_target((f"{each},5" for each in PRICES), ";"),
        with_target(f" {each}.5 kg" for each in PRICES),
        with_target(["NA", *(each + 0.5 for each in PRICES), "", "-", "#DIV/0!"]),
    ],
)
def test_numbers_as_people_save_them(prepared, content):
    result = prepared(content, content)
    expected = [each + 0.5 for each in PRICES]
    assert result.table.target.data.tolist() == result.test.target.data.tolist() == expected


@pytest.mark.parametrize(
    "cells, settings, message",
    [
        ([*PRICES, "ask"], {}, r'line 42.*"ask" is not one.*`missing: \["ask"\]`'),
        ([*PRICES, "inf"], {}, "line 42.*not a finite number"),
        ([f"{each:,}" for each in PRICES], {}, "line 4.*could be 1024 or 1.024"),
        ([f"0{each}" for each in PRICES], {}, "line 2.*padded with zeros"),
        ([*PRICES, 1e200], {}, "Rescale it"),
        (DAYS, {}, "30 different dates, but a target is a class or a number"),
        (pd.date_range("2020", periods=1500), {}, "1,500 different dates"),
        ([f"{each}kg" for each in range(1500)], {}, '1,500 classes.*"0kg" is not a number'),
        (DAYS, {"task": "regression"}, "holds dates.*needs numbers"),
        (["", "yes", "no"], {"task": "regression"}, 'line 3.*holds text, such as "yes"'),
        (["", "NA"], {"task": "regression"}, "has no values"),
        (PRICES, {"task": "regression", "dates": "y"}, "`dates` makes dates"),
        (PRICES, {"task": "regression", "relabel": 3}, "`relabel` makes classes"),
        (PRICES, {"task": "regression", "categorical": "y"}, "`categorical` makes classes"),
    ],
)
def test_bad_targets(prepared, cells, settings, message):
    with pytest.raises(InputError, match=message):
        prepared(with_target(cells), **settings)


def test_a_test_file_is_held_to_numbers(prepared):
    with pytest.raises(InputError, match=r'test\.csv, line 3.*"high" is not one'):
        prepared(with_target(PRICES), with_target([5, "high"]))


def test_the_profile_describes_the_numbers(prepared):
    profile = prepared(with_target([1, 2, 3, 4, "", 10]), task="regression").profile
    assert (profile.classes, profile.rows_without_target) == ({}, 1)
    assert (profile.distribution.lower_quartile, profile.distribution.upper_quartile) == (2, 4)
    assert "y: 1 to 10, with median 3, mean 4 and standard deviation 3.16." in describe(profile)
    constant = prepared(with_target([0.1] * 7), task="regression").profile
    assert "Values of y: 0.1 in every row." in describe(constant)


@pytest.mark.parametrize("name", ["out.csv", "out.parquet"])
@pytest.mark.parametrize("y", [Y, 1e9 + Y, 1e-5 + Y * 1e-6, np.round(Y * 1e17), np.sign(Y)])
def test_the_table_reads_back_exactly(prepared, tmp_path, name, y):
    write_table(tmp_path / name, prepared(csv(y), task="regression"))
    assert np.array_equal(read_table(tmp_path / name).target.data, y)


@pytest.mark.parametrize(
    "cell, message",
    [
        ("", 'line 2: "y" is empty'),
        ("nan", 'line 2: "y" is empty'),
        ("high", 'line 2: "high" is not a number'),
        ("inf", 'line 2: "y" is infinite'),
        ("1e300", "Rescale it"),
    ],
)
def test_an_edited_target(prepared, tmp_path, cell, message):
    write_table(path := tmp_path / "out.csv", prepared(with_target(PRICES)))
    path.write_text(path.read_text().replace("950", cell))
    with pytest.raises(InputError, match=message):
        read_table(path)


@pytest.mark.parametrize(
    "y, column, is_leak",
    [
        (Y, Y * 1.2 + NOISE / 100, True),
        (np.exp(8 * Y), -Y, True),
        (Y, [f"band {each}" for each in np.round(3 * Y)], True),
        (np.where(Y > 1, Y, 0), np.where(Y > 1, NOISE, np.nan), True),
        (OF_CUSTOMER, CUSTOMER, True),
        (Y, Y + NOISE / 2, False),
        (Y, np.round(20 * (Y + NOISE / 3)), False),
        (Y, np.arange(600) // 2, False),
        (np.append(Y[1:], 1e9), np.arange(600) >= 598, False),
    ],
)
def test_a_column_that_gives_the_number_away(prepared, y, column, is_leak):
    found = notes(prepared(csv(y, other=column)))
    assert found.count("gives the target away") == found.count('drop: ["other"]') == is_leak


def test_a_repeating_id_is_the_group(prepared):
    result = prepared(csv(OF_CUSTOMER, customer_id=CUSTOMER))
    assert np.array_equal(result.table.groups, CUSTOMER)


def test_rows_that_share_a_measured_target_are_copies(prepared):
    table = pd.DataFrame({"shop": np.arange(600) % 30, "y": Y})
    result = prepared(pd.concat([table, table[:20]]).to_csv(index=False))
    assert result.profile.duplicates.rows == 20
    assert np.array_equal(result.table.groups[-20:], result.table.groups[:20])


def test_a_row_that_sums_the_others_gets_a_note(prepared):
    assert "line 42" in notes(prepared(with_target([*PRICES, sum(PRICES), 1671])))
    assert "line 42" not in notes(prepared(with_target([*PRICES, 2 * sum(PRICES)])))


@pytest.mark.parametrize("form", ["${:,.2f}", "{:,.1f} kg", "(€{:.1f})"])
def test_a_row_that_calls_itself_a_total_is_no_case(prepared, form):
    amounts = np.array(PRICES) * 1001 / 3
    cells = map(form.format, [*amounts, amounts.sum()])
    table = pd.DataFrame({"x": [*"ab" * 20, "Total"], "y": cells})
    assert len(prepared(table.to_csv(index=False)).table) == len(PRICES)
