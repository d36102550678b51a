import bz2
import gzip
import lzma
from datetime import date

import pyarrow as pa
import pytest

from id3core.errors import InputError
from id3core.ingest import limits
from id3core.ingest.prepare.dataset import prepare
from id3core.ingest.settings import ReadSettings
from tests.ingest.samples import contents, open_document, parquet, values, workbook, zipped

CLEAN = "town,size,y\nZürich,1.5,N\nLe Puy,20,Y\nZürich,,Y\n"
HEADERLESS = CLEAN.split("\n", 1)[1]
TABLE = {"y": ["N", "Y", "Y"], "town": ["Zürich", "Le Puy", "Zürich"], "size": [1.5, 20, None]}
COLUMNS = ["town", "size", "y"]
ARFF = """% by hand
@RELATION towns
@attribute town {Zürich, 'Le Puy'}
@attribute 'size' REAL
@attribute y {N,Y}
@data
Zürich,1.5,N % first
"Le Puy", 20, Y
{1 ?, 2 Y}
"""


SHEET = [COLUMNS, ["Zürich", 1.5, "N"], ["Le Puy", 20, "Y"], ["Zürich", None, "Y"]]
TWINS = {
    "clean": (CLEAN, [2, 3, 4]),
    "crlf": (CLEAN.replace("\n", "\r\n"), [2, 3, 4]),
    "cr": (CLEAN.replace("\n", "\r"), [2, 3, 4]),
    "no final newline": (CLEAN.strip(), [2, 3, 4]),
    "bom": (CLEAN.encode("utf-8-sig"), [2, 3, 4]),
    "cp1252": (CLEAN.encode("cp1252"), [2, 3, 4]),
    "utf-16 tabs": (CLEAN.replace(",", "\t").encode("utf-16"), [2, 3, 4]),
    "decomposed": (CLEAN.replace("ü", "u\u0308"), [2, 3, 4]),
    "decimal comma": (CLEAN.replace(",", ";").replace(".", ","), [2, 3, 4]),
    "sep line": ("sep=|\n" + CLEAN.replace(",", "|"), [3, 4, 5]),
    "spaces": (CLEAN.replace(",", " , "), [2, 3, 4]),
    "spaced quotes": ('town, size, y\nZürich, 1.5, "N"\n "Le Puy", 20, Y\nZürich, , Y', [2, 3, 4]),
    "whitespace": ('town  size y\n Zürich 1.5\tN\n"Le Puy" 20 Y \nZürich ? Y\n', [2, 3, 4]),
    "title": ("Towns by y, 2024\n\n" + CLEAN, [4, 5, 6]),
    "padded title": ("Towns,,\nTarget,y,\n,,\n" + CLEAN, [5, 6, 7]),
    "comments": ("# town,size,y\n" + CLEAN.replace("N\n", "N\n# checked\n"), [3, 5, 6]),
    "blank rows": (CLEAN.replace("y\n", "y\n\n").replace("N\n", "N\n,,\n") + "\n", [3, 5, 6]),
    "line of spaces": (CLEAN.replace("N\n", "N\n  \n"), [2, 4, 5]),
    "trailing delimiter": (CLEAN.replace("\n", ",\n"), [2, 3, 4]),
    "trailing delimiter in rows": ("town,size,y\n" + HEADERLESS.replace("\n", ",\n"), [2, 3, 4]),
    "repeated header": (CLEAN.replace("N\n", "N\ntown,size,y\n"), [2, 4, 5]),
    "totals": (CLEAN + "Total,21.5,3\n", [2, 3, 4]),
    "gzip": (gzip.compress(CLEAN.encode()), [2, 3, 4]),
    "bzip2": (bz2.compress(CLEAN.encode()), [2, 3, 4]),
    "xz": (lzma.compress(CLEAN.encode()), [2, 3, 4]),
    "zip": (zipped({"a/t.csv": CLEAN, "__MACOSX/._t.csv": "", "README": "hi"}), [2, 3, 4]),
    "arff": (ARFF, [7, 8, 9]),
    "xlsx": (workbook(notes=[["About"]], data=[[], ["Towns"], *SHEET]), [4, 5, 6]),
    "ods": (open_document(line.split(",") for line in CLEAN.splitlines()), [2, 3, 4]),
    "parquet": (parquet(TABLE | {"size": pa.array(TABLE["size"], pa.float32())}), [1, 2, 3]),
}


