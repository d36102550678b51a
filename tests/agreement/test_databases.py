"""SQL holds on typed columns, in any session, and never takes a bad value for a good one."""

import sqlite3

import duckdb
import numpy as np
import pandas as pd
import psycopg
import pytest

from id3core.export import export
from tests.agreement.databases import connect
from tests.agreement.doors import table_of, train
from tests.export.models import learn, learn_rows, predict, run_python

NEW_YORK = {
    "postgresql": ["SET TIME ZONE 'America/New_York'", "SET DateStyle = 'SQL, DMY'"],
    "duckdb": ["SET TimeZone = 'America/New_York'"],
    "mysql": ["SET time_zone = '-05:00'"],
    "sqlite": [],
}
DOUBLE = "DOUBLE PRECISION"


def scored(database, model, values, sql_type):
    database.load(["x"], [[value] for value in values], {"x": sql_type})
    for setting in NEW_YORK[database.dialect]:
        database.cursor.execute(setting)
    return database.predictions(model)


@pytest.mark.parametrize("sql_type", ["FLOAT4", DOUBLE, "DECIMAL(5, 2)", "TEXT"])
def test_a_number_on_an_edge(database, sql_type):
    values = [0.1, 0.2, 0.2, 0.2, 0.3, None]
    model = learn_rows(zip(values, "aaaabc", strict=True), bins=2)
    assert model.attributes[0].edges == (0.2,)
    assert scored(database, model, values, sql_type) == list("aaaabc")


def test_a_4_byte_number_keeps_its_digits(database):
    values = [1234567.5, 1234568.5]
    model = learn_rows(zip(values, "ab", strict=True), numeric="threshold")
    assert scored(database, model, values, "FLOAT4") == list("ab")


@pytest.mark.parametrize(
    ("cells", "typed", "sql_type"),
    [
        (["00:00", "06:00", "18:00"], "00:00:00", "TIME"),
        (["01/01/1900", "13/01/2024", "14/01/2024"], "1900-01-01", "DATE"),
    ],
)
def test_a_marker_holds_once_it_is_typed(tmp_path, database, cells, typed, sql_type):
    model = train(tmp_path, table_of(cells, "cab"), "--missing", cells[0]).model
    assert scored(database, model, [typed], sql_type) == run_python(model, [{"x": typed}]) == ["c"]


def test_numbers_of_17_digits(database):
    values = np.sort(np.random.default_rng(0).random(41)).tolist()
    frame = pd.DataFrame({"x": values, "y": [*"ab" * 20, "a"]})
    model = learn(frame, bins=40)
    assert scored(database, model, values, DOUBLE) == predict(model, frame)


def test_a_typed_number_keeps_its_point_under_a_decimal_comma(tmp_path, database):
    trained = train(tmp_path, table_of(["0,5", "1.234,5"], "ab"), "--numeric", "threshold")
    assert scored(database, trained.model, [2.125, 1234.5], DOUBLE) == list("ab")
    assert scored(database, trained.model, ["2.125", "2,125"], "TEXT") == list("ba")


@pytest.mark.parametrize("form", ["%Y-%m-%dT%H:%M:%S+00:00", "%Y-%m-%d %H:%M", "%d/%m/%Y %H:%M"])
def test_typed_moments(tmp_path, database, form):
    moments = pd.date_range("2024-03-09 20:00", periods=24, freq="5h")
    labels = list("ab" * 12)
    model = train(tmp_path, table_of(moments.strftime(form), labels), "--bins", 24).model
    has_zones = "+" in form
    texts = moments.strftime("%Y-%m-%d %H:%M:%S").tolist()
    if database.dialect == "mysql":
        database.cursor.execute("SET time_zone = '+00:00'")
        sql_type = "TIMESTAMP NULL" if has_zones else "DATETIME"
    else:
        sql_type = "TIMESTAMPTZ" if has_zones else "TIMESTAMP"
        texts = [f"{text}+00" for text in texts] if has_zones else texts
    assert scored(database, model, texts, sql_type) == labels


def test_typed_dates_and_times(tmp_path, database):
    days = train(tmp_path, table_of(["13/01/2024", "01/02/2024", ""], "abc")).model
    assert scored(database, days, ["2024-01-13", "2024-02-01", None], "DATE") == list("abc")
    times = train(tmp_path, table_of(["6:00 AM", "6:00 PM", ""], "abc")).model
    assert scored(database, times, ["06:00:00", "18:00:00", None], "TIME") == list("abc")


