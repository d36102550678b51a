import csv
import io
from datetime import datetime

import numpy as np
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from polars.exceptions import ShapeError

from id3core.table.formulas import escape_formula, unescape_formula
from id3core.table.spec import ColumnSpec
from id3core.table.table import Column
from id3core.table.write import write_columns
from tests.ingest.samples import as_csv, contents, values

MIXED = [
    Column.categorical("c", np.array([1, -1, 0], np.int8), ('6" pipe', "a b")),
    Column.numeric("x", np.array([10.0, np.nan, 1e-7])),
    Column.numeric("n", np.array([1, -2, 2**60])),
    Column(ColumnSpec("day", "date"), np.array([86_400, np.nan, -86_400])),
]


def texts(name, cells):
    return Column.categorical(name, np.arange(len(cells)), tuple(cells))


def test_csv(tmp_path):
    write_columns(tmp_path / "new" / "t.csv", MIXED)
    assert (tmp_path / "new" / "t.csv").read_text() == (
        f'c,x,n,day\na b,10,1,1970-01-02\n,,-2,\n"6"" pipe",1e-7,{2**60},1969-12-31\n'
    )


def test_parquet(tmp_path):
    write_columns(tmp_path / "t.parquet", MIXED)
    assert pq.read_table(tmp_path / "t.parquet").to_pydict() == {
        "c": ["a b", None, '6" pipe'],
        "x": [10, None, 1e-7],
        "n": [1, -2, 2**60],
        "day": [datetime(1970, 1, 2), None, datetime(1969, 12, 31)],
    }


def test_no_rows(tmp_path):
    empty = [column.take(slice(0)) for column in MIXED]
    assert as_csv(empty) == "c,x,n,day\n"
    write_columns(tmp_path / "t.parquet", empty)
    assert pq.read_table(tmp_path / "t.parquet").shape == (0, 4)


def test_times_infinities_and_lone_gaps():
    assert as_csv([Column(ColumnSpec("t", "date"), np.array([61.0]))]) == "t\n1970-01-01T00:01:01\n"
    edges = Column.numeric("x", np.array([-np.inf, np.nan, -0.0, np.inf]))
    assert as_csv([edges]) == 'x\n-inf\n""\n0\ninf\n'


def test_formulas_stay_text_and_read_back_as_themselves(prepared):
    cells = ["=1+1", "@x", "-2+3", "'=a", "-3", "+", "it's"]
    text = as_csv([texts("=name", cells), texts("y", "N" * len(cells))])
    assert text == "'=name,y\n'=1+1,N\n'@x,N\n'-2+3,N\n''=a,N\n-3,N\n+,N\nit's,N\n"
    assert contents(prepared(text).table)["=name"] == cells


@given(
    st.lists(st.text("a=+-1.'\",\n é", max_size=5) | st.just("long," * 30), min_size=1),
    st.booleans(),
)
def test_any_text_survives(cells, alone):
    columns = [texts("a", cells), texts("b", cells[::-1])][: 1 if alone else 2]
    _, *rows = csv.reader(io.StringIO(as_csv(columns), newline=""))
    assert [row[0] for row in rows] == [escape_formula(cell) for cell in cells]
    assert [unescape_formula(row[-1]) for row in rows] == list(columns[-1].values)


@given(st.lists(st.floats(allow_nan=False), min_size=1))
def test_any_number_survives(numbers):
    _, *lines = as_csv([Column.numeric("x", np.array(numbers))]).split()
    assert [float(line) for line in lines] == numbers


def test_long_columns(tmp_path):
    whole = np.arange(600_000) % 256 - 128
    gappy = np.where(whole == 0, np.nan, whole)
    columns = [Column.numeric("a", whole.astype(np.int8)), Column.numeric("b", gappy)]
    write_columns(tmp_path / "t.csv", columns)
    expected = "a,b\n" + "".join(f"{n},{n or ''}\n" for n in whole.tolist())
    assert (tmp_path / "t.csv").read_text() == expected


def test_long_categorical_columns():
    labels = ("a", "b,c", "d" * 200)
    rng = np.random.default_rng(0)
    columns = [
        Column.categorical(f"c{at}", rng.integers(-1, size, 5000, np.int8), labels[:size])
        for at, size in enumerate([2, 2, 2, 3, 2, 0])
    ]
    _, *rows = csv.reader(io.StringIO(as_csv(columns)))
    assert rows == [[cell or "" for cell in row] for row in zip(*map(values, columns), strict=True)]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "t.csv").write_text("old")
    with pytest.raises(ShapeError):
        write_columns(tmp_path / "t.csv", [texts("a", "xy"), texts("b", "x")])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
