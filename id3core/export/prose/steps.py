"""The hand calculation at each node, from the numbers that the grower kept; then the pruning."""

import math
from collections import defaultdict

import numpy as np

from id3core.export.conditions import Subject
from id3core.export.description import Description, Node
from id3core.export.prose import branches, pruning
from id3core.export.prose.phrases import IMPURITY_NAMES, place_of, rows_and_weight
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.tree.criteria import ENTROPY, Criterion
from id3core.tree.impurity import impurity_of
from id3core.tree.nodes import LOW, TIE, Tree
from id3core.wording import aligned, counted, listed


def write(model: Model, max_depth: int | None = None) -> str:
    description, tree = Description(model, max_depth), model.tree
    blocks, lacks_steps = [], False
    explained, compared = {0}, []
    for node, path in description.paths(lambda node: node.index in explained):
        lines, impurity = _measures(description, node)
        if node.is_leaf:
            lines.append(f"Leaf: {node.class_name}.{_class_ties(description, node)}")
        elif node.is_cut or node.index not in tree.steps:
            lacks_steps |= not node.is_cut
            lines.append(f"Not shown: its test and {counted(node.n_below, 'node')} below it.")
        else:
            explained.update(child.index for child in node.children)
            compared.append(node.index)
            lines += branches.lines(description, node.index)
            lines += _comparison(description, node, impurity)
        blocks.append("\n  ".join([f"Node {node.index}: {place_of(path)}", *lines]))

    opening = [description.heading, _method(model.criterion)]
    if tree.weights is not None:
        opening.append("Entropy, Gini and gains are worked out from the weights.")
    if model.options.pruning != "none":
        opening.append("The nodes are those that pruning left. The pruning itself comes last.")
    opening += branches.notes(tree, compared)
    if lacks_steps:
        opening.append("For a table this large, the calculation is kept only for the top nodes.")
    opening += description.notes(len(blocks))
    return "\n\n".join(["\n".join(opening), *blocks, *pruning.blocks(model, max_depth)]) + "\n"


def _method(criterion: Criterion) -> str:
    name = IMPURITY_NAMES[criterion.impurity]
    gain = f"Gain = {name} - weighted {name}" + (
        ", in bits" if criterion.impurity == ENTROPY else ""
    )
    if criterion.is_guarded:
        return (
            "The highest gain ratio wins, among tests whose gain less penalty is at least the\n"
            f"average less 0.001. {gain}; a threshold's penalty =\n"
            "log2(candidate cuts) / rows; gain ratio = (gain - penalty) / split information."
        )
    if criterion.is_ratio:
        return f"The highest gain ratio wins. {gain};\ngain ratio = gain / split information."
    return f"The highest gain wins. {gain}."


def _measures(description: Description, node: Node) -> tuple[list[str], float]:
    """Lines on the node's own rows, and the impurity that its gains are measured from."""
    model, mass = description.model, description.model.tree.mass[node.index]
    lines = rows_and_weight(description, model.tree.counts[node.index], mass)
    lines.append(
        ", ".join(f"{name} {impurity_of(mass, kind):.4f}" for kind, name in IMPURITY_NAMES.items())
    )
    return lines, float(impurity_of(mass, model.criterion.impurity))


def _class_ties(description: Description, node: Node) -> str:
    """Why a leaf's class won over each one that it ties with."""
    mass, names = description.model.tree.mass, description.class_names
    is_tied = np.isclose(mass[node.index], mass[node.index, node.majority], rtol=TIE, atol=0)
    rivals = defaultdict(list)
    for label in np.flatnonzero(is_tied).tolist():
        if label != node.majority:
            rivals[_advantage(description.model.tree, node, label)].append(names[label])
    return "".join(f" It ties with {listed(beaten)}, but {why}." for why, beaten in rivals.items())


def _advantage(tree: Tree, node: Node, rival: int) -> str:
    index = node.index
    while index > 0:
        index = tree.parent_of(index)
        own, other = tree.mass[index, node.majority], tree.mass[index, rival]
        if other < own * (1 - TIE):
            return f"has more {'rows' if tree.weights is None else 'weight'} in node {index}"
        if own < other * (1 - TIE):  # format 1 files broke every tie by class order
            break
    return "comes first in class order"


def _figures(step: np.void, impurity: float, criterion: Criterion) -> dict[str, float]:
    """By the heading of each column."""
    gain, penalty, split_information = step["gain"], step["penalty"], step["split_information"]
    figures = {f"weighted {IMPURITY_NAMES[criterion.impurity]}": max(impurity - gain, 0.0)}
    figures["gain"] = gain
    if criterion.is_guarded:
        figures["penalty"] = penalty
    if criterion.is_ratio or criterion.impurity == ENTROPY:  # textbooks show both for entropy
        figures["split information"] = split_information
        figures["gain ratio"] = (gain - penalty) / split_information
    return figures


def _test_name(subject: Subject, step: np.void) -> str:
    threshold = float(step["threshold"])
    return subject.name if math.isnan(threshold) else subject.condition((LOW,), threshold).text


def _why_barred(step: np.void, options: Options) -> str:
    least = options.min_gain
    if least is not None and step["gain"] - step["penalty"] <= least + TIE:
        return f"gain not above {least:g}"
    return "gain below average"


def _comparison(description: Description, node: Node, impurity: float) -> list[str]:
    """A table of the tests that were tried, and the verdict."""
    model, subjects = description.model, description.subjects
    steps, winner = model.tree.steps[node.index], model.tree.nodes["attribute"][node.index]
    best, criterion = steps[winner], model.criterion
    rows = [["attribute", *_figures(best, impurity, criterion), ""]]
    tied, unable = [], []
    for subject, step in zip(subjects, steps, strict=True):
        if math.isnan(step["gain"]):
            unable.append(subject.name)
            continue
        remark = ""
        if subject is subjects[winner]:
            remark = "<- winner"
        elif math.isnan(step["merit"]):
            remark = f"barred: {_why_barred(step, model.options)}"
        elif step["merit"] >= best["merit"] - TIE:
            remark = "tie"
            tied.append(subject.name)
        figures = _figures(step, impurity, criterion).values()
        rows.append([_test_name(subject, step), *(f"{x:z.4f}" for x in figures), remark])
    lines = aligned(rows)
    if unable:
        lines.append(f"Cannot split here: {', '.join(unable)}.")
    tie = f" It ties with {', '.join(tied)}; the earlier column wins." if tied else ""
    return [*lines, f"Split on {subjects[winner].name}.{tie}"]
