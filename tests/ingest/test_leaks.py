"""Ids that repeat, columns that give the class away, and test files that leave the range."""

import numpy as np
import pandas as pd
import pytest

from id3core.ingest.prepare.dataset import prepare
from id3core.ingest.prepare.raw import write_table
from id3core.ingest.settings import ReadSettings
from id3core.table.file import read_table

ROWS = np.arange(2400)
CUSTOMER = ROWS // 8
_random = np.random.default_rng(0)
NOISE, CHANCE = _random.normal(size=len(ROWS)), _random.random(len(ROWS))
COIN, RARE = CHANCE < 0.5, CHANCE < 0.01
CLASS_OF_CUSTOMER = COIN[CUSTOMER]


def csv(y=COIN, **columns):
    return pd.DataFrame({"noise": NOISE, **columns, "y": y}).to_csv(index=False)


def used(result):
    return [column.name for column in result.table.attributes]


def n_groups(result):
    return None if result.table.groups is None else result.table.groups.max() + 1


def leaks(result):
    return [note for note in result.profile.notes if "gives the class away" in note]


@pytest.mark.parametrize(
    "ids",
    [CUSTOMER, [f"C{each}" for each in CUSTOMER], CUSTOMER + 10**18, ROWS // 2, ROWS * 2 // 3],
)
def test_a_repeating_id_is_the_group(prepared, tmp_path, ids):
    result = prepared(csv(customer_id=ids))
    assert (used(result), n_groups(result)) == (["noise"], len(set(ids)))
    write_table(tmp_path / "out.csv", result)
    assert np.array_equal(read_table(tmp_path / "out.csv").groups, result.table.groups)


@pytest.mark.parametrize(
    "name",
    [
        "ID",
        "uuid",
        "patient",
        "userid",
        "Account Number",
        "subject#",
        "storeId",
        "loan_no",
        "email",
        "patient_nbr",
    ],
)
def test_names_of_ids(prepared, name):
    assert prepared(csv(**{name: CUSTOMER})).group.name == name


@pytest.mark.parametrize(
    "name", ["code", "product_code", "product_id", "zip", "city", "customer_age", "paid", "loan"]
)
def test_other_many_valued_columns_stay_attributes(prepared, name):
    result = prepared(csv(**{name: [f"C{each}" for each in CUSTOMER]}))
    assert (used(result), n_groups(result)) == (["noise", name], None)


@pytest.mark.parametrize(
    "ids, attributes",
    [(ROWS % 10, ["noise", "account"]), (CUSTOMER + 0.5, ["noise", "account"]), (ROWS, ["noise"])],
)
def test_few_values_measurements_and_unique_ids_group_nothing(prepared, ids, attributes):
    result = prepared(csv(account=ids))
    assert (used(result), n_groups(result)) == (attributes, None)


@pytest.mark.parametrize(
    "settings, attributes, groups",
    [
        ({"keep": "customer_id"}, ["noise", "customer_id", "month"], None),
        ({"drop": "customer_id"}, ["noise", "month"], None),
        ({"group": "month"}, ["noise"], 8),
        ({"time": "month"}, ["noise"], None),
        ({"drop": ["noise", "month"]}, ["customer_id"], 300),
    ],
)
def test_settings_overrule_the_guess(prepared, settings, attributes, groups):
    result = prepared(csv(customer_id=CUSTOMER, month=ROWS % 8), **settings)
    assert (used(result), n_groups(result)) == (attributes, groups)


def test_a_count_of_visits_stays_an_attribute(prepared):
    result = prepared(csv(visit_number=ROWS % 20 + 1))
    assert (used(result), n_groups(result)) == (["noise", "visit_number"], None)


def test_many_values_that_nearly_fix_the_class_get_a_note(prepared):
    (found,) = leaks(prepared(csv(CLASS_OF_CUSTOMER ^ (ROWS % 20 == 0), handle=CUSTOMER)))
    assert "all but 120" in found and "`group" in found


def test_rows_that_are_equal_by_chance_count_separately(prepared):
    assert n_groups(prepared(csv(noise=ROWS % 50 + 0.5))) is None
    copies = csv(CLASS_OF_CUSTOMER, noise=NOISE[CUSTOMER], other=CHANCE[CUSTOMER])
    assert n_groups(prepared(copies)) == 300


def test_of_several_ids_the_widest_of_people_is_the_group(prepared):
    result = prepared(csv(store_id=ROWS % 20, customer_id=CUSTOMER, household=CUSTOMER // 3))
    assert (used(result), result.group.name) == (["noise"], "household")


def test_an_id_with_one_giant_value_groups_once_that_is_missing(prepared):
    text = csv(customer_id=np.where(CUSTOMER < 150, 0, CUSTOMER))
    result = prepared(text)
    assert (used(result), n_groups(result)) == (["noise"], None)
    assert '"0" alone has 1,200 rows' in " ".join(result.profile.notes)
    assert n_groups(prepared(text, missing={"customer_id": [0]})) == 1200 + 150


def test_duplicates_do_not_join_the_guessed_groups_into_one(prepared):
    text = csv(customer_id=CUSTOMER, noise=ROWS % 3 + 0.99)
    assert n_groups(prepared(text)) == 300
    assert n_groups(prepared(text, duplicates="together")) == 1


@pytest.mark.parametrize(
    "y, x, note",
    [
        (COIN, np.where(COIN, "closed", "open"), '"x" alone gives the class away, in all 2,400'),
        (COIN, COIN ^ (ROWS < 30), "in all but 30 of the 2,400 rows"),
        (RARE, CHANCE, "in all 2,400"),
        ((CHANCE * 5).astype(int), -CHANCE, "in all 2,400"),
        (ROWS % 3 == 1, ROWS % 3, "in all 2,400"),
        (RARE, np.where(RARE, NOISE, np.nan), 'Whether "x" has a value'),
        (COIN, np.where(COIN, ROWS % 7, "?") + np.where(COIN, "a", ""), 'Whether "x" has a value'),
    ],
)
def test_a_column_that_gives_the_class_away_gets_a_note(prepared, y, x, note):
    (found,) = leaks(prepared(csv(y, x=x)))
    assert note in found
    assert '`drop: ["x"]`' in found
    assert "`group" not in found


@pytest.mark.parametrize("codes", [CUSTOMER, [f"C{each}" for each in CUSTOMER]])
def test_many_values_that_fix_the_class_suggest_a_group(prepared, codes):
    (found,) = leaks(prepared(csv(CLASS_OF_CUSTOMER, code=codes)))
    assert '`group: "code"`' in found


@pytest.mark.parametrize(
    "y, columns, settings",
    [
        (COIN, {"x": COIN ^ (ROWS < 240)}, {}),
        (RARE, {"x": ROWS % 2, "code": [f"C{each // 2}" for each in ROWS]}, {}),
        (COIN, {"x": [f"C{each}" for each in ROWS]}, {"keep": "x"}),
        (CLASS_OF_CUSTOMER, {"customer_id": CUSTOMER, "income": NOISE[CUSTOMER]}, {}),
        (COIN[:40], {"noise": COIN[:40]}, {}),
        (ROWS < 3, {"x": ROWS < 3}, {}),
    ],
    ids=["only good", "rare class", "by heart", "by heart of a group", "tiny", "three rows"],
)
def test_no_false_alarm(prepared, y, columns, settings):
    assert leaks(prepared(csv(y, **columns), **settings)) == []


@pytest.mark.parametrize(
    "file, target", [("titanic.csv", "Survived"), ("bank.csv", "y"), ("penguins.csv", "species")]
)
def test_public_tables_have_no_leak(public_data, file, target):
    result = prepare([public_data / file], ReadSettings(target=target))
    assert (leaks(result), result.group) == ([], None)


@pytest.mark.parametrize(
    "later, note",
    [
        ([25, 90, 5000], '"x" has 1 value far outside the range of the training rows, 20 to 60,'),
        ([0.5] * 20, '"x" has 20 values outside'),
        ([0.5] * 20 + [30] * 20, None),
        ([0.5, 99, None], None),
    ],
)
def test_a_test_file_that_leaves_the_range_gets_a_note(prepared, later, note):
    test = pd.DataFrame({"x": later, "y": "N"}).to_csv(index=False)
    notes = prepared("x,y\n20,N\n,N\n60,Y\n", test).profile.notes
    found = [each for each in notes if each.startswith("Test file")]
    assert [note in each for each in found] == ([True] if note else [])


def test_a_test_file_with_a_new_category_gets_a_note(prepared):
    notes = prepared("x,y\na,N\nb,Y\n,Y\n", "x,y\nb,N\nzz,N\n,N\nzz,Y\n").profile.notes
    assert [each for each in notes if each.startswith("Test file")] == [
        'Test file: "x" has 2 rows with a category that training never saw: "zz".'
    ]


def test_copies_of_rows_of_whole_numbers_stay_together(prepared):
    balance, age = (NOISE * 100_000).round(), (CHANCE * 60).round()
    copies = csv(CLASS_OF_CUSTOMER, noise=balance[CUSTOMER], age=age[CUSTOMER])
    assert n_groups(prepared(copies)) == 300
    by_chance = prepared(csv(noise=ROWS % 200))
    assert n_groups(by_chance) is None
    assert "If the equal rows are copies, set `duplicates: together`." in by_chance.profile.notes


def test_a_measurement_is_not_taken_for_an_id(prepared):
    nearly_fixed = CLASS_OF_CUSTOMER ^ (ROWS % 20 == 0)
    assert leaks(prepared(csv(nearly_fixed, length=CUSTOMER / 10))) == []