@pytest.mark.parametrize("form", TWINS)
def test_a_file_reads_like_its_clean_twin_and_keeps_its_line_numbers(prepared, form):
    content, lines = TWINS[form]
    result = prepared(content)
    assert contents(result.table) == TABLE
    assert result.origin.line.tolist() == lines


def test_every_skipped_line_is_reported(prepared):
    text = "Towns\n" + CLEAN.replace("N\n", "N\n# checked\n,,\nBern,1,\n")
    assert prepared(text).profile.notes[:4] == [
        'Skipped 1 line above the table: line 1 ("Towns").',
        "Skipped 1 comment, on line 4.",
        "Skipped 1 blank row, on line 5.",
        "Left out 1 row with no target, on line 6.",
    ]


@pytest.mark.parametrize(
    "content, settings",
    [
        (HEADERLESS, {}),
        (HEADERLESS.replace("\n", ",\n"), {}),
        ("|a comment\n" + HEADERLESS, {}),
        (CLEAN, {}),
        ("size,y\n" + HEADERLESS, {}),
        ("a,b,c\n" + HEADERLESS, {"header": True}),
        ("a,b,c\n" + HEADERLESS, {"skip_lines": 1, "delimiter": "comma"}),
        (HEADERLESS.encode("cp850"), {"encoding": "cp850"}),
    ],
)
def test_columns_names_the_fields(prepared, content, settings):
    assert contents(prepared(content, columns=COLUMNS, **settings).table) == TABLE


def test_a_value_that_equals_a_column_name_is_not_a_header(prepared):
    assert len(prepared("n,y\ny,n\nn,y\n", columns=["x", "y"], header=False).table) == 3
    assert len(prepared("n,y\ny,n\nn,y\n", columns=["x", "y"]).table) == 3
    assert len(prepared("x,y\nx,n\nx,y\no,y\n").table) == 3
    with pytest.raises(InputError, match="the columns are a, b"):
        prepared("a,b\nn,y\ny,n\nn,y\n")


def test_a_header_that_columns_does_not_match_is_not_taken_for_a_row(prepared):
    with pytest.raises(InputError, match="line 1: this looks like a header"):
        prepared("colour,label\n" + "red,N\nblue,Y\n" * 5, columns=["x", "y"])


@pytest.mark.parametrize("first", ["#", "% paid", ""])
def test_a_header_may_start_like_a_comment(prepared, first):
    assert values(prepared(f"{first},x,y\n1,a,Y\n2,b,N\n").table.target) == ["Y", "N"]


def test_rs_unnamed_row_numbers_get_a_column(prepared):
    table = prepared('"x" "y"\n"1" 5 "N"\n"2" 7 "Y"\n').table
    assert contents(table) == {"y": ["N", "Y"], "column 1": [1, 2], "x": [5, 7]}


def test_lines_are_counted_through_values_with_line_breaks(prepared):
    result = prepared('"long\nname",y\n"a\nb",N\n"6"" pipe, bent",Y\n')
    assert contents(result.table)["long name"] == ["a\nb", '6" pipe, bent']
    assert result.origin.line.tolist() == [3, 5]


def test_a_carriage_return_ends_a_line_unless_it_is_quoted(prepared):
    assert contents(prepared('x,y\n"a\rb",N\rc,Y\nd,Y\n').table)["x"] == ["a\rb", "c", "d"]


def test_names_match_whatever_their_case_and_spacing_unless_ambiguous(prepared):
    assert prepared("x,Has Loan\na,N\n", target="has_loan").table.target.name == "Has Loan"
    assert prepared("ab,AB\na,N\n", target="AB").table.target.values == ("N",)
    with pytest.raises(InputError, match='any of the columns "ab", "AB"'):
        prepared("ab,AB\na,N\n", target="Ab")
    assert list(contents(prepared("x,x,y\na,b,N\n").table)) == ["y", "x", "x (2)"]


