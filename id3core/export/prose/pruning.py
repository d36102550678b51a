"""For the `steps` export: each pruning decision, with the figures that the pruner compared."""

from dataclasses import replace

from id3core.export.description import Description, Node
from id3core.export.prose.calculation import calculation_for
from id3core.export.prose.phrases import place_of
from id3core.export.prose.pruning_figures import Figures
from id3core.export.prose.squared_error_figures import SquaredErrorFigures
from id3core.model.model import Model
from id3core.tree.nodes import TIE
from id3core.wording import aligned, counted


def blocks(model: Model, max_depth: int | None) -> list[str]:
    """An opening, and then a block for each subtree of the grown tree, the deepest first."""
    options, steps = model.options, model.pruning_steps
    if options.pruning == "none":
        return []
    if steps is None:
        lack = "This model was saved without its pruning decisions. Fit it again to see them."
        if options.needs_validation_rows:
            lack += "\nIf its table was too small to hold out validation rows, it was not pruned."
        return [f"Pruning: {options.pruning}\n{lack}"]

    description = Description(replace(model, tree=steps.top), max_depth)
    calculation = calculation_for(description)
    kind = SquaredErrorFigures if model.is_regression else Figures
    figures = kind(options, steps, model.classes)
    subtrees = [(node, path) for node, path in description.paths() if _has_table(figures, node)]
    shown = [(node, path) for node, path in subtrees if node.depth != max_depth]
    opening = _opening(figures, model.tree.n_leaves)
    if len(shown) < len(subtrees):
        opening.append(f"Not shown: the subtrees at a depth of {max_depth} or more.")

    fates = {grown: f"node {final}" for final, grown in enumerate(steps.survivors().tolist())}
    found = ["\n".join(opening)]
    for node, path in sorted(shown, key=lambda each: -each[0].depth):
        place, fate = place_of(path) if path else "the root", fates.get(node.index)
        lines = [
            f"Subtree at {place} ({fate or 'later pruned from above'})",
            f"Grown on {', '.join(calculation.contents(node))}.",
            *(_removals(figures, node) if figures.removes_branches else _collapse(figures, node)),
        ]
        found.append("\n  ".join(lines))
    return found


def _has_table(figures: Figures, node: Node) -> bool:
    """A subtree at the edge of the kept nodes has its own decision, but not its branches'."""
    if figures.removes_branches:
        return not node.is_leaf
    return figures.leaves(node, is_kept=True) > 1


def _opening(figures: Figures, final_leaves: int) -> list[str]:
    steps, before = figures.steps, counted(figures.steps.grown_leaves, "leaf", "leaves")
    lines = [f"Pruning: {figures.options.pruning}, from {before} to {final_leaves:,}"]
    lines += figures.rule
    if steps.is_weighted:
        lines.append("Each row counts by its weight.")
    if figures.prices_errors:
        lines.append(
            "An error also counts by its cost, over the mean cost of a mistake on its class."
        )
    lines.append("The deepest subtrees come first, and each is judged after the pruning below it.")
    if steps.top.n_leaves < steps.grown_leaves:
        top = counted(len(steps.top.nodes), "node")
        lines.append(f"For a tree this large, decisions are kept only for the top {top}.")
    return lines


def _collapse(figures: Figures, node: Node) -> list[str]:
    """The branches, their sum, the leaf that could replace them, and the verdict."""
    branches = [_branch(figures, child, figures.was_kept(child)) for child in node.children]
    if figures.options.needs_validation_rows:
        branches += _without_branch(figures, node)
    rows = [
        ["", *figures.headings],
        *([f"  {label}", *cells] for label, *cells in branches),
        ["as a subtree", *figures.cells(node, is_kept=True)],
        [f"as a leaf -> {node.prediction_name}", *figures.cells(node, is_kept=False)],
        ["leaf - subtree", *figures.difference(node)],
    ]
    verdict = "Keep the subtree." if figures.was_kept(node) else "Prune it to a leaf."
    return [*aligned([[*row, ""] for row in rows]), verdict]


def _removals(figures: Figures, node: Node) -> list[str]:
    """Each branch beside the node's own prediction, on the validation rows that take it."""
    as_parent = [f"{heading} as {node.prediction_name}" for heading in figures.headings]
    rows = [["branch", *figures.headings, *as_parent, ""]]
    for child in node.children:
        kept, removed = _branch(figures, child, is_kept=True), figures.cells(child, is_kept=False)
        rows.append([*kept, *removed, "keep" if figures.was_kept(child) else "remove"])
    rows += [[label, *cells, *cells, ""] for label, *cells in _without_branch(figures, node)]
    return aligned(rows)


def _branch(figures: Figures, child: Node, is_kept: bool) -> list[str]:
    leaves = figures.leaves(child, is_kept)
    is_leaf = child.is_leaf or not is_kept
    end = child.prediction_name if is_leaf and leaves == 1 else counted(leaves, "leaf", "leaves")
    return [f"{child.label} -> {end}", *figures.cells(child, is_kept)]


def _without_branch(figures: Figures, node: Node) -> list[list[str]]:
    """A row for the validation rows whose value has no branch at the node, if there are any."""
    judged, children = figures.steps.judged, node.children
    stopped = judged[node.index] - sum(judged[child.index] for child in children)
    if not children or stopped <= TIE * judged[node.index]:
        return []
    in_branches = sum(figures.cost(child, figures.was_kept(child)) for child in children)
    wrong = figures.cost(node, is_kept=True) - in_branches
    return [[f"no branch -> {node.prediction_name}", *figures.validation_cells(stopped, wrong)]]
