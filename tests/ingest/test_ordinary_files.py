"""Files as other programs write them."""

import io
import uuid
from datetime import time, timedelta

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest

from id3core.errors import InputError
from id3core.ingest.prepare.dataset import prepare
from id3core.ingest.prepare.later_files import read_new_rows
from id3core.ingest.settings import ReadSettings
from tests.ingest.samples import CASES, as_csv, contents, one_column, parquet, values, workbook

DAY, HOUR = 86_400, 3600


@pytest.fixture
def case(prepared):
    return lambda name, **settings: prepared((CASES / name).read_bytes(), **settings)


def test_a_column_is_not_dropped_for_a_name_that_we_gave_it(case, prepared):
    table = case("first-column.data", header=False, target="column 3").table
    assert [column.name for column in table.attributes] == ["column 1", "column 2"]
    index = prepared(b",x,y\n" + (CASES / "first-column.data").read_bytes()).table
    assert [column.name for column in index.attributes] == ["x"]


@pytest.mark.parametrize(
    ("name", "target", "rows", "skipped"),
    [("three-header-rows.tab", "go", 4, "2 further header rows"), ("survey.csv", "Buys", 8, "1 f")],
)
def test_further_header_rows(case, name, target, rows, skipped):
    result = case(name, target=target)
    assert (len(result.table), result.table.target.values) == (rows, ("no", "yes"))
    assert result.profile.notes[0].startswith(f"Skipped {skipped}")
    assert len(case(name, target=target, header_rows=1).table) > rows


@pytest.mark.parametrize("units", ["kg,m/s,", "[kg],(m/s),-", "kg,,label"])
def test_a_row_of_units_is_skipped_in_later_files_too(prepared, save, units):
    text = f"a,b,y\n{units}\n1.5,2,N\n2.5,3,Y\n3.5,4,N\n4.5,5,Y\n"
    table = prepared(text).table
    assert contents(table)["a"] == [1.5, 2.5, 3.5, 4.5]
    specs = [column.spec for column in table.attributes]
    assert len(read_new_rows(save(text), specs, table.file, ReadSettings(), 1).cells) == 4


@pytest.mark.parametrize("first", ["rare,,Z", "a,odd,Z", "?,,Z", "one,two,N"])
def test_an_unusual_first_row_is_still_a_row(prepared, first):
    assert len(prepared(f"p,q,y\n{first}\n" + "a,c,N\nb,d,Y\n" * 20).table) == 41


def test_a_later_row_of_unseen_values_is_not_a_header(prepared, save):
    text = "p,q,r,y\n" + "a,c,e,N\nb,d,f,Y\n" * 5
    table = prepared(text).table
    later = save(text.replace("y\n", "y\nnew,strange,odd,\n"))
    specs = [column.spec for column in table.attributes]
    assert len(read_new_rows(later, specs, table.file, ReadSettings(), 1).cells) == 11


def test_padded_codes_are_categories(case, prepared):
    assert case("postcodes.csv").table.attributes[0].values == ("00501", "02134", "07030", "10001")
    assert case("codes.csv").table.attributes[0].values == ("038.9", "250.1", "250.10", "38.9")
    assert case("postcodes.csv", numeric=["postcode"]).table.attributes[0].kind == "numeric"
    assert prepared(one_column(["0", "0.5", "10"])).table.attributes[0].kind == "numeric"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ((CASES / "r-na.csv").read_text(), ["NW", None, "SE", None]),
        ("x,size,y\nmale,1.5,N\nNA,NA,Y\nNa,2,Y\n", ["male", None, "Na"]),
        ("x,y\nNA,N\nEU,Y\n", ["NA", "EU"]),
        ('"x","y"\nNA,N\nEU,Y\n', ["NA", "EU"]),
        ('"x","size","y"\n"NA",NA,"N"\n"EU",2,"Y"\nNA,3,"Y"\n', ["NA", "EU", None]),
    ],
)
def test_na_is_missing_where_the_file_shows_it(prepared, text, expected):
    assert values(prepared(text).table.attributes[0]) == expected


def test_penguins(public_data):
    by_species = prepare([public_data / "penguins.csv"], ReadSettings(target="species")).table
    assert contents(by_species)["sex"].count(None) == 11
    by_sex = prepare([public_data / "penguins.csv"], ReadSettings(target="sex")).table
    assert (len(by_sex), by_sex.target.values) == (333, ("female", "male"))


def test_times_and_months_are_ordered(case, prepared):
    at = case("time-of-day.csv").table.attributes[0]
    assert (at.kind, values(at)[:2]) == ("time", [0, 2 * HOUR + 14 * 60])
    assert as_csv([at]).splitlines()[:3] == ["at", "00:00", "02:14"]
    months = prepared(one_column(["Feb-1970", "Jan-1970"])).table.attributes[0]
    assert values(months) == [31 * DAY, 0]
    rows = [
        ["at", "took", "y"],
        [time(6, 30), timedelta(hours=25), "N"],
        [time(18), timedelta(hours=2), "Y"],
    ]
    table = contents(prepared(workbook(a=rows)).table)
    assert (table["at"], table["took"]) == ([6.5 * HOUR, 18 * HOUR], [25 * HOUR, 2 * HOUR])


