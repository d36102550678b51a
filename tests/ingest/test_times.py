import numpy as np
import pytest

from id3core import InputError
from id3core.ingest.prepare.later_files import read_new_rows
from id3core.ingest.prepare.profile import describe
from id3core.ingest.prepare.raw import write_table
from id3core.ingest.settings import ReadSettings
from id3core.model.file import load_model, save_model
from id3core.model.fit import fit
from id3core.model.options import Options
from id3core.model.weighted import WeightedTable
from id3core.table.file import read_table, spec_file
from id3core.table.periods import spell_time

DAYS = ["2024-03-01", "2024-01-15", "2024-02-01"]


def rows(times, header="when,x,y\n"):
    return header + "".join(
        f"{time},{'pq'[at % 2]},{'NY'[at % 2]}\n" for at, time in enumerate(times)
    )


@pytest.mark.parametrize("name", ["prepared.csv", "prepared.parquet"])
@pytest.mark.parametrize("keep", [[], ["when"]])
@pytest.mark.parametrize(
    ("times", "settings", "first"),
    [
        (DAYS, {}, "2024-03-01"),
        (["31/01/2024 10:30", "01/02/2024 09:00"], {}, "2024-01-31 10:30:00"),
        ([2021, 2019, 2020], {}, "2021"),
        (range(1, 31), {}, "1"),
        (["007", "010"], {"numeric": ["when"]}, "7"),
        (["2024M02", "2024M01"], {"dates": ["when"], "date_format": "%YM%m"}, "2024-02-01"),
    ],
)
def test_times_reach_the_table_and_its_file(prepared, tmp_path, times, settings, first, keep, name):
    result = prepared(rows(times), time="when", keep=keep, **settings)
    write_table(tmp_path / name, result)
    table = read_table(tmp_path / name)
    assert [column.name for column in table.attributes] == [*keep, "x"]
    assert np.array_equal(table.times, result.table.times)
    assert spell_time(table, table.times[0]) == first


def test_the_profile_shows_the_time_and_counts_duplicates_apart(prepared):
    result = prepared("when,x,y\n1,0.5,N\n2,0.5,N\n3,1.5,Y\n", time="when")
    lines = describe(result.profile).splitlines()
    assert next(line for line in lines if line.startswith("when")).endswith("  time")
    assert "It has 3 distinct values, from 1 to 3." in lines[-2]
    assert "Each counts separately, because `time`" in lines[-1]
    assert result.table.groups is None


def test_a_table_without_times_does_not_mention_them(prepared, tmp_path):
    write_table(path := tmp_path / "prepared.csv", prepared(rows(DAYS)))
    assert '"time"' not in spec_file(path).read_text()


def test_an_edited_table_needs_every_time(prepared, tmp_path):
    write_table(path := tmp_path / "prepared.csv", prepared(rows(DAYS), time="when"))
    path.write_text(path.read_text().replace(DAYS[1], ""))
    with pytest.raises(InputError, match='line 3: "when" is empty'):
        read_table(path)


@pytest.mark.parametrize(
    ("times", "settings", "complaint"),
    [
        ([*DAYS, ""], {}, 'line 5: "when" has no value'),
        (["spring", "autumn"], {}, 'line 2: the column "when" holds "spring".*`date_format`'),
        ([2019, 2020, "soon"], {}, 'line 4: the column "when" holds "soon"'),
        (["007", "010"], {}, r'set `numeric: \["when"\]`'),
        ([*range(20), "soon"], {}, r'line 22.*set `missing: \["soon"\]`\.$'),
        ([2020, 2020], {}, "is 2020 in every row"),
        (DAYS, {"time": "y"}, '`target` and `time` both name "y"'),
        (DAYS, {"time": "wen"}, 'Did you mean "when"'),
        (DAYS, {"categorical": ["when"]}, "`categorical` and `time` both"),
        (DAYS, {"group": "x"}, "`group` keeps rows together"),
        (DAYS, {"duplicates": "together"}, "`duplicates: together` keeps rows together"),
        (DAYS, {"target_name": "when"}, "so is another column"),
        (DAYS, {"test": rows(["2024-04-01", DAYS[0]])}, "test.csv, line 3.*up to 2024-03-01"),
        (DAYS, {"test": rows(["2024-04-01", ""])}, 'test.csv, line 3: "when" has no value'),
    ],
)
def test_what_has_no_order_is_refused(prepared, times, settings, complaint):
    with pytest.raises(InputError, match=complaint):
        prepared(rows(times), **{"time": "when"} | settings)


def test_a_test_file_is_later_or_is_taken_on_trust(prepared):
    assert len(prepared(rows(DAYS), rows(["2024-03-02"]), time="when").test) == 1
    assert "on trust" in prepared(rows(DAYS), "x,y\np,N\n", time="when").profile.notes[-1]


@pytest.mark.parametrize(
    "settings",
    [
        {"columns": ["when", "x", "y"], "time": "when"},
        {"header": False, "target": "column 3", "time": "column 1"},
    ],
)
@pytest.mark.parametrize("line", ["2025-01-01,q,Y", "2025-01-01,q", "31/01/2025,q", "q,Y", "q"])
def test_rows_with_no_header_may_lack_the_time_and_the_target(prepared, save, settings, line):
    table = prepared(rows(DAYS, header=""), **settings).table
    save_model(fit(WeightedTable(table), Options()), path := save("", "model.json"))
    model, new = load_model(path), save(f"{line}\n{line}\n", "new.csv")
    (x,) = read_new_rows(new, model.tested(), model.file, ReadSettings(), 1).columns
    assert [x.values[code] for code in x.data] == ["q", "q"]


@pytest.mark.parametrize("content", ["x\nq\n", "x,when\nq,whenever\n"])
def test_rows_with_a_header_need_no_time(prepared, save, content):
    table = prepared(rows(DAYS), time="when").table
    specs = [column.spec for column in table.attributes]
    (x,) = read_new_rows(save(content, "new.csv"), specs, table.file, ReadSettings(), 1).columns
    assert x.values[x.data[0]] == "q"
