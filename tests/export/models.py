"""Small models for the export tests, and the predictions that exports must match."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from id3core.estimator import frames
from id3core.export import FORMATS, export
from id3core.model.encoder import Attribute
from id3core.model.fit import fit
from id3core.model.model import Model
from id3core.model.options import Options, resolve_options
from id3core.model.weighted import WeightedTable
from id3core.table.table import MISSING, Column, Table
from id3core.tree.class_counts import ClassCounts
from id3core.tree.nodes import HIGH, LEAF, LINK, LOW, NODE, Tree

EXAMPLES = Path(__file__).parents[2] / "examples"


def columns_of(frame, kinds=None):
    return frames.to_columns([frame[name] for name in frame], list(frame), kinds)


def examples(frame, kinds=None, task="classification"):
    """The last column is the target."""
    name, values = frame.columns[-1], frame.iloc[:, -1]
    if task == "regression":
        target = Column.numeric(name, values.to_numpy(float, copy=True))
    else:
        target = frames.categorical(name, values)
    return WeightedTable(Table(target, columns_of(frame.iloc[:, :-1], kinds)))


def learn(frame, kinds=None, task="classification", **options):
    return fit(examples(frame, kinds, task), resolve_options(options, task=task))


def learn_rows(rows, names=("x", "y"), **options):
    return learn(pd.DataFrame(map(tuple, rows), columns=list(names)), **options)


def learn_numbers(rows, **options):
    return learn_rows(rows, task="regression", **options)


def learn_ordered(values, labels, order, **options):
    """The one attribute, risk, has these ordered categories."""
    codes = np.array([MISSING if value is None else order.index(value) for value in values])
    risk = Column.categorical("risk", codes, tuple(order))
    risk = replace(risk, spec=replace(risk.spec, is_ordered=True))
    target = frames.categorical("y", pd.Series(list(labels)))
    return fit(WeightedTable(Table(target, (risk,))), resolve_options(options))


def for_ranking(model):
    """The same tree, as if it had been tuned for log loss."""
    return replace(model, options=replace(model.options, tune_for="log_loss"))


def textbook(name, **options):
    return learn(pd.read_csv(EXAMPLES / f"{name}.csv").iloc[:, 1:], **options)


def inputs(model, frame):
    names, kinds = ([getattr(a, part) for a in model.attributes] for part in ("name", "kind"))
    return columns_of(frame[names], kinds)


def reach(model, frame):
    return model.reach(inputs(model, frame), len(frame))


def predict(model, frame):
    predictions = model.predictions(reach(model, frame)).tolist()
    return predictions if model.is_regression else [model.classes[label] for label in predictions]


def records(frame):
    """Rows of plain values, with None for a missing one."""
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def every_export(model):
    return [export(model, form, dialect="sqlite" if form == "sql" else None) for form in FORMATS]


def run_sql(model, rows, column_type="", probability=None):
    names = ", ".join('"{}" {}'.format(name.replace('"', '""'), column_type) for name in rows[0])
    dialect = "sqlite" if any(each.kind == "date" for each in model.attributes) else None
    values = [[str(v) if isinstance(v, pd.Timestamp) else v for v in r.values()] for r in rows]
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE cases ({names})")
        database.executemany(f"INSERT INTO cases VALUES ({','.join('?' * len(rows[0]))})", values)
        # A user's own query may wrap the expression, which leaves SQLite's parser less room.
        expression = export(model, "sql", dialect=dialect, probability=probability)
        scored = f"SELECT rowid AS id, {expression} AS prediction FROM cases"
        query = f"WITH scored AS ({scored}) SELECT prediction FROM scored ORDER BY id"
        return [prediction for (prediction,) in database.execute(query)]


def run_python(model, rows, function="predict"):
    module = {}
    exec(export(model, "python"), module)
    return [module[function](row) for row in rows]


def python_probabilities(model, rows):
    """By row and class."""
    found = run_python(model, rows, "probabilities")
    assert all(tuple(shares) == model.classes for shares in found)
    return np.array([list(shares.values()) for shares in found])


def are_close(found, expected):
    return np.allclose(found, expected, rtol=1e-12, atol=1e-300)


def chain(depth, **options):
    """A model with a path of `depth` tests, and rows that reach each of its leaves."""
    frame = pd.DataFrame({"x": np.arange(depth + 1.0), "y": np.arange(depth + 1) % 2})
    model = learn(frame, numeric="threshold", criterion="gini", **options)
    assert model.tree.depth == depth
    return model, frame


def complete(depth):
    """A model whose leaves are all at `depth`, and which gives the parity of a whole number."""
    size, n_inner = 2 ** (depth + 1) - 1, 2**depth - 1
    index, nodes = np.arange(size), np.zeros(size, NODE)
    level, inner = np.log2(index + 1).astype(int), index < n_inner
    span, place = 2 ** (depth - level), index + 1 - 2**level
    nodes["attribute"] = np.where(inner, 0, LEAF)
    nodes["threshold"] = np.where(inner, (place + 0.5) * span - 0.5, np.nan)
    nodes["majority"] = np.where(inner, 0, place % 2)
    nodes["n_children"] = nodes["n_links"] = 2 * inner
    nodes["first_link"] = 2 * np.minimum(index, n_inner)
    nodes["first_child"] = nodes["first_link"] + 1
    links = np.tile(np.array([(LOW, 0), (HIGH, 1)], LINK), n_inner)
    counts = np.where(inner[:, None], span[:, None] // 2, np.eye(2)[place % 2]).astype(np.int32)
    node, label = counts.nonzero()
    starts = node.searchsorted(np.arange(len(nodes) + 1))
    tree = Tree(nodes, links, ClassCounts(starts, label.astype(np.uint16), counts[node, label], 2))
    return Model(Options(), "y", (0, 1), (Attribute("x", "numeric"),), tree)
