"""Particular files, for which every door must give the answer of `id3core predict`."""

import io
from datetime import timedelta

import numpy as np
import pandas as pd
import pytest

from id3core import ID3Classifier, InputError
from id3core.export import export
from tests.agreement.doors import Trained, table_of, train
from tests.export.models import run_python
from tests.runs import ROOT

ADULT = (
    "age,workclass,fnlwgt,education,years,marital,occupation,relationship,race,sex,gain,loss,"
    "hours,country,y\n"
)
TABLES = {
    "case": table_of(["Red", "red", "RED", "Blue", "BLUE", "Green"], "aaabbc"),
    "1 and 1.0": table_of(["1", "1.0", "2", "2.0", "more"], "aabbc"),
    "spaced header": "k, x, y\nsame, 1, a\nsame, 2, b\nother, 1, c\nother, 2, c\n",
    "spaced quotes": 'k, x, y\n1, "Le Puy", a\n1, Bern, b\n1, "Bern", b\n',
    "thousands": table_of(["8,626.13", "950.10", "1,200.00", "20.5"], "abcd"),
    "dollars": table_of(["$86.42", "$9.10", "$100.00", "$20.50"], "abcd"),
    "decimal comma": table_of(["0,126", "0,9", "0,13", "2,5"], "abcd"),
    "day first": table_of(["24/01/2024 06:32", "24/01/2024 18:00", "02/03/2023 00:00"], "abc"),
    "zones": table_of(["2024-01-01T20:00:00-08:00", "2024-01-02T01:00:00+00:00"], "ab"),
    "booleans": table_of(["TRUE", "FALSE"], ["yes", "no"]),
    "the region NA": table_of(["NA", "EU", "EU", "AS"], "abbc"),
    "Turkish": table_of(["İzmir", "Izmir", "IZMIR"], "abb"),
    "padded codes": table_of(["02134", "10001", "00501"], "abc"),
}


@pytest.mark.parametrize("name", TABLES)
def test_the_raw_training_file(tmp_path, database, name):
    trained = train(tmp_path, TABLES[name], "--numeric", "threshold")
    expected = [row[list(row)[-1]].strip() for row in trained.rows()]
    assert trained.predict() == trained.python() == trained.estimator() == expected
    assert trained.sql(database) == expected


def test_adult_with_a_space_after_each_comma(tmp_path, public_data, database):
    text = ADULT + (public_data / "adult.data").read_text().rstrip() + "\n"
    trained = train(tmp_path, text, "--preset", "c45")
    expected = trained.predict()
    assert trained.sql(database) == expected
    if database.dialect == "sqlite":
        assert trained.python() == trained.estimator() == expected
        frame = pd.read_csv(trained.table)
        assert ID3Classifier.load(trained.model_file).score(frame, frame["y"]) > 0.85


def test_one_list_of_missing_markers(tmp_path, database):
    cells, labels = ["1"] * 10 + ["2"] * 10 + [""] * 5, ["no"] * 20 + ["yes"] * 5
    later = train(tmp_path, table_of(cells, labels), "--categorical", "x").with_table(
        table_of(["-", "NA", "null", "?", "other", "1"], "......")
    )
    expected = ["no", "yes", "yes", "yes", "no", "no"]
    assert later.predict() == later.python() == later.estimator() == later.sql(database) == expected


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_model_reads_its_files_alike_in_every_door(tmp_path, database, version):
    stem = ROOT / "tests/fixtures/model-format-1-from-file"
    stored = stem.with_name(f"model-format-{version}-from-file.json")
    (model := tmp_path / "model.json").write_bytes(stored.read_bytes())
    trained = Trained(stem.with_name(f"{stem.name}-rows.csv"), model, ";")
    expected = pd.read_csv(f"{stem}-predictions.csv")["prediction"].tolist()
    assert trained.predict() == trained.python() == trained.sql(database) == expected
    assert trained.estimator(dtype=str) == expected


@pytest.mark.parametrize(
    ("cells", "flags", "message"),
    [
        (["None", "Mild", ""], [], "keep_default_na=False"),
        (["038.9", "38.9", "250.1"], [], "dtype=str"),
        (["2.900", "1.250", "3.100"], ["--decimal", ","], "dtype=str"),
        (["2.000", "800", "15.000"], ["--decimal", ","], "dtype=str"),
        (["12345678901234567", "12345678901234568", ""], ["--categorical", "x"], "dtype=str"),
    ],
)
def test_what_pandas_has_lost_is_refused_with_a_remedy(tmp_path, cells, flags, message):
    trained = train(tmp_path, table_of(cells, "abc"), "--numeric", "threshold", *flags)
    with pytest.raises(InputError, match=message):
        trained.estimator()
    assert trained.estimator(dtype=str, keep_default_na=False) == trained.predict() == list("abc")


