"""What was given, or learned in training, is not overridden by a cell or by another column."""

import pytest

from id3core.errors import InputError
from id3core.ingest.prepare.later_files import read_new_rows
from id3core.ingest.settings import ReadSettings
from tests.ingest.samples import contents, one_column, values

DAY = 86_400
DAY_FIRST, COMMAS = ["13/01/1970", "14/01/1970"], ["0,5", "1.234,5"]


@pytest.fixture
def later(prepared, save):
    def later(training, text, trained_with=None, **given):
        table = prepared(training, **trained_with or {}).table
        specs, path = [column.spec for column in table.attributes], save(text, "new.csv")
        return values(read_new_rows(path, specs, table.file, ReadSettings(**given), 1).columns[0])

    return later


@pytest.mark.parametrize("given", [{}, {"date_format": "%d/%m/%Y"}])
def test_one_odd_date_does_not_turn_the_others_round(later, given):
    odd = one_column(["01/11/2024", "02/10/2024", "03/13/2024"])
    with pytest.raises(InputError, match=r'line 4.*in the form %d/%m/%Y, but "03/13/2024"'):
        later(one_column(DAY_FIRST), odd, **given)
    with pytest.raises(InputError, match="line 2"):
        later(one_column(DAY_FIRST), one_column(["03/13/2024"]), **given)
    assert later(one_column(DAY_FIRST), one_column(["01/02/1970"]), date_format="%m/%d/%Y") == [DAY]


@pytest.mark.parametrize("training", [one_column(COMMAS), "x;y\n0,5;N\n1.234,5;Y\n"])
def test_one_odd_number_does_not_change_the_mark(later, training):
    with pytest.raises(InputError, match=r'line 3.*with a decimal comma, but "12\.5"'):
        later(training, one_column(["2.900", "12.5"]), {"decimal": ","})
    assert later(training, "x\n2.900\n") == [2900]


def test_a_file_from_another_program_must_show_its_mark(later):
    with pytest.raises(InputError, match=r"could be 2\.9 or 2900"):
        later("x;y\n0,5;N\n1,5;Y\n", one_column(["2.900"]))


@pytest.mark.parametrize(
    ("training", "cells", "expected"),
    [
        (DAY_FIRST, ["1970-01-02", "1970-02-01T00:00Z"], [DAY, 31 * DAY]),
        (DAY_FIRST, ["2 Jan 1970"], [DAY]),
        (["13 May 1970", "14 May 1970"], ["2 January 1970", "1 Feb 1970"], [DAY, 31 * DAY]),
        (COMMAS, ["12.5", "3", "0.25"], [12.5, 3, 0.25]),
        (["0.5", "1.5"], ["12,5", "3"], [12.5, 3]),
    ],
)
def test_a_later_file_may_be_wholly_in_an_unmistakable_form(later, training, cells, expected):
    assert later(one_column(training), one_column(cells)) == expected


@pytest.mark.parametrize("trained_with", [{}, {"encoding": "cp1252"}])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_model_from_cp1252_reads_unicode_too(later, trained_with, encoding):
    text = one_column(["Zürich", "Bern"])
    assert later(text.encode("cp1252"), text.encode(encoding), trained_with) == ["Zürich", "Bern"]


@pytest.mark.parametrize(
    ("cells", "settings", "line"),
    [
        (["01/11/2024", "02/10/2024", "03/13/2024"], {"date_format": "%d/%m/%Y"}, 4),
        (["03/13/2024", "03/14/2024"], {"date_format": "%d/%m/%Y"}, 2),
        (["13/01/2024", "14/01/2024", "03/13/2024"], {}, 4),
        (["2.900", "12.5"], {"decimal": ","}, 3),
        (["1,5", "2,5"], {"decimal": "."}, 2),
    ],
)
def test_training_obeys_too(prepared, cells, settings, line):
    with pytest.raises(InputError, match=f"line {line}: the column"):
        prepared(one_column(cells), **settings)


@pytest.mark.parametrize("key", ["drop", "categorical"])
def test_a_column_that_is_not_read_as_numbers_has_no_say(prepared, key):
    text = 'x,note,price,y\n"1,000","1,4",0.5,N\n"2,900","2,7",1.5,Y\n'
    assert contents(prepared(text, **{key: ["note"]}).table)["x"] == [1000, 2900]
    with pytest.raises(InputError, match="could be 1000 or 1"):
        prepared(text.replace("0.5", "1").replace("1.5", "2"), **{key: ["note"]})


def test_a_given_encoding_is_strict(prepared):
    with pytest.raises(InputError, match="line 3: the byte 0xe9 is not valid in utf-8"):
        prepared("x,y\nZürich,N\n".encode() + b"caf\xe9,Y\n", encoding="utf-8")


def test_a_unit_does_not_depend_on_how_often_values_repeat(prepared):
    kinds = {
        prepared(one_column([*(f"{at} kg" for at in range(20)), *["7"] * bare]), keep=["x"])
        .table.attributes[0]
        .kind
        for bare in (1, 200)
    }
    assert kinds == {"numeric"}
