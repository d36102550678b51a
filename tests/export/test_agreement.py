"""Rules, SQL and Python give every row the class or number that the model gives it."""

import csv
import io
import operator
import re
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from id3core.export import FORMATS, export
from id3core.export.code import clauses
from id3core.export.rules import fired_rules, list_rules
from id3core.model.file import load_model, save_model
from id3core.model.options import OPTIONS
from id3core.table.spec import FileSpec
from id3core.wording import readable, readable_values
from tests.export.models import (
    are_close,
    chain,
    complete,
    every_export,
    inputs,
    learn,
    learn_rows,
    predict,
    python_probabilities,
    reach,
    records,
    run_python,
    run_sql,
)

NAMES = ["default", 'a "b"', "it's", "x\ny", "back\\", "$1", "地域", "row", "a and b", "--", "{0}"]
TEXTS = ["R&D", '6" pipe', "it's", "<=50K", "$5 to $9", "</script>", "a\nb", "\\", "\0", "", "?"]
POOLS = [
    ("categorical", TEXTS),
    ("categorical", ["a, b", "a", "b", " a", "x or y", "{a}", "A", "missing", "'); --", "\r"]),
    ("categorical", [-1, 0, 1, 2, 2**40]),
    ("categorical", [0.5, 1.0, 1e-7]),
    ("categorical", [True, False]),
    ("categorical", [1, "1", "one", 2.5]),
    ("numeric", [-3.0, 0.0, 1e-7, 3e-7, 0.1 + 0.2, 0.3, 1.0, 2.0, 16777216.0, 16777217.0, 1e20]),
    ("numeric", list(map(float, range(12)))),
    ("date", list(pd.date_range("1969-12-29", periods=7))),
    ("date", list(pd.date_range("2024-02-28 23:00", periods=7, freq="7h250ms"))),
]
CLASSES = [["N", "Y"], ["it's", "a\nb", ""], [0, 1, 2], [False, True], [-0.5, 1.5]]
ANY_OPTIONS = st.fixed_dictionaries(
    {
        name: st.sampled_from(sorted(set(OPTIONS[name].words) - {"auto", "squared_error"}))
        for name in ("criterion", "splits", "numeric", "no_branch")
    }
    | {
        "pruning": st.sampled_from(["none", "reduced_error_branch", "pessimistic"]),
        "min_samples_leaf": st.sampled_from([1, 3]),
        "class_weight": st.sampled_from([None, "balanced"]),
        "smoothing": st.sampled_from([0, 2.5]),
    }
)
TARGETS = [
    [0.0, 1.0],  # so that many leaves predict the same
    [-2.5, -0.1, 0.1, 0.2, 0.3],
    [1e9 - 1, 1e9, 1e9 + 0.3],
    [1e-5, 1.1e-5, 0.9e-5],
    [*range(20), 1e30],
]
REGRESSION_OPTIONS = st.fixed_dictionaries(
    {
        "task": st.just("regression"),
        "splits": st.sampled_from(["multiway", "binary"]),
        "numeric": st.sampled_from(["quantile", "uniform", "threshold"]),
        "no_branch": st.sampled_from(["stop", "go_on"]),
        "pruning": st.sampled_from(["none", "reduced_error_branch", "reduced_error"]),
        "smoothing": st.sampled_from([0, 2.5]),
    }
)


def random_case(seed, options):
    """A model, the rows that trained it, and rows with values that it has not seen."""
    random = np.random.default_rng(seed)

    def draw(pool, size):
        return pd.Series([pool[i] for i in random.integers(len(pool), size=size)], dtype=object)

    training, new, kinds = {}, {}, []
    for name in random.permutation(NAMES)[:4].tolist():
        kind, pool = POOLS[random.integers(len(POOLS))]
        seen = [value for value in pool if random.random() < 0.8]
        training[name] = draw([*seen, *[None] * random.integers(3)] or pool, 60)
        # Unless the tree knows them, exports take "" as no value and "1" as 1, for CSV's sake.
        as_in_csv = {"", "1", 1} - set(training[name]) if "" in pool or "1" in pool else set()
        # And portable SQL takes a column's own name for a sign that the column is absent.
        left_out = as_in_csv | ({name} - set(training[name]))
        new[name] = draw([*(value for value in pool if value not in left_out), None], 150)
        kinds.append(kind)
    targets = TARGETS if options.get("task") == "regression" else CLASSES
    frame = pd.DataFrame(training | {"class": draw(targets[random.integers(len(targets))], 60)})
    return learn(frame, kinds, **options), frame, pd.concat([frame.iloc[:, :-1], pd.DataFrame(new)])


