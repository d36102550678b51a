"""The hand calculation at each node, from the numbers that the grower kept; then the pruning."""

import math

import numpy as np

from id3core.export.description import Description, Node
from id3core.export.prose import branches, pruning
from id3core.export.prose.calculation import Calculation, calculation_for
from id3core.export.prose.phrases import place_of
from id3core.model.model import Model
from id3core.tree.criteria import ENTROPY, Criterion
from id3core.tree.nodes import LOW, TIE
from id3core.wording import aligned, counted

BY_CHANCE = "no better than chance"
DISCOUNT_NOTE = (
    "A many-valued attribute has a penalty: the part of its gain that chance could give.\n"
    "It is taken off the gain before tests are compared, and bars the test if no gain is left."
)


def write(model: Model, max_depth: int | None = None) -> str:
    description, tree = Description(model, max_depth), model.tree
    calculation = calculation_for(description)
    blocks, lacks_steps = [], False
    explained, compared = {0}, []
    for node, path in description.paths(lambda node: node.index in explained):
        lines = [*calculation.contents(node), *calculation.measures(node)]
        if node.is_leaf:
            lines.append(calculation.verdict(node))
        elif node.is_cut or node.index not in tree.steps:
            lacks_steps |= not node.is_cut
            lines.append(f"Not shown: its test and {counted(node.n_below, 'node')} below it.")
        else:
            explained.update(child.index for child in node.children)
            compared.append(node.index)
            lines += branches.lines(description, calculation, node)
            lines += _comparison(description, calculation, node)
        blocks.append("\n  ".join([f"Node {node.index}: {place_of(path)}", *lines]))

    opening = [description.heading, calculation.method]
    if any(_is_discounted(model, node).any() for node in compared):
        opening.append(DISCOUNT_NOTE)
    if tree.weights is not None:
        opening.append(calculation.weights_note)
    if model.options.costs is not None:
        opening.append("Costs weight each class by the mean cost of a mistake on it.")
    opening += description.order_notes
    if model.options.pruning != "none":
        opening.append("The nodes are those that pruning left. The pruning itself comes last.")
    opening += branches.notes(tree, compared)
    if lacks_steps:
        opening.append("For a table this large, the calculation is kept only for the top nodes.")
    opening += description.notes(len(blocks))
    return "\n\n".join(["\n".join(opening), *blocks, *pruning.blocks(model, max_depth)]) + "\n"


def _figures(step: np.void, criterion: Criterion, has_penalties: bool) -> dict[str, str]:
    """By the heading of each column."""
    gain, penalty, split_information = step["gain"], step["penalty"], step["split_information"]
    figures = {"gain": gain}
    if has_penalties:
        figures["penalty"] = penalty
    if has_penalties and not criterion.is_ratio:
        figures["gain - penalty"] = gain - penalty
    if criterion.is_ratio or criterion.impurity == ENTROPY:  # textbooks show both for entropy
        figures["split information"] = split_information
        figures["gain ratio"] = (gain - penalty) / split_information
    return {heading: f"{figure:z.4f}" for heading, figure in figures.items()}


def _test_name(description: Description, node: Node, attribute: int) -> str:
    """A cut is named by its low side."""
    model, subject = description.model, description.subjects[attribute]
    threshold = float(model.tree.steps[node.index]["threshold"][attribute])
    if not math.isnan(threshold):
        return subject.condition((LOW,), threshold).text
    last_low = branches.ordered_cut(model, node.index, attribute)
    if last_low is None or not subject.reads_by_order:
        return subject.name
    return f"{subject.name} <= {subject.value_names[last_low - 1]}"


def _is_discounted(model: Model, node: int) -> np.ndarray:
    """By attribute. Any other penalty is C4.5's, which only cuts have."""
    is_unordered = [
        each.kind == "categorical" and not each.is_cut_by_order(model.options)
        for each in model.attributes
    ]
    return (model.tree.steps[node]["penalty"] > 0) & np.array(is_unordered)


def _why_barred(step: np.void, model: Model, is_discounted: bool) -> str:
    least, left = model.options.min_gain, step["gain"] - step["penalty"]
    if is_discounted and left <= 0:
        return BY_CHANCE
    gain = "gain less penalty" if is_discounted else "gain"
    if least is not None and left <= least + TIE:
        return f"{gain} not above {least:g}"
    return f"{gain} below average" if model.criterion.is_guarded else BY_CHANCE


def _comparison(description: Description, calculation: Calculation, node: Node) -> list[str]:
    """A table of the tests that were tried, and the verdict."""
    model, subjects = description.model, description.subjects
    steps, winner = model.tree.steps[node.index], model.tree.nodes["attribute"][node.index]
    best, criterion = steps[winner], model.criterion
    is_discounted = _is_discounted(model, node.index)
    has_penalties = criterion.is_guarded or bool(is_discounted.any())

    def columns(step: np.void) -> dict[str, str]:
        behind_gain = calculation.behind_gain(node, step["gain"])
        return behind_gain | _figures(step, criterion, has_penalties)

    rows = [["attribute", *columns(best), ""]]
    tied, unable = [], []
    for attribute, (subject, step) in enumerate(zip(subjects, steps, strict=True)):
        if math.isnan(step["gain"]):
            unable.append(subject.name)
            continue
        remark = ""
        if attribute == winner:
            remark = "<- winner"
        elif math.isnan(step["merit"]):
            remark = f"barred: {_why_barred(step, model, is_discounted[attribute])}"
        elif step["merit"] >= best["merit"] - TIE:
            remark = "tie"
            tied.append(subject.name)
        rows.append([_test_name(description, node, attribute), *columns(step).values(), remark])
    lines = aligned(rows)
    if unable:
        lines.append(f"Cannot split here: {', '.join(unable)}.")
    tie = f" It ties with {', '.join(tied)}; the earlier column wins." if tied else ""
    return [*lines, f"Split on {subjects[winner].name}.{tie}", *_refinement(description, node)]


def _refinement(description: Description, node: Node) -> list[str]:
    """A binned attribute competes by one threshold, and may be split at another."""
    tree = description.model.tree
    winner, threshold = tree.nodes[["attribute", "threshold"]].item(node.index)
    if math.isnan(threshold) or threshold == tree.steps[node.index]["threshold"][winner]:
        return []
    test = description.subjects[winner].condition((LOW,), threshold).text
    return [f"That threshold is the edge between two bins. Refined within them, it is {test}."]
