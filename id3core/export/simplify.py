"""A smaller tree that predicts the same class for every row."""

from dataclasses import replace

import numpy as np

from id3core.export.description import levels
from id3core.model.model import Model
from id3core.tree.nodes import LEAF, Tree


def simplify(model: Model) -> tuple[Model, np.ndarray]:
    """Make a leaf of each subtree that predicts one class, and join sibling leaves that agree.

    Also returns, for each of the model's nodes, the new node that stands for it.
    """
    tree, size = model.tree, len(model.tree.nodes)
    parent, majority, depths = tree.parents(), tree.nodes["majority"], levels(tree.nodes)
    decides = np.zeros(size, bool)  # something below it predicts another class
    decides[parent[majority != majority[parent]]] = True
    for level in reversed(depths):
        decides[parent[level][decides[level]]] = True

    leaves = np.flatnonzero(decides[parent] & ~decides)
    family = parent[leaves] * len(model.classes) + majority[leaves]
    _, eldest, group = np.unique(family, return_index=True, return_inverse=True)
    stand_in = np.arange(size)
    stand_in[leaves] = leaves[eldest][group]
    for level in depths:
        above = parent[level]
        stand_in[level] = np.where(decides[above], stand_in[level], stand_in[above])
    kept = stand_in == np.arange(size)
    new_index = (np.cumsum(kept) - 1)[stand_in]

    nodes, inner = tree.nodes[kept], decides[kept]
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

    counts, joined = tree.counts[kept], leaves[~kept[leaves]]
    np.add.at(counts, new_index[joined], tree.counts[joined])
    return replace(model, tree=Tree(nodes, links, counts)), new_index