def meets(text, attribute, value):
    """Whether a value meets a condition as a person would read it, or None if it is another's."""
    name = re.escape(readable(attribute.name))
    text = text[1:-1] if text.startswith("(") else text
    if not re.match(rf"([-+\d:.e ]+ < )?{name} (is|in|=|<=|>) ", text):
        return None
    if value is None:
        return text.endswith(f"{readable(attribute.name)} is missing")
    if attribute.kind == "categorical":
        listed = re.match(rf"{name} (?:= (.*?)|in {{(.*)}})(?: or {name} is missing)?$", text)
        found = (
            re.findall(r'("(?:[^"\\]|\\.)*"|.+?)(?:, |$)', listed[1] or listed[2]) if listed else []
        )
        names = dict(zip(attribute.values, readable_values(attribute.values), strict=True))
        return names.get(value) in found
    read = pd.Timestamp if attribute.kind == "date" else float
    for part in re.sub(name, "X", text).split(" or "):
        if bounds := re.fullmatch(r"(?:(.+) < )?X (<=|>) (.+)", part):
            above_low = bounds[1] is None or read(bounds[1]) < value
            compare = operator.le if bounds[2] == "<=" else operator.gt
            if above_low and compare(value, read(bounds[3])):
                return True
    return text.endswith("is not missing") or " is not missing or " in text


def fitting_rules(model, rules, row):
    def holds(text):
        answers = [meets(text, attribute, row[attribute.name]) for attribute in model.attributes]
        (answer,) = (answer for answer in answers if answer is not None)
        return answer

    truth = {text: holds(text) for text in {text for rule in rules for text in rule.conditions}}
    return [rule for rule in rules if all(truth[text] for text in rule.conditions)]


@settings(max_examples=100)
@given(st.integers(0, 2**32), ANY_OPTIONS, st.booleans())
def test_the_first_rule_that_fits_is_the_prediction(seed, options, probabilities):
    model, _, frame = random_case(seed, options)
    rules, reached = list_rules(model, probabilities=probabilities), reach(model, frame)
    codes, texts = fired_rules(model, reached, inputs(model, frame), probabilities)
    answers = predict(model, frame), model.probabilities(reached).tolist(), codes
    for row, expected, shares, code in zip(records(frame), *answers, strict=True):
        first, *others = fitting_rules(model, rules, row)
        assert (first.prediction, first.text) == (expected, texts[code])
        assert all(rule.number is None for rule in others)
        assert not probabilities or list(first.probabilities.values()) == shares
    lines = export(model, "rules", probabilities=probabilities).splitlines()
    printed = [line.split("  [")[0] for line in lines if line.startswith(("Rule", "Otherwise"))]
    assert printed == [rule.text for rule in rules]
    assert sum(rule.support for rule in rules) == model.tree.counts[0].sum()


@settings(max_examples=200)
@given(st.integers(0, 2**32), ANY_OPTIONS, st.sampled_from([1, 2, clauses.MOST_LEVELS]))
def test_sql_and_python_agree_with_the_model(seed, options, most_levels):
    model, _, frame = random_case(seed, options)
    rows, expected = records(frame), predict(model, frame)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clauses, "MOST_LEVELS", most_levels)
        assert run_sql(model, rows) == expected
        assert list(map(repr, run_python(model, rows))) == list(map(repr, expected))
        shares = model.probabilities(reach(model, frame))
        assert are_close(python_probabilities(model, rows), shares)
        assert are_close(run_sql(model, rows, probability=model.classes[0]), shares[:, 0])


@settings(max_examples=40)
@given(st.integers(0, 2**32), REGRESSION_OPTIONS)
def test_rules_sql_and_python_give_the_models_own_number(seed, options):
    model, _, frame = random_case(seed, options)
    rows, expected, rules = records(frame), predict(model, frame), list_rules(model)
    assert run_sql(model, rows) == run_python(model, rows) == expected
    codes, texts = fired_rules(model, reach(model, frame), inputs(model, frame))
    for row, number, code in zip(rows, expected, codes, strict=True):
        first, *_ = fitting_rules(model, rules, row)
        assert (first.prediction, first.text) == (number, texts[code])
    assert sum(rule.support for rule in rules) == model.tree.counts[0].sum()


@settings(max_examples=35)
@given(st.integers(0, 2**32), ANY_OPTIONS | REGRESSION_OPTIONS)
def test_a_saved_model_exports_the_same(tmp_path_factory, seed, options):
    model, _, _ = random_case(seed, options)
    path = tmp_path_factory.getbasetemp() / "random-model.json"
    save_model(model, path)
    loaded = load_model(path)
    assert every_export(loaded) == every_export(model)


