"""A smaller tree that gives every row the same outcome."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from id3core.export.description import default_children, levels
from id3core.model.model import Model
from id3core.tree.nodes import LEAF, Tree


class Simplified(NamedTuple):
    """Its model has no weights and no paths to smooth along, so the original must predict."""

    model: Model
    new_index: np.ndarray  # by original node, the new node that stands for it
    sources: np.ndarray  # by new node, an original node with its outcome
    outcomes: np.ndarray  # by new node


def outcomes_with_probabilities(model: Model) -> np.ndarray:
    """By node, a code that is the same only where the class and all probabilities are."""
    nodes = np.arange(len(model.tree.nodes))
    figures = np.column_stack([model.predictions(nodes), model.probabilities(nodes)])
    codes: dict[bytes, int] = {}
    return np.array([codes.setdefault(row.tobytes(), len(codes)) for row in figures])


def simplify(model: Model, outcomes: np.ndarray | None = None) -> Simplified:
    """Make a leaf of each subtree with one outcome, and join sibling leaves that agree.

    `outcomes` has a number for each node. By default, it is the node's prediction.
    """
    tree, size = model.tree, len(model.tree.nodes)
    parent, depths, sources = tree.parents, levels(tree.nodes), _ends_without_values(tree)
    outcomes = model.predictions(sources) if outcomes is None else outcomes[sources]
    decides = np.zeros(size, bool)  # something below it has another outcome
    decides[parent[outcomes != outcomes[parent]]] = True
    for level in reversed(depths):
        decides[parent[level][decides[level]]] = True

    leaves = np.flatnonzero(decides[parent] & ~decides)
    distinct, codes = np.unique(outcomes[leaves], return_inverse=True)
    family = parent[leaves] * len(distinct) + codes
    _, eldest, group = np.unique(family, return_index=True, return_inverse=True)
    stand_in = np.arange(size)
    stand_in[leaves] = leaves[eldest][group]
    for level in depths:
        above = parent[level]
        stand_in[level] = np.where(decides[above], stand_in[level], stand_in[above])
    kept = stand_in == np.arange(size)
    new_index = (np.cumsum(kept) - 1)[stand_in]

    nodes, inner = tree.nodes[kept], decides[kept]
    nodes["majority"] = tree.nodes["majority"][sources[kept]]
    nodes["attribute"][~inner] = LEAF
    nodes["threshold"][~inner] = np.nan
    nodes["n_links"][~inner] = 0
    nodes["n_children"] = np.bincount(new_index[parent[kept][1:]], minlength=len(nodes))
    nodes["first_child"] = np.cumsum(nodes["n_children"]) - nodes["n_children"] + 1
    nodes["first_link"] = np.cumsum(nodes["n_links"]) - nodes["n_links"]

    source = np.repeat(np.arange(size), tree.nodes["n_links"])
    links, source = tree.links[decides[source]], source[decides[source]]
    child = new_index[tree.nodes["first_child"][source] + links["branch"]]
    links["branch"] = child - nodes["first_child"][new_index[source]]

    joined = leaves[~kept[leaves]]
    counted = np.append(np.flatnonzero(kept), joined)
    counts = tree.counts.take(counted).merged(new_index[counted], len(nodes))
    defaults = None
    if tree.default_branches is not None:
        defaults = new_index[default_children(tree)[kept]] - nodes["first_child"]
        defaults = np.where(inner, defaults, 0).astype(np.int32)
    moments = None if tree.moments is None else _pooled(tree, joined, stand_in[joined])[kept]
    smaller = Tree(nodes, links, counts, default_branches=defaults, moments=moments)
    return Simplified(replace(model, tree=smaller), new_index, sources[kept], outcomes[kept])


def _pooled(tree: Tree, joined: np.ndarray, hosts: np.ndarray) -> np.ndarray:
    """The moments by node, once the rows of each `joined` node are added to those of its host."""
    assert tree.moments is not None
    moments, weight, size = tree.moments.copy(), tree.mass.totals, len(tree.nodes)
    share = weight[joined] / (weight + np.bincount(hosts, weight[joined], size))[hosts]
    distance = moments["mean"][joined] - moments["mean"][hosts]
    excess = moments["variance"][joined] + distance**2 - moments["variance"][hosts]
    shift = np.bincount(hosts, share * distance, size)
    variance = moments["variance"] + np.bincount(hosts, share * excess, size) - shift**2
    moments["mean"], moments["variance"] = moments["mean"] + shift, np.maximum(variance, 0)
    return moments


def _ends_without_values(tree: Tree) -> np.ndarray:
    """By node, where a row ends if no test from there on has a branch for it."""
    ends = default_children(tree)
    for level in [*reversed(levels(tree.nodes)), slice(0, 1)]:
        ends[level] = ends[ends[level]]
    return ends