def test_keel(case):
    assert contents(case("keel.dat", target="Class").table)["Mass"] == [0.5, 9.5, 1.5, 8.5]


def test_arff_is_read_as_it_declares(prepared):
    text = ("% " + "word " * 20 + "\n") * 2000 + (
        "@relation r\n@attribute day date \"MM/dd/yyyy 'at' HH:mm\"\n@attribute x {Abc, ABC}\n"
        "@attribute n numeric\n@attribute y {Yes, YES}\n@data\n"
        "'01/02/1970 at 01:00',Abc,007,Yes\n'02/01/1970 at 00:00',ABC,8,YES\n"
    )
    assert contents(prepared(text).table) == {
        "y": ["Yes", "YES"],
        "day": [DAY + HOUR, 31 * DAY],
        "x": ["Abc", "ABC"],
        "n": [7, 8],
    }


def test_a_merged_cell_has_its_value_in_each_row(prepared):
    sheet = (book := openpyxl.Workbook()).active
    rows = [
        ["Title"],
        ["site", "x", "y"],
        ["north", 1, "N"],
        [None, 2, "Y"],
        ["south", 3, "Y"],
        ["Note"],
    ]
    for row in rows:
        sheet.append([None, *row])
    for cells in ("B1:D1", "B3:B4", "B6:D6"):
        sheet.merge_cells(cells)
    book.save(buffer := io.BytesIO())
    assert contents(prepared(buffer.getvalue()).table)["site"] == ["north", "north", "south"]


def test_parquets_categoricals_and_uuids(prepared):
    frame = pd.DataFrame({"x": pd.Categorical([3, 10]), "y": ["N", "Y"]})
    assert values(prepared(frame.to_parquet()).table.attributes[0]) == ["3", "10"]
    keys = pa.array([uuid.UUID(int=7).bytes, None], pa.uuid())
    table = prepared(parquet({"x": keys, "y": ["N", "Y"]})).table
    assert contents(table)["x"] == [str(uuid.UUID(int=7)), None]


@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
def test_rs_text_row_names(prepared, delimiter):
    rows = [f'"car {at * 7}"{delimiter}{at % 3}{delimiter}"{"NY"[at % 2]}"\n' for at in range(12)]
    table = prepared(f'"x"{delimiter}"y"\n{"".join(rows)}').table
    assert contents(table) == {"y": list("NY" * 6), "x": [0, 1, 2] * 4}


@pytest.mark.parametrize("version", [114, 118])
def test_a_stata_file_is_named_as_one(prepared, version):
    pd.DataFrame({"x": [1], "y": [2]}).to_stata(buffer := io.BytesIO(), version=version)
    with pytest.raises(InputError, match=r"a data file of Stata.*Export it as CSV"):
        prepared(buffer.getvalue())


def test_an_spss_file_is_named_as_one(prepared):
    with pytest.raises(InputError, match="a data file of SPSS"):
        prepared(b"$FL2@(#) SPSS DATA FILE" + bytes(100))


def test_a_short_header_above_numbers_is_not_taken_for_row_names(prepared):
    with pytest.raises(InputError, match="4 fields where the header has 3"):
        prepared("a\tb\ty\n" + "".join(f"0.{at}\t3\tno\tlate\n" for at in range(9)))


def test_a_record_that_is_merged_over_two_rows_is_one_row(prepared):
    sheet = (book := openpyxl.Workbook()).active
    for row in (["x", None, "y"], ["a", None, "N"], [], ["b", None, "Y"]):
        sheet.append(row)
    for cells in ("A2:B3", "C2:C3"):
        sheet.merge_cells(cells)
    book.save(buffer := io.BytesIO())
    assert contents(prepared(buffer.getvalue()).table) == {"y": ["N", "Y"], "x": ["a", "b"]}


@pytest.mark.parametrize("row", ["---,----,-", "How old?,1. Do you like it?,Would you buy?"])
def test_rules_and_questions_are_header_rows(prepared, row):
    rows = "".join(f"{20 + at},{at % 5},{'NY'[at % 2]}\n" for at in range(20))
    assert prepared(f"age,q1,y\n{row}\n{rows}").table.target.values == ("N", "Y")


def test_a_doubtful_first_row_is_kept_with_a_note(prepared):
    result = prepared("doors,y\nmore,vgood\n" + "2,bad\n3,good\n" * 10)
    assert len(result.table) == 21
    assert 'Line 2 alone has the class "vgood"' in result.profile.notes[-1]


def test_a_listed_column_keeps_its_na(prepared):
    table = prepared("x,size,y\nNA,1.5,N\nZA,NA,Y\n", categorical=["x"]).table
    assert contents(table)["x"] == ["NA", "ZA"]


def test_amounts_of_a_fixed_width_are_numbers(prepared):
    amounts = [at * 1.25 for at in range(20)]
    assert (
        values(prepared(one_column(f"{x:05.2f}" for x in amounts)).table.attributes[0]) == amounts
    )


@pytest.mark.parametrize(("header", "target"), [("0,1,2", "2"), ("<body weight>,[id],y", "y")])
def test_odd_headers_are_headers(prepared, header, target):
    assert len(prepared(f"{header}\n3,1,2\n5,6,1\n7,1,2\n", target=target).table) == 3
