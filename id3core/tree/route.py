"""Send rows down a tree."""

import math

import numpy as np

from id3core.tree.jit import inline, kernel
from id3core.tree.nodes import LEAF, LOW, NO_VALUE, Tree

# Rows go down together, a level at a time, so that their waits for memory overlap.
BATCH = 512
_NO_DEFAULTS = np.empty(0, np.int32)


@inline
def _branch(links: np.ndarray, first: int, count: int, key: int) -> int:
    """The branch that `key` takes, or −1."""
    guess = first + key - links[first]["key"]  # right whenever the keys have no gaps
    if first <= guess < first + count and links[np.uint32(guess)]["key"] == key:
        return links[np.uint32(guess)]["branch"]
    while count > 1:
        half = count // 2
        first += half if links[np.uint32(first + half)]["key"] <= key else 0
        count -= half
    return links[first]["branch"] if links[first]["key"] == key else -1


@kernel
def _route(
    nodes: np.ndarray,
    links: np.ndarray,
    values: np.ndarray,
    place: np.ndarray,
    default_branches: np.ndarray,
    reached: np.ndarray,
    lacking: np.ndarray,
    moving: np.ndarray,
) -> None:
    for first in range(0, len(reached), BATCH):
        n_moving = min(BATCH, len(reached) - first)
        for i in range(n_moving):
            moving[i], reached[first + i] = first + i, 0
        while n_moving and len(nodes) > 1:
            n_still = 0
            for row in moving[:n_moving]:
                node = nodes[np.uint32(reached[row])]
                value = values[place[np.uint32(node["attribute"])], row]
                if math.isnan(value):
                    key = NO_VALUE
                elif math.isnan(node["threshold"]):
                    key = int(value) + 1
                else:
                    key = LOW + (value > node["threshold"])
                branch = _branch(links, np.int64(node["first_link"]), node["n_links"], key)
                if branch < 0:
                    lacking[row] = node["attribute"]
                    if len(default_branches):
                        branch = default_branches[reached[row]]
                if branch >= 0:
                    child = np.uint32(node["first_child"] + branch)
                    reached[row], moving[np.uint32(n_still)] = child, row
                    n_still += nodes[child]["attribute"] != LEAF
            n_moving = n_still


def route(
    tree: Tree, values: np.ndarray, place: np.ndarray, reached: np.ndarray, lacking: np.ndarray
) -> None:
    """Fill in the node that each row reaches, and any attribute that lacks a branch for it.

    `values[place[a]]` holds attribute `a` for all rows, as floats: numbers, or positions with −1
    for missing.
    """
    defaults = _NO_DEFAULTS if tree.default_branches is None else tree.default_branches
    moving = np.empty(BATCH, np.uint32)
    _route(tree.nodes, tree.links, values, place, defaults, reached, lacking, moving)
