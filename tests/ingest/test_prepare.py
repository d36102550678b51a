import pandas as pd
import pytest
from msgspec.structs import astuple

from id3core.errors import InputError
from id3core.ingest.prepare.dataset import prepare
from id3core.ingest.prepare.profile import describe
from id3core.ingest.settings import ReadSettings
from tests.ingest.samples import contents, one_column, values


def with_target(labels):
    return "x,y\n" + "".join(f"a,{label}\n" for label in labels)


def left_out(result):
    return [column.name for column in result.profile.columns if not column.used]


@pytest.mark.parametrize(
    "labels, relabel, classes",
    [
        (["yes", "Yes", "YES ", "yes", "no"], None, {"no": 1, "yes": 4}),
        (["None", 1], None, {"1": 1, "None": 1}),
        ([10, 2, "2.0", "NA"], None, {"2": 2, "10": 1}),
        ([*range(300)] * 2, None, {str(label): 2 for label in range(300)}),
        ([2, 4, 4, 7], {4: "malignant", 2.0: "benign"}, {"malignant": 2, "benign": 1, "7": 1}),
        (["a", "B", "c"], {"A": "x", "b": "x", "c": None}, {"x": 2}),
        ([8, 9, 10, 11], {"cuts": [8, 10], "labels": list("YMO")}, {"Y": 1, "M": 2, "O": 1}),
        ([1, 5], {"cuts": [2, 3]}, {"<= 2": 1, "> 3": 1}),
        ([1, 2, 3, 4, 5, 6.5], 3, {"<= 2": 2, "(2, 4]": 2, "> 4": 2}),
        ([0, 5, *[9] * 7], {"classes": 3, "labels": list("abc")}, {"a": 1, "b": 1, "c": 7}),
    ],
)
def test_classes_and_their_order(prepared, labels, relabel, classes):
    found = prepared(with_target(labels), relabel=relabel).profile.classes
    assert list(found.items()) == list(classes.items())


@pytest.mark.parametrize(
    "labels, settings, message",
    [
        ([f"c{at}" for at in range(1001)], {}, "1,001 classes"),
        (["", "?"], {}, "has no values"),
        (["<=50K", "<=50K."], {}, 'line 3.*relabel: {"<=50K.": "<=50K"}'),
        (["good"], {"relabel": {"god": "x"}}, 'Did you mean "good"'),
        ([1, 2], {"relabel": 3}, "asks for 3 classes"),
        ([1, 2], {"relabel": {"cuts": [2, 1]}}, "rising order"),
        ([1, 2], {"relabel": {"cuts": [1], "labels": ["a"]}}, "one label a class"),
        (["a"], {"target": "yy"}, 'columns are x, y. Did you mean "y"'),
        (["a"], {"drop": ["z"]}, '`drop` names "z"'),
        (["a"], {"drop": ["x"]}, "no column is left"),
        (["a"], {"drop": ["y"]}, "`target` and `drop`"),
        (["a"], {"target_name": "x"}, "but so is another column"),
    ],
)
def test_bad_targets_and_settings(prepared, labels, settings, message):
    with pytest.raises(InputError, match=message):
        prepared(with_target(labels), **settings)


def test_a_target_listed_as_categorical_is_never_continuous(prepared):
    assert len(prepared(with_target(range(50)), categorical=["y"]).profile.classes) == 50


@pytest.mark.parametrize(
    "name, cells, is_identifier",
    [
        ("n", range(1, 11), True),
        ("n", range(1, 10), False),
        ("n", [3, 1, 2, 0, 9, 8, 7, 4, 6, 5], True),
        ("n", range(500, 520), True),
        ("day", [f"D{at}" for at in range(11)], True),
        ("day", [f"D{at}" for at in range(10)], False),
        ("day", [f"D{at}" for at in range(11)] * 2, False),
        ("day", [f"2024-01-{at}" for at in range(10, 30)], False),
        ("CustomerID", range(0, 70, 7), True),
        ("Sample code number", range(0, 70, 7), True),
        ("store_id", [7, 9] * 5, False),
        ("paid", range(0, 70, 7), False),
        ("number of visits", range(0, 70, 7), False),
        ("CENTROID-ROW", range(0, 70, 7), False),
    ],
)
def test_identifiers(prepared, name, cells, is_identifier):
    text = f"{name},k,y\n" + "".join(f"{cell},a,N\n" for cell in cells)
    assert left_out(prepared(text)) == ([name] if is_identifier else [])
    assert left_out(prepared(text, keep=[name])) == []
    assert left_out(prepared(one_column(cells, name))) == []


def test_a_dropped_column_cannot_be_an_error(prepared):
    assert left_out(prepared("a,b,k,y\nAa,1.5,k,N\naa,inf,k,Y\n", drop=["a", "b"])) == ["a", "b"]


