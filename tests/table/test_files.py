"""The audited files read back as they were written, and a bad edit is named."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from id3core.errors import InputError
from id3core.ingest.prepare.dataset import prepare
from id3core.ingest.prepare.raw import write_table
from id3core.ingest.settings import ReadSettings
from id3core.model.encoder import fit_attributes
from id3core.model.options import Options
from id3core.study.bins_file import Bin, list_bins, read_bins
from id3core.study.tables import write_rows
from id3core.table.file import read_table
from id3core.table.read import read_columns
from id3core.table.spec import ColumnSpec
from id3core.table.splits import make_splits
from id3core.table.splits_file import check_own_splits, read_splits, write_splits
from id3core.table.table import Column
from id3core.table.write import write_columns

FORMATS = pytest.mark.parametrize("suffix", [".csv", ".parquet"])
TEXTS = st.text(st.sampled_from(" \t\r\n,\"'=+-@a1.é﻿"), min_size=1, max_size=4)
MICROSECONDS = {"date": 6 * 10**16, "time": 10**12}


@st.composite
def columns(draw):
    def cells(values):
        return draw(st.lists(values, min_size=4, max_size=4))

    names = draw(
        st.lists(TEXTS.map("x".__add__) | st.just("=y"), min_size=4, max_size=4, unique=True)
    )
    values = draw(st.lists(TEXTS, min_size=1, max_size=4, unique=True))
    found = [
        Column.categorical(names[0], np.array(cells(st.integers(-1, len(values) - 1))), values),
        Column.numeric(names[1], np.array(cells(st.floats(allow_infinity=False)))),
    ]
    for name, (kind, most) in zip(names[2:], MICROSECONDS.items(), strict=True):
        whole = st.integers(-most // 10**6, most // 10**6).map(float)
        fine = st.integers(-(10**12), min(most, 4 * 10**15)).map(lambda ticks: ticks / 10**6)
        found.append(
            Column(ColumnSpec(name, kind), np.array(cells(whole | fine | st.just(np.nan))))
        )
    return found


@FORMATS
@settings(max_examples=150)
@given(columns())
def test_columns_read_back_exactly(tmp_path_factory, suffix, written):
    path = tmp_path_factory.getbasetemp() / f"columns{suffix}"
    write_columns(path, written)
    for read, column in zip(read_columns(path, [c.spec for c in written]), written, strict=True):
        np.testing.assert_array_equal(read.data, column.data)


@pytest.fixture
def prepared(tmp_path):
    lines = [
        f"{'ab'[n % 2]},p{n % 13 if n % 7 else ''},{n % 5 / 3},2024-01-{n % 20 + 1:02},{n % 20}:30"
        for n in [*range(40), 1, 2]
    ]
    (tmp_path / "source.csv").write_text("\n".join(["y,who,x,day,at", *lines]).replace(",p,", ",,"))
    return lambda **keys: prepare([tmp_path / "source.csv"], ReadSettings(target="y", **keys))


@FORMATS
@pytest.mark.parametrize(
    "keys", [{}, {"duplicates": "apart"}, {"group": "who"}, {"group": "x", "keep": ("x",)}]
)
def test_a_table_reads_back_with_its_groups_and_bins(prepared, tmp_path, suffix, keys):
    table = (source := prepared(**keys)).table
    write_table(tmp_path / f"table{suffix}", source)
    read = read_table(tmp_path / f"table{suffix}")
    assert [column.spec for column in read.columns] == [column.spec for column in table.columns]
    assert read.file == table.file and (read.groups is None) == ("duplicates" in keys)
    np.testing.assert_array_equal(read.groups, table.groups)
    write_rows(tmp_path / "bins.csv", Bin._fields, list_bins(table, Options()))
    assert read_bins(tmp_path / "bins.csv", read) == fit_attributes(table, Options())


def edited(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, 1))
    return path


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (b"\nb,", b"\nB,", 'line 3: "y" is "B", but must be one of "a", "b". Did you mean "b"'),
        (b"\nb,", b"\n,", 'line 3: "y" is empty'),
        (b"\nb,", b"\n\xe9,", "line 3: this is not UTF-8"),
        (b",0,", b",zero,", 'line 2: "zero" is not a number'),
        (b",0,", b",inf,", 'line 2: "x" is infinite'),
        (b"2024-01-02", b"02/01/2024", 'line 3: "day" is "02/01/2024", but must be a date'),
        (b"01:30", b"1.30", 'line 3: "at" is "1.30", but must be a time'),
        (b",01:30", b"", "line 3: 4 fields where the header has 5"),
        (b"y,who,x,day,at", b"y;who;x;day;at", "Save it with commas"),
        (b"day", b"Day", 'lacks the column "day"'),
    ],
)
def test_a_bad_table(prepared, tmp_path, old, new, complaint):
    write_table(tmp_path / "table.csv", prepared())
    with pytest.raises(InputError, match=complaint):
        read_table(edited(tmp_path / "table.csv", old, new))


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        (["x,1,,,1,0", "x,2,,2,,0"], 'line 3: "above" must equal'),
        (["x,1,,,2,0", "x,2,,2,1,0", "x,3,,1,,0"], 'line 3: "up_to" must be greater'),
        (["x,1,,,2,0"], "line 2: .* must be empty in an attribute's last bin"),
        (["x,1,,,one,0"], 'line 2: "up_to" is "one", not a number'),
        (["x,1,,,,0"], 'no bins for "day"'),
        (["who,1,,,,0"], '"attribute" is "who", but must be one of'),
    ],
)
def test_bad_bins(prepared, tmp_path, lines, complaint):
    header = "attribute,bin,interval,above,up_to,rows"
    (tmp_path / "bins.csv").write_text("\n".join([header, *lines]))
    with pytest.raises(InputError, match=complaint):
        read_bins(tmp_path / "bins.csv", prepared().table)


@FORMATS
def test_splits_read_back(prepared, tmp_path, suffix):
    splits = make_splits(table := prepared().table, 0, 0.1, 12, 2)
    write_splits(path := tmp_path / f"splits{suffix}", splits)
    np.testing.assert_array_equal(read_splits(path, len(table)), splits)
    check_own_splits(path, splits, table, needs_validation=True)


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("1,0,validation,0 1,1,1,1", "each repeat must list all 3 rows"),
        ("2,0,validation,0 2,1,1,1 2,2,2,2", "each repeat must list all 3 rows"),
        ("1,1,validation,0 1,2,1,1 1,3,2,2", 'line 4: "row" must be a whole number from 0 to 2'),
        ("0,0,validation,0 0,1,1,1 0,2,2,2", '"repeat" must be a whole number from 1'),
        ("1,0,0,0 1,1,1,1 1,2,2,2", 'line 2: "fold" must be "training", "validation" or'),
        ("1,0,validation,0 1,1,1,1 1,2,1,2", "no rows in fold 2"),
        ("1,0,validation,0 1,1,1,1 1,2,2,1", 'two rows the same "order"'),
        ("1,0,1,0 1,1,1,1 1,2,2,2", 'no "validation" rows, but a learner prunes'),
        ("1,0,validation,0 1,1,1,1 1,2,2,2", "separates rows 1 and 2, which `group`"),
    ],
)
def test_bad_splits(prepared, tmp_path, lines, complaint):
    table = replace(prepared().table.take(slice(3)), groups=np.array([0, 1, 1]))
    (path := tmp_path / "splits.csv").write_text(
        "\n".join(["repeat,row,fold,order", *lines.split()])
    )
    with pytest.raises(InputError, match=complaint):
        check_own_splits(path, read_splits(path, 3), table, needs_validation=True)