def test_long_numbers_stay_on_their_edges_when_pandas_misreads_them(tmp_path):
    numbers = np.sort(np.random.default_rng(0).random(101)).tolist()
    trained = train(tmp_path, table_of(numbers, "ab" * 50 + "a"), "--bins", 100)
    assert trained.estimator() == trained.predict()


@pytest.mark.parametrize(
    "column",
    [
        pd.Series(pd.to_timedelta(np.arange(40) * 37, unit="s")),
        pd.Series(pd.date_range("2024-02-28", periods=41, freq="7h250123us")),
    ],
    ids=["durations", "instants"],
)
def test_parquet_in_any_unit(tmp_path, column):
    frame = pd.DataFrame({"x": column, "y": np.arange(len(column)) // 5 % 2})
    coarse = frame.assign(x=column.dt.as_unit("s" if column.dtype.kind == "m" else "us"))
    coarse.to_parquet(first := io.BytesIO())
    trained = train(tmp_path, first.getvalue(), "--bins", 8)
    expected = trained.predict()
    frame = frame.assign(x=column.dt.as_unit("ns"))
    frame.to_parquet(trained.table)
    assert trained.predict() == expected and len(set(expected)) == 2
    assert ID3Classifier.load(trained.model_file).predict(frame).tolist() == expected
    assert run_python(trained.model, frame.to_dict("records")) == expected


def test_a_loaded_estimator_takes_typed_values_too(tmp_path):
    text = "day;x;at;y\n13/01/2024;0,5;06:00;a\n14/01/2024;0,5;06:00;b\n"
    text += "14/01/2024;1.234,5;06:00;c\n14/01/2024;0,5;18:00;d\n"
    trained = train(tmp_path, text, "--numeric", "threshold", delimiter=";")
    frame = pd.DataFrame(
        {
            "DAY": pd.to_datetime(["2024-01-13", *["2024-01-14"] * 3]),
            "x": [0.5, 0.5, 1234.5, 0.5],
            "at": [timedelta(hours=hours) for hours in (6, 6, 6, 18)],
        }
    )
    assert ID3Classifier.load(trained.model_file).predict(frame).tolist() == list("abcd")
    assert run_python(trained.model, frame.to_dict("records")) == list("abcd")


def test_a_clean_table_gets_plain_sql(tmp_path):
    text = (ROOT / "examples/tennis.csv").read_text().replace("PlayTennis", "y")
    sql = export(train(tmp_path, text).model, "sql")
    assert "WHEN \"Outlook\" = 'Overcast' THEN 'Yes'" in sql and "(" not in sql


@pytest.mark.parametrize(
    ("cells", "flags"),
    [(["2024-001", "2024-200"], ["--date-format", "%Y-%j"]), (["2024-W01-1", "2024-W09-1"], [])],
)
def test_a_form_that_sql_cannot_read_is_refused(tmp_path, cells, flags):
    trained = train(tmp_path, table_of(cells, "ab"), "--dates", "x", *flags)
    with pytest.raises(InputError, match='SQL cannot read the column "x"'):
        export(trained.model, "sql", dialect="sqlite")
    assert trained.python() == list("ab")


@pytest.mark.parametrize(("header", "formats"), [("x,x,y", ["sql", "python"]), ("x,X,y", ["sql"])])
def test_a_repeated_name_is_refused(tmp_path, header, formats):
    model = train(tmp_path, f"{header}\na,p,N\na,q,Y\n").model
    for format in formats:
        with pytest.raises(InputError, match="shares its name"):
            export(model, format)


def test_categories_that_have_become_dates_are_refused(tmp_path):
    trained = train(tmp_path, table_of(["2024-01-01", "2024-01-02"], "ab"), "--categorical", "x")
    with pytest.raises(InputError, match="dtype=str"):
        trained.estimator(parse_dates=["x"])


def test_a_float32_is_the_number_that_it_prints_as(tmp_path):
    trained = train(tmp_path, table_of([0.1, 0.2, 0.3], "aab"), "--bins", 2)
    assert run_python(trained.model, [{"x": np.float32(0.2)}]) == ["a"]
    assert trained.estimator(dtype={"x": np.float32}) == list("aab")


def test_a_model_from_pandas_knows_the_markers_of_its_file(tmp_path, database):
    trained = Trained(tmp_path / "table.csv", tmp_path / "model.json")
    trained.table.write_text("x,y\n male,a\n male,a\n female,b\nNA,c\n ?,d\n")
    frame = pd.read_csv(trained.table)
    ID3Classifier().fit(frame[["x"]], frame["y"]).save(trained.model_file)
    assert trained.predict() == trained.python() == trained.sql(database) == list("aabcd")
    assert trained.estimator() == trained.estimator(keep_default_na=False) == list("aabcd")