@pytest.mark.parametrize(
    "first, setting, groups",
    [
        (0.5, None, [0, 1, 0, 2, 2]),
        (0.5, "apart", None),
        (5, None, None),
        (5, "together", [0, 1, 0, 2, 2]),
    ],
)
def test_duplicates(prepared, first, setting, groups):
    text = f"x,y\n{first},N\n{first},Y\n{first},N\n,N\nNaN,N\n"
    result = prepared(text, duplicates=setting)
    assert result.profile.duplicates.rows == 2
    assert (None if result.table.groups is None else result.table.groups.tolist()) == groups


def test_groups_join_with_duplicates(prepared):
    text = "site,x,y\na,.1,N\na,.2,N\nb,.2,N\nb,.3,N\n,.4,N\n,.5,N\n"
    assert prepared(text, group="site").table.groups.tolist() == [0, 0, 0, 0, 1, 2]
    apart = prepared(text, group="site", duplicates="apart")
    assert apart.table.groups.tolist() == [0, 0, 1, 1, 2, 3]
    assert left_out(apart) == ["site"]


def test_the_test_file_shares_class_codes_and_spellings(prepared):
    result = prepared(
        "c,x,y\nred,1,N\nblue,2,Y\n", "Y,X,C\nY,3,RED\n,4,red\nY,,green\n", target_name="Class"
    )
    assert contents(result.test) == {"Class": ["Y", "Y"], "c": ["red", "green"], "x": [3, None]}
    assert result.test.target.data.tolist() == [1, 1]


def test_the_test_file_is_cut_where_the_table_is(prepared):
    result = prepared(with_target([1, 2, 3, 4]), with_target([2, 2.5, 99]), relabel=2)
    assert values(result.test.target) == ["<= 2", "> 2", "> 2"]


def test_other_test_labels_need_relabel(prepared):
    files = with_target(["<=50K", ">50K"]), with_target([">50K.", "<=50K."])
    with pytest.raises(InputError, match=r'has "<=50K\.", ">50K\."; the table has "<=50K", ">50K"'):
        prepared(*files)
    result = prepared(*files, relabel={"<=50K.": "<=50K", ">50K.": ">50K"})
    assert result.test.target.data.tolist() == [1, 0]


def test_the_profile_is_plain_data_without_paths(save):
    text = "x,e,y\n1.5,,yes\n,,Yes\n2,,yes\n"
    first, second = (
        prepare([save(text, name)], ReadSettings(target="y")) for name in ("a.csv", "b.csv")
    )
    assert first.profile == second.profile
    assert [astuple(column) for column in first.profile.columns] == [
        ("y", "categorical", 0, 1, True, None, False),
        ("x", "numeric", 1, 2, True, None, False),
        ("e", "categorical", 3, 0, False, "it has no values", False),
    ]
    assert "3 rows and 1 attribute." in describe(first.profile)
    assert 'In "y", read "Yes" as "yes".' in describe(first.profile)


@pytest.mark.parametrize(
    "file, target, rows, identifiers, duplicates",
    [
        ("titanic.csv", "Survived", 891, ["PassengerId", "Name", "Ticket", "Cabin"], 111),
        ("bank.csv", "y", 4521, [], 0),
        ("penguins.csv", "species", 344, [], 0),
        ("winequality-red.csv", "quality", 1599, [], 240),
    ],
)
def test_public_files_need_only_a_target(public_data, file, target, rows, identifiers, duplicates):
    result = prepare([public_data / file], ReadSettings(target=target))
    assert (len(result.table), left_out(result)) == (rows, identifiers)
    assert result.profile.duplicates.rows == duplicates
    if duplicates:
        assert result.table.groups.max() + 1 == rows - duplicates


def test_a_pandas_index_in_parquet_is_no_attribute(prepared):
    frame = pd.DataFrame({"x": [1, 1, 2], "y": list("NNY")}, index=[40, 7, 93])
    assert [column.name for column in prepared(frame.to_parquet()).table.attributes] == ["x"]


@pytest.mark.parametrize(
    ("text", "settings", "note"),
    [
        ("p,x,y\na,0.5,N\nb,0.5,N\nc,1.5,Y\n", {"group": "p"}, "join those groups into 2"),
        ("x,y\n1,a\n2,NA\n", {}, '"NA" is a class'),
        ("5.1,3.5,y\n4.9,3.0,n\n4.7,3.2,n\n", {}, "Line 1 is taken as the header"),
    ],
)
def test_likely_surprises_get_a_note(prepared, text, settings, note):
    assert note in " ".join(prepared(text, **settings).profile.notes)
