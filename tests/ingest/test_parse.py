import numpy as np
import pytest

from id3core.errors import InputError
from tests.ingest.samples import contents, one_column, values

DAY = 86_400


@pytest.fixture
def column(prepared):
    return lambda cells, **settings: prepared(one_column(cells), **settings).table.attributes[0]


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["None", "Mild", "", "?"], ["None", "Mild", None, None]),
        (["NA", "EU"], ["NA", "EU"]),
        (["1", "NA", "", "?", "n/a", "#DIV/0!", "NaN"], [1, *[None] * 6]),
        (["2", "3", "4", "5more"], ["2", "3", "4", "5more"]),
        (["yes", "Yes", "YES ", "yes", "no", "ｎｏ"], ["yes"] * 4 + ["no"] * 2),
        (["16777216", "16777217", "1e-7", "+3", " .5 "], [16777216, 16777217, 1e-7, 3, 0.5]),
        (["1,234.5", "1 000", "12,34,567"], [1234.5, 1000, 1234567]),
        (["1.234,5", "1.000", "0,25"], [1234.5, 1000, 0.25]),
        (["−3", "(4.5)", "6-", "１２"], [-3, -4.5, -6, 12]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["3 kg", "4.5 kg"], [3, 4.5]),
        (["3 kg", "4 lb"], ["3 kg", "4 lb"]),
        (["$5 to $9", "$10 to $19"], ["$5 to $9", "$10 to $19"]),
        (["1970-01-02", "", "1970-01-01 00:01:00"], [DAY, None, 60]),
        (["1970-01-01T01:00:00+01:00", "1970-01-01T00:00:01Z"], [0, 1]),
        (["13/01/1970", "2/1/1970 00:01"], [12 * DAY, DAY + 60]),
        (["01/13/1970", "01/02/1970", "NA"], [12 * DAY, DAY, None]),
        (["02.01.1970", "2.1.1970"], [DAY, DAY]),
        (["2 Jan 1970", "1 FEB 1970"], [DAY, 31 * DAY]),
        (["1.2.3", "1.10.2"], ["1.2.3", "1.10.2"]),
    ],
)
def test_values(column, cells, expected):
    assert values(column(cells)) == expected


@pytest.mark.parametrize(
    "cells, settings, expected",
    [
        (["1", "-999.0", "x"], {"missing": [-999, "x"]}, [1, None, None]),
        (["a", "Unknown"], {"missing": {"X": ["unknown"]}}, ["a", None]),
        (["007", "7", "7.0", "NA"], {"categorical": ["x"]}, ["007", "7", "7", None]),
        (["Aa", "aa", "aa"], {"case": "fold"}, ["aa"] * 3),
        (["Aa", "aa", "aa "], {"case": "keep"}, ["Aa", "aa", "aa"]),
        (["1,234", "5"], {"decimal": ","}, [1.234, 5]),
        (["1,234", "5"], {"decimal": "."}, [1234, 5]),
        (["01/02/1970"], {"date_format": "%m/%d/%Y"}, [DAY]),
        (["19700102"], {"date_format": {"x": "%Y%m%d"}}, [DAY]),
    ],
)
def test_overrides(column, cells, settings, expected):
    assert values(column(cells, **settings)) == expected


@pytest.mark.parametrize(
    "cells, settings, message",
    [
        (["aa", "aa", "Aa"], {}, "line 4.*`case: fold`.*`case: keep`"),
        (["5", "1,234"], {}, "line 3.*could be 1234 or 1.234"),
        (["01/01/2024", "01/02/2024"], {}, 'line 3.*"01/02/2024".*date_format'),
        (["1.5", "2", "about 3", "4"], {}, 'line 4.*"about 3" is not one.*`missing'),
        ([*range(0, 4000, 2), "x"], {}, 'line 2002.*"x" is not one'),
        ([*(f"2024-01-{day}" for day in range(10, 25)), "2024-02-30"], {}, "line 17.*holds dates"),
        ([*range(0, 22, 2), *["unknown"] * 30], {}, 'line 13.*"unknown" is not one'),
        (["1", "inf"], {}, "line 3.*not a finite number"),
        (["1", "a"], {"numeric": ["x"]}, 'line 3.*"a" is not one'),
    ],
)
def test_doubtful_values_are_refused_with_their_line(column, cells, settings, message):
    with pytest.raises(InputError, match=f"^table.csv, {message}"):
        column(cells, **settings)


def test_doubts_are_noted(prepared):
    notes = prepared("a,b,y\n2,low,N\n5more,low.,Y\n").profile.notes
    assert notes[:2] == [
        'Read "a" as categories, as "5more" is not a number.',
        '"b" has "low." with and without the full stop, as different values.',
    ]


def test_one_column_settles_the_decimal_mark_of_another(prepared):
    assert contents(prepared("a;b;y\n1.234;0,5;N\n").table)["a"] == [1234]
    assert contents(prepared("a;b;y\n1.234;0.5;N\n").table)["a"] == [1.234]
    with pytest.raises(InputError, match="Set `decimal"):
        prepared("a;y\n1.234;N\n")


def test_codes_are_of_the_smallest_type_and_values_are_sorted(column):
    for count, dtype in ((128, np.int8), (129, np.int16)):
        found = column([f"v{at}" for at in range(count)] * 2)
        assert found.data.dtype == dtype
        assert found.values == tuple(sorted(f"v{at}" for at in range(count)))


def test_a_long_table_is_read_in_blocks_and_threads(prepared):
    numbers = np.random.default_rng(0).normal(size=150_000).tolist()
    kinds = ["early"] * 140_000 + ["late"] * 10_000
    rows = (f"{x!r},{kind},{'NY'[x > 0]}\n" for x, kind in zip(numbers, kinds, strict=True))
    result = prepared("x,kind,y\n" + "".join(rows) + "NA,gone,\n\nNA,late,N\n")
    assert values(result.table.attributes[0]) == [*numbers, None]
    assert values(result.table.attributes[1]) == [*kinds, "late"]
    assert result.table.attributes[1].values == ("early", "late")
    assert result.origin.line[-1] == 150_004