@pytest.mark.parametrize("form", ["%Y%m%d", "%Y-%d-%m", "%a %d%b%y %I.%M %p", "%Y-%m-%dT%Hh"])
def test_a_given_date_format(tmp_path, database, form):
    moments = pd.to_datetime(["1969-12-01 00:00", "2024-01-02 12:00", "2024-02-01 23:00"])
    flags = ["--dates", "x", "--date-format", form, "--numeric", "threshold"]
    trained = train(tmp_path, table_of(moments.strftime(form), "abc"), *flags)
    assert trained.sql(database) == trained.python() == list("abc")


@pytest.mark.parametrize(
    ("values", "stored", "sql_type"),
    [
        ([1, 2], ["1", "2.0"], "TEXT"),
        ([1, 2], [1, 2], "INTEGER"),
        ([1, 2], [1.0, 2.0], DOUBLE),
        ([True, False], ["True", "False"], "TEXT"),
        ([True, False], [True, False], "BOOLEAN"),
        ([0.5, 1e-7], ["0.50", "1e-07"], "TEXT"),
        (["a", "A"], ["a", "A"], "TEXT"),
        (["e", "é"], ["e", "é"], "TEXT"),
        (["a", "a "], ["a", "a "], "TEXT"),
    ],
)
def test_a_dataframes_categories(database, values, stored, sql_type):
    frame = pd.DataFrame({"x": pd.Series([*values, None], dtype=object), "y": list("abc")})
    model = learn(frame, ["categorical"])
    assert scored(database, model, [*stored, None] * 2, sql_type) == list("abc") * 2


@pytest.mark.parametrize(
    ("cells", "stored", "sql_type"),
    [
        (["02134", "10001"], [2134, 10001], "INTEGER"),
        (["TRUE", "FALSE"], [True, False], "BOOLEAN"),
        ([" yes", " no"], [True, False], "BOOLEAN"),
    ],
)
def test_a_files_categories_once_they_are_typed(tmp_path, database, cells, stored, sql_type):
    model = train(tmp_path, table_of([*cells, ""], "abc")).model
    assert scored(database, model, [*stored, None], sql_type) == list("abc")
    assert run_python(model, [{"x": value} for value in [*stored, None]]) == list("abc")


@pytest.mark.parametrize(
    ("cells", "bad"),
    [
        (["1.5", "2.5"], ["abc", "1,5", "$3", "1.2.3", "3-5", "2 kg"]),
        (["1,000.5", "2.5"], ["1,5", "0,126", "1.234,5"]),
        (["13/01/2024", "14/01/2024"], ["03/13/2024", "30/02/2024", "soon", "2024", "1/1/24"]),
        (["13/01/2024 10:00", "14/01/2024"], ["13/01/2024 10:00 +0500", "13/01/2024 10:00:00-08"]),
        (["2024-01-13", "2024-01-14"], ["13/01/2024", "2024-13-01", "2024-01-13 noon", "5"]),
        (["06:00", "18:00"], ["noon", "6", "6:00x"]),
    ],
)
def test_a_value_that_does_not_fit_gets_no_prediction(tmp_path, database, cells, bad):
    model = train(tmp_path, table_of(cells, "ab")).model
    for value in bad:
        try:
            assert scored(database, model, [value, cells[1]], "TEXT") == [None, "b"], value
        except (psycopg.DataError, duckdb.ConversionException):
            assert database.dialect in ("postgresql", "duckdb")
        with pytest.raises(ValueError, match="is not written as"):
            run_python(model, [{"x": value}])


@pytest.mark.parametrize("values", [("p", "q"), (1, 2)])
def test_sqlite_does_not_take_an_absent_column_for_text(values):
    model = learn_rows(zip(values, "ab", strict=True))
    with connect("sqlite") as database:
        database.load(["other"], [["p"]])
        assert database.score(export(model, "sql")) == [None]
        with pytest.raises(sqlite3.OperationalError, match="no such column"):
            database.score(export(model, "sql", dialect="sqlite"))


def test_postgresql_cleans_each_column_once_a_row(tmp_path, public_data):
    text = "sex,a,b,c,d,e,f,g,y\n" + (public_data / "abalone.data").read_text()
    trained = train(tmp_path, text, "--preset", "c45", "--relabel", 3)
    with connect("postgresql") as database:
        assert trained.sql(database) == trained.predict()
        database.cursor.execute(f"EXPLAIN VERBOSE SELECT {export(trained.model, 'sql')} FROM cases")
        plan = "\n".join(line for (line,) in database.cursor.fetchall())
    # A plan shows an expression where it is computed, and again where it is passed on.
    assert 0 < plan.count("#div/0!") <= 2 * len(trained.model.tested())


def test_text_among_fractions_is_an_unseen_category(database):
    frame = pd.DataFrame({"x": pd.Series([0.5, 2.5, 2.5, None], dtype=object), "y": list("abbc")})
    model = learn(frame, ["categorical"])
    assert scored(database, model, ["0.5", "other", ""], "TEXT") == list("abc")