def agrees(model, frame):
    rows, expected = records(frame), predict(model, frame)
    return run_sql(model, rows) == expected and run_python(model, rows) == expected


@pytest.mark.parametrize("options", [{}, {"preset": "cart", "pruning": "none"}])
@pytest.mark.parametrize("name", ["bank", "letter"])
def test_unpruned_trees_of_real_tables(public_data, name, options):
    if name == "bank":
        frame = pd.read_csv(public_data / "bank.csv", sep=";")
    else:
        frame = pd.read_csv(public_data / "letter-recognition.data", header=None)
        frame = frame.iloc[:, ::-1].rename(columns=str)
    model = learn(frame[: len(frame) * 3 // 4], **options)
    assert model.tree.depth > clauses.MOST_LEVELS
    assert agrees(model, frame)


def test_a_path_2000_deep_works_in_every_format():
    model, frame = chain(2000)
    assert agrees(model, frame.reindex([*frame.index[::7], 1999, 2000, -1]))
    assert len(list_rules(model, limit=10**6)) == 2001
    assert "(depth 2000) x " in export(model, "text")
    assert export(model, "steps").count("Split on x.") == 2000
    assert export(model, "dot").count(" -> ") == 4000
    assert export(model, "svg", max_depth=2000).count("1 row, 100% right</text>") == 2001


@pytest.mark.parametrize("default", [0, 1])
def test_a_long_path_stays_flat_whichever_branch_is_the_default(default):
    model, frame = chain(1200, smoothing=1)
    defaults = np.full(len(model.tree.nodes), default, np.int32)
    model = replace(model, tree=replace(model.tree, default_branches=defaults))
    frame = frame.reindex([*frame.index[::7], 1200, -1])
    assert agrees(model, frame)
    shares = model.probabilities(reach(model, frame))
    assert are_close(python_probabilities(model, records(frame)), shares)
    assert max(map(len, export(model, "sql").splitlines())) < 300


def test_a_default_branch_is_the_else():
    model = learn_rows(["aN", "bY", "bY"], no_branch="go_on")
    case = "CASE\n  WHEN `x` = 'a' THEN 'N'\n  ELSE 'Y'\nEND\n"
    assert export(model, "sql", dialect="sqlite") == case
    assert "    if row['x'] == 'a':\n        return 'N'\n    return 'Y'\n" in export(
        model, "python"
    )


def test_a_module_does_not_grow_with_leaves_times_classes():
    frame = pd.DataFrame({"x": np.arange(300.0), "y": np.arange(300)})
    model = learn(frame, numeric="threshold", criterion="information_gain", smoothing=3)
    assert len(export(model, "python")) < 300 * 1000
    shares = model.probabilities(reach(model, frame))
    assert shares.min() > 0
    assert are_close(python_probabilities(model, records(frame)), shares)


def test_predict_reads_only_the_columns_that_change_the_class():
    model = learn_rows(["aY", "aY", "bY", "bY", "bN"])
    assert run_python(model, [{}]) == ["Y"]
    assert run_python(model, [{"x": "a"}], "probabilities") == [{"N": 0.0, "Y": 1.0}]


def test_a_balanced_tree_deeper_than_sqlite_can_nest():
    rows = [{"x": x} for x in range(0, 2**12, 5)]
    assert run_sql(complete(12), rows) == [row["x"] % 2 for row in rows]
    assert run_sql(complete(12), rows, probability=1) == [row["x"] % 2 for row in rows]
    indents = {len(line) - len(line.lstrip()) for line in export(complete(12), "sql").splitlines()}
    assert max(indents) == 2 * clauses.MOST_LEVELS


def test_a_branch_of_more_intervals_than_sqlite_can_chain():
    frame = pd.DataFrame({"x": np.arange(2400), "y": np.arange(2400) % 2})
    model = learn(frame, bins=2400)
    assert list_rules(model)[0].conditions[0].count(" or ") == 1199
    assert agrees(model, frame[::49])


def test_tiny_thresholds_are_short_and_exact():
    model = learn_rows([(1e-7, "N"), (3e-7, "Y")], numeric="threshold")
    for form in FORMATS:
        assert re.search(r"(<=|&lt;=) 2e-07\b", export(model, form)), form
    assert agrees(model, pd.DataFrame({"x": [1e-7, 2e-7, np.nextafter(2e-7, 1), 3e-7]}))


@pytest.mark.parametrize("numeric", ["threshold", "quantile"])
def test_missing_numbers_go_where_the_model_sends_them(numeric):
    model = learn_rows([(1, "N"), (2, "Y"), (None, "Y")], numeric=numeric)
    rows = [{"x": x} for x in (1, 2, None, float("nan"), "", "?", " NA ", "1", " 2.0")]
    assert run_sql(model, rows) == run_python(model, rows) == list("NYYYYYYNY")
    assert "Rule 1: if (x > 1.5 or x is missing) then y = Y" in export(model, "rules")


def test_a_test_of_whether_a_number_is_there():
    model = learn_rows([(1, "N"), (2, "N"), (None, "Y")], numeric="threshold")
    assert [rule.conditions for rule in list_rules(model, 2)] == [
        ("x is not missing",),
        ("x is missing",),
    ]
    assert agrees(model, pd.DataFrame({"x": [-1e308, 1e308, None]}))


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        ([9, 10, 100], "numeric"),
        ([1, 2, 3], "categorical"),
        ([0.5, 2.0, 3.0], "categorical"),
        (["1", "2", "more"], "categorical"),
        (list(pd.date_range("2024-01-09", periods=3)), "date"),
    ],
)
def test_a_table_of_text_from_a_csv_file(values, kind):
    frame = pd.DataFrame({"x": pd.Series([*values, None], dtype=object), "y": list("abcd")})
    model = learn(frame, [kind], numeric="threshold")
    rows = list(csv.DictReader(io.StringIO(frame.to_csv(index=False))))
    assert run_sql(model, rows, "TEXT") == run_python(model, rows) == list("abcd")