@pytest.mark.parametrize(
    "content, message",
    [
        (CLEAN + "a,1,N,extra\n", "line 5: 4 fields where the header has 3"),
        (CLEAN + "a,N\n", "line 5: 2 fields where the header has 3"),
        ("x,y\n1,5,N\n2,5,N\n7,5,Y\n", "line 2: 3 fields where the header has 2"),
        ("x,y\n" + "a,N\n" * 500 + "a\n", "line 502: 1 field where"),
        ('x,y\na,"N\nb,Y\n', "line 2: a quote opens"),
        ("x,y\n" + "a,N\n" * 200 + 'a,"N\nb,Y\nc,"Y\nd,N\n', "line 202: a quote opens"),
        ('x,y\na,N\nb,"Y\n', "line 3: a quote opens"),
        ('x,y\na,N\nb,"Y', "line 3: a quote opens"),
        ('x,y\n"a\nb",N\n# note\n  \nc\n', "line 6: 1 field where"),
        ("", "the file is empty"),
        ("x,y\n", "no rows below the header"),
        (b"x,y\n\0\1", "line 2: a NUL byte"),
        ("<!DOCTYPE html><p>", "HTML"),
        (gzip.compress(CLEAN.encode())[:-9], "cannot be unpacked"),
        (zipped({"a.csv": CLEAN, "b.csv": CLEAN}), "holds a.csv, b.csv"),
        (parquet(TABLE)[:-20], "not readable as Parquet"),
        (parquet({"x": [[1]], "y": ["N"]}), 'the column "x" is of type list'),
        (workbook(a=SHEET, b=SHEET), 'any of the sheets "a", "b"'),
        (ARFF + "Bern,1,N\n", 'line 10: "Bern" is not a declared value'),
        (ARFF + "Zürich,1\n", "line 10: 2 values for 3 attributes"),
        ("y" + ",x" * 20_000 + "\n", "20,001 columns"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_bad_files_are_refused_with_their_name_and_the_cause(prepared, content, message):
    with pytest.raises(InputError, match=f"^table.csv.*{message}"):
        prepared(content)


def test_a_small_file_that_unpacks_without_end_is_refused_early(prepared, monkeypatch):
    monkeypatch.setattr(limits, "ANY_RATIO_BYTES", 1000)
    packed = gzip.compress(b"a" * 10**6)
    with pytest.raises(InputError, match=f"limit of {200 * len(packed):,} bytes"):
        prepared(packed)


def test_size_limits(prepared, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    for packed in (gzip.compress(b"a" * 1001), zipped({"a": "a" * 1001})):
        with pytest.raises(InputError, match="unpacks to more than the limit"):
            prepared(packed)
    monkeypatch.setattr(limits, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="larger than the limit"):
        prepared(CLEAN)


def test_typed_formats_keep_their_dates_numbers_and_nominal_values(prepared):
    rows = [["day", "x", "y"], [date(1970, 1, 2), 1.234, 1], [date(1970, 1, 3), 5, 2]]
    expected = {"y": ["1", "2"], "day": [86_400, 172_800], "x": [1.234, 5]}
    assert contents(prepared(workbook(a=SHEET, b=rows), sheet="b").table) == expected
    columns = {"day": [rows[1][0], rows[2][0]], "x": [1.234, 5], "y": [1.0, 2.0]}
    assert contents(prepared(parquet(columns)).table) == expected
    nominal = "@relation r\n@attribute x {1,2}\n@attribute y {N,Y}\n@data\n1,N\n2,Y\n"
    assert values(prepared(nominal).table.attributes[0]) == ["1", "2"]


@pytest.mark.parametrize("cell, number", [("1.234", 1234), (1.234, 1.234)])
def test_a_decimal_comma_in_a_sheet_bears_on_typed_text_only(prepared, cell, number):
    table = prepared(workbook(a=[["a", "b", "y"], ["0,5", cell, "N"]])).table
    assert contents(table) == {"y": ["N"], "a": [0.5], "b": [number]}


def test_parts_are_matched_by_name(save):
    files = [save(CLEAN), save(parquet({"Y": ["N"], "size": [3], "town": ["Bern"]}), "b")]
    result = prepare(files, ReadSettings(target="y"))
    assert contents(result.table)["size"] == [1.5, 20, None, 3]
    assert result.origin.file.tolist() == [0, 0, 0, 1]
    assert result.origin.line.tolist() == [2, 3, 4, 1]
    with pytest.raises(InputError, match="All parts need the same columns"):
        prepare([files[0], save("town,size,y,z\na,1,N,2\n", "c")], ReadSettings(target="y"))


def test_two_thousand_columns(prepared):
    header = ",".join(f"x{at}" for at in range(2000))
    table = prepared(f"{header},y\n" + "1.5,a," * 1000 + "N\n" + "2,b," * 1000 + "Y\n").table
    assert [column.kind for column in table.attributes] == ["numeric", "categorical"] * 1000
