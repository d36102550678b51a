import io

import pandas as pd
import polars as pl
import pytest

from id3core.errors import InputError
from id3core.ingest.prepare.profile import describe
from id3core.ingest.prepare.raw import write_table
from id3core.table.file import read_table
from tests.ingest.samples import one_column, values

RISKS = ["low", "medium", "high"]


def only_attribute(result):
    (column,) = result.table.attributes
    return column


def parquet(cells, categories, **options):
    column = pd.Categorical(cells, categories, ordered=True)
    return pd.DataFrame({"x": column, "y": "N"}).to_parquet(**options)


@pytest.mark.parametrize(
    "cells, order, categories, rows",
    [
        (["high", "", "low"], RISKS, RISKS, ["high", None, "low"]),
        (["High ", "LOW"], [" low", "high"], ["LOW", "High"], ["High", "LOW"]),
        ([10, "2.0", "NA"], [10, 5, 2.0], ["10", "5", "2"], ["10", "2", None]),
        (["TRUE", "FALSE"], [True, False], ["TRUE", "FALSE"], ["TRUE", "FALSE"]),
        (["a", "?"], ["b", "?", "a"], ["b", "a"], ["a", None]),
    ],
)
def test_categories_take_the_given_order(prepared, cells, order, categories, rows):
    column = only_attribute(prepared(one_column(cells), ordered={"X": order}))
    assert (column.spec.is_ordered, list(column.values)) == (True, categories)
    assert values(column) == rows


def test_an_ordered_column_is_no_identifier(prepared):
    grades = [f"g{at}" for at in range(12)]
    text = "x,k,y\n" + "".join(f"{grade},a,N\n" for grade in grades)
    assert len(prepared(text, ordered={"x": grades}).table.attributes) == 2


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"ordered": {"x": ["low", "hihg"]}}, 'line 3.*holds "high".*Did you mean "hihg"'),
        ({"ordered": {"x": ["low", "high", "low"]}}, r'"low" twice for "x". List it once\.'),
        ({"ordered": {"x": ["low", "high", "LOW"]}}, "twice.*`case: keep`"),
        ({"ordered": {"x": RISKS, "X": RISKS}}, 'names "X" twice'),
        ({"ordered": {"z": RISKS}}, '`ordered` names "z"'),
        ({"ordered": {"y": RISKS}}, "`target` and `ordered`"),
        ({"ordered": {"x": RISKS}, "numeric": "x"}, "`ordered` and `numeric`"),
        ({"ordered": {"x": RISKS}, "dates": "x"}, "`ordered` and `dates`"),
        ({"ordered": {"x": RISKS}, "time": "x"}, "`ordered` and `time`"),
    ],
)
def test_a_bad_order_is_refused(prepared, settings, message):
    with pytest.raises(InputError, match=message):
        prepared(one_column(["low", "high"]), **settings)


@pytest.mark.parametrize("options", [{}, {"row_group_size": 1}])
def test_parquet_gives_the_order(prepared, options):
    column = only_attribute(prepared(parquet(["high", "low", None], RISKS, **options)))
    assert (column.spec.is_ordered, list(column.values)) == (True, RISKS)
    assert values(column) == ["high", "low", None]


def test_parquet_numbers_and_polars_enums_are_ordered(prepared):
    assert only_attribute(prepared(parquet([10, 2], [2, 10]))).values == ("2", "10")
    frame = pl.DataFrame({"x": pl.Series(["high", "low"], dtype=pl.Enum(RISKS)), "y": "N"})
    frame.write_parquet(file := io.BytesIO())
    assert list(only_attribute(prepared(file.getvalue())).values) == RISKS


def test_an_order_that_parquet_lost_is_not_made_up(prepared):
    result = prepared(parquet(["high", "low", "medium"], RISKS, use_dictionary=False))
    assert not only_attribute(result).spec.is_ordered
    assert 'does not hold the order of "x"' in describe(result.profile)


def test_settings_overrule_parquet(prepared):
    content = parquet(["high", "low"], RISKS)
    assert not only_attribute(prepared(content, categorical="x")).spec.is_ordered
    reversed_ = prepared(content, ordered={"x": ["high", "low"]})
    assert only_attribute(reversed_).values == ("high", "low")


@pytest.mark.parametrize("name", ["out.csv", "out.parquet"])
def test_the_order_is_in_the_profile_and_the_table_files(prepared, tmp_path, name):
    result = prepared(one_column(["high", "low"]), ordered={"x": RISKS})
    assert ["x", "ordered", "0", "2", "attribute"] in map(
        str.split, describe(result.profile).splitlines()
    )
    assert '"low", "medium", "high". No row has "medium".' in describe(result.profile)
    write_table(tmp_path / name, result)
    (column,) = read_table(tmp_path / name).attributes
    assert (column.spec, values(column)) == (only_attribute(result).spec, ["high", "low"])