def test_python_takes_booleans_as_text_and_pandas_missing_values():
    model = learn_rows([(True, "a"), (False, "b"), (None, "c")])
    given_values = ("True", "true", "FALSE", np.False_, "", pd.NA, np.nan)
    assert run_python(model, [{"x": value} for value in given_values]) == list("aabbccc")


def test_python_refuses_an_absent_column_and_text_that_is_no_number():
    model = learn_rows([(1, "N"), (2, "Y")])
    with pytest.raises(KeyError, match="x"):
        run_python(model, [{"z": 1}])
    with pytest.raises(ValueError, match="1,5"):
        run_python(model, [{"x": "1,5"}])


def as_if_from_a_file(model, **spec):
    return replace(model, attributes=(replace(model.attributes[0], **spec),), file=FileSpec())


def test_every_iso_form_of_a_date_is_the_same_moment():
    days = pd.to_datetime(["2024-01-01", "2024-01-02"])
    model = learn_rows(zip(days, "NY", strict=True), numeric="threshold")
    times = ("", " 00:00", "T00:00:00", "T00:00:00Z", " 00:00:00+00:00", " 00:00:00.001")
    rows = [{"x": f"2024-01-01{time}"} for time in times]
    assert run_sql(model, rows) == run_python(model, rows) == list("NNNNNY")
    day_first = as_if_from_a_file(model, date_format="%d/%m/%Y")
    assert run_python(day_first, [{"x": "01/01/2024"}, {"x": "02/01/2024"}]) == ["N", "Y"]


def test_a_model_from_a_file_remembers_what_was_missing_in_it():
    markers = ("-999", "Öde")
    numbers = as_if_from_a_file(learn_rows([(1, "a"), (2, "b"), (None, "c")]), missing=markers)
    rows = [{"x": x} for x in (-999, "-999.0", "Öde", "#N/A", -998)]
    assert run_sql(numbers, rows) == run_python(numbers, rows) == list("cccca")
    words = as_if_from_a_file(learn_rows([("NA", "a"), ("EU", "b"), (None, "c")]), missing=markers)
    rows = [{"x": x} for x in ("NA", "EU", "?", "", "-999", "unseen")]
    assert run_sql(words, rows) == run_python(words, rows) == list("abccca")
    codes = as_if_from_a_file(learn_rows([("1", "a"), ("2", "b"), (None, "c")]), missing=markers)
    rows = [{"x": x} for x in ("2", "NA", "null", "3")]
    assert run_sql(codes, rows) == run_python(codes, rows) == list("bcca")


def test_values_given_without_a_file_are_taken_as_they_are():
    model = learn_rows([("a", "N"), ("a", "N"), (None, "Y")])
    assert agrees(model, pd.DataFrame({"x": ["?", " ", "\r", "NA", None]}))


def test_an_edge_of_17_digits_keeps_its_own_row_in_sqlite():
    numbers = np.random.default_rng(0).normal(size=20_000).tolist()
    model = learn_rows([(1, "N"), (2, "Y")], numeric="threshold")
    with closing(sqlite3.connect(":memory:")) as database:
        misread = [x for x in numbers if database.execute(f"SELECT {x}").fetchone() != (x,)]
    for edge in [*misread[:5], numbers[0]]:
        model.tree.nodes["threshold"][0] = edge
        assert run_sql(model, [{"x": edge}, {"x": float(np.nextafter(edge, 9))}]) == ["N", "Y"]
