"""The hand calculation at each node, from the numbers that the grower kept."""

import math

import numpy as np

from id3core.export.conditions import Subject
from id3core.export.description import Description, Node
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.tree.criteria import ENTROPY, GINI, Criterion
from id3core.tree.impurity import impurity_of
from id3core.tree.nodes import LOW, TIE
from id3core.wording import aligned, counted

IMPURITY_NAMES = {ENTROPY: "entropy", GINI: "Gini"}


def write(model: Model, max_depth: int | None = None) -> str:
    description, tree = Description(model, max_depth), model.tree
    blocks, lacks_steps = [], False
    explained = {0}
    for node, path in description.paths(lambda node: node.index in explained):
        place = " and ".join(condition.term for condition in path) or node.label
        lines, impurity = _measures(description, node)
        if node.is_leaf:
            lines.append(f"Leaf: {node.class_name}.")
        elif node.is_cut or node.index not in tree.steps:
            lacks_steps |= not node.is_cut
            lines.append(f"Not shown: its test and {counted(node.n_below, 'node')} below it.")
        else:
            explained.update(child.index for child in node.children)
            lines += _comparison(description, node, impurity)
        blocks.append("\n  ".join([f"Node {node.index}: {place}", *lines]))

    opening = [description.heading, _method(model.criterion)]
    if tree.weights is not None:
        opening.append("Entropy, Gini and gains are worked out from the weights.")
    if model.options.pruning != "none":
        opening.append(f"Only nodes that are left after {model.options.pruning} pruning appear.")
    if lacks_steps:
        opening.append("For a table this large, the calculation is kept only for the top nodes.")
    return "\n\n".join(["\n".join(opening + description.notes(len(blocks))), *blocks]) + "\n"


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
    model, names = description.model, description.class_names
    mass = model.tree.mass[node.index]
    present, counts = np.flatnonzero(mass).tolist(), node.counts
    by_class = ", ".join(f"{names[label]}: {counts[label]}" for label in present)
    lines = [f"{counted(node.rows, 'row')} ({by_class})"]
    if model.tree.weights is not None:
        by_class = ", ".join(f"{names[label]}: {mass[label]:.4f}" for label in present)
        lines.append(f"weight {mass.sum():.4f} ({by_class})")
    lines.append(
        ", ".join(f"{name} {impurity_of(mass, kind):.4f}" for kind, name in IMPURITY_NAMES.items())
    )
    return lines, float(impurity_of(mass, model.criterion.impurity))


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
