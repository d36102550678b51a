"""Compare our ID3 with Weka's Id3 on car, and find the cause of every difference."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from benchmarks import datasets
from benchmarks.accuracy import score
from benchmarks.folds import make_splits
from benchmarks.markdown import markdown_table
from benchmarks.peers import weka
from benchmarks.peers.estimators import run_estimator
from id3core import ID3Classifier, information_gain
from id3core.model.model import Model
from id3core.tree.nodes import LEAF, TIE

BRANCH = re.compile(r"^((?:\|  )*)a(\d+) = v(\d+)(?:: (?:v(\d+)|null))?$", re.MULTILINE)

SAME = "the same test or leaf"
EMPTY = "an empty branch of Weka's"
TIED = "another attribute of equal gain"
NO_GAIN = "Weka stops at a gain of zero"
UNEXPLAINED = "unexplained"

Conditions = tuple[tuple[str, str], ...]  # (attribute, value), from the root down


@dataclass(frozen=True)
class Node:
    attribute: str | None = None
    label: str | None = None  # an empty leaf has neither


def weka_nodes(printout: str, frame: pd.DataFrame, labels: pd.Series) -> dict[Conditions, Node]:
    values = {name: sorted(frame[name].unique()) for name in frame}
    classes = sorted(labels.unique())
    nodes: dict[Conditions, Node] = {}
    path: Conditions = ()
    for indent, column, value, label in BRANCH.findall(printout):
        name, parent = frame.columns[int(column)], path[: indent.count("|")]
        path = (*parent, (name, values[name][int(value)]))
        nodes[parent] = Node(attribute=name)
        nodes[path] = Node(label=classes[int(label)] if label else None)
    return nodes


def our_nodes(
    model: Model, index: int = 0, path: Conditions = ()
) -> Iterator[tuple[Conditions, Node]]:
    node = model.tree.nodes[index]
    if node["attribute"] == LEAF:
        yield path, Node(label=str(model.classes[node["majority"]]))
        return
    attribute = model.attributes[node["attribute"]]
    yield path, Node(attribute=attribute.name)
    for key, branch in model.tree.links[node["first_link"] :][: node["n_links"]]:
        condition = (attribute.name, str(attribute.values[key - 1]))
        yield from our_nodes(model, node["first_child"] + branch, (*path, condition))


def _meets(frame: pd.DataFrame, path: Conditions) -> np.ndarray:
    return (frame[[name for name, _ in path]] == [value for _, value in path]).all(axis=1).values


def _cause(ours: Node | None, theirs: Node, rows: pd.DataFrame, labels: pd.Series) -> str:
    if ours is None:
        return EMPTY if theirs == Node() else UNEXPLAINED
    if ours.attribute is None:
        return UNEXPLAINED
    gain = information_gain(rows[ours.attribute], labels)
    if theirs.attribute is None:
        return NO_GAIN if gain < TIE else UNEXPLAINED
    tied = abs(gain - information_gain(rows[theirs.attribute], labels)) < TIE
    return TIED if tied else UNEXPLAINED


def compare(
    model: Model, theirs: dict[Conditions, Node], frame: pd.DataFrame, labels: pd.Series
) -> dict[Conditions, str]:
    """A verdict on each of Weka's nodes, down to the first difference on each path."""
    ours, verdicts = dict(our_nodes(model)), dict[Conditions, str]()
    for path, node in theirs.items():
        if path and verdicts.get(path[:-1]) != SAME:
            continue
        if ours.get(path) == node:
            verdicts[path] = SAME
        else:
            reaching = _meets(frame, path)
            verdicts[path] = _cause(ours.get(path), node, frame[reaching], labels[reaching])
    return verdicts


def main() -> None:
    frame, labels = datasets.load("car")
    everything, folds = np.arange(len(frame)), make_splits("car", labels)
    splits = [(everything, everything), *folds]
    theirs, ours = weka.run(frame, labels, splits, "Id3"), []
    tree = ID3Classifier(criterion="information_gain")

    nodes, predictions = list[Counter[str]](), Counter[str]()
    for (training, test), their in zip(splits, theirs, strict=True):
        ours += run_estimator(tree, frame, labels, [(training, test)])
        their_nodes = weka_nodes(their.printout, frame, labels)
        verdicts = compare(tree.model_, their_nodes, frame.iloc[training], labels.iloc[training])
        nodes.append(Counter(verdicts.values()))
        differing = frame.iloc[test[ours[-1].predictions != their.predictions]]
        causes = np.full(len(differing), UNEXPLAINED, object)
        for path, verdict in verdicts.items():
            if verdict != SAME:
                causes[_meets(differing, path)] = verdict
        predictions.update(causes)

    in_folds = sum(nodes[1:], Counter[str]())
    header = ["", "nodes, all rows", f"nodes, {len(folds)} folds", "predictions that differ"]
    rows = [
        [verdict, nodes[0][verdict], in_folds[verdict], predictions[verdict]]
        for verdict in (SAME, EMPTY, TIED, NO_GAIN, UNEXPLAINED)
    ]
    print(markdown_table(header, rows), end="\n\n")
    header = ["", "leaves, all rows", "accuracy in %", "unclassified in %"]
    rows = [
        [
            name,
            whole.leaves,
            f"{score(by_fold, labels, folds)[0]:.2f}",
            f"{100 * pd.isna(np.concatenate([fold.predictions for fold in by_fold])).mean():.2f}",
        ]
        for name, (whole, *by_fold) in {"id3core": ours, weka.version(): theirs}.items()
    ]
    print(markdown_table(header, rows))


if __name__ == "__main__":
    main()
