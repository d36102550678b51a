"""Copy the nodes that the root still reaches, numbering them breadth first."""

import numpy as np

from id3core.tree.jit import kernel
from id3core.tree.nodes import KEEP, LEAF, LINK, NODE, REMOVE
from id3core.tree.prefetch import AHEAD, prefetch

NODE_BYTES = NODE.itemsize


@kernel
def _copy_reachable(
    nodes: np.ndarray,
    links: np.ndarray,
    actions: np.ndarray,
    new_nodes: np.ndarray,
    new_links: np.ndarray,
    origin: np.ndarray,
    new_branch: np.ndarray,
) -> tuple[int, int]:
    origin[0] = 0
    index, n_nodes, n_links = 0, 1, 0
    while index < n_nodes:
        if index + 2 * AHEAD < n_nodes:
            prefetch(nodes, origin[index + 2 * AHEAD], 0)
            prefetch(nodes, origin[index + 2 * AHEAD], NODE_BYTES - 1)
            coming = nodes[origin[index + AHEAD]]
            prefetch(links, coming["first_link"] * (coming["n_children"] > 0), 0)
        old, new = nodes[origin[index]], new_nodes[index]
        new["majority"], new["first_child"], new["first_link"] = old["majority"], n_nodes, n_links
        if old["n_children"] and actions[origin[index]] == KEEP:
            for branch in range(old["n_children"]):
                new_branch[branch] = -1
                if actions[old["first_child"] + branch] != REMOVE:
                    new_branch[branch] = n_nodes - new["first_child"]
                    origin[n_nodes] = old["first_child"] + branch
                    n_nodes += 1
            for link in links[old["first_link"] : old["first_link"] + old["n_links"]]:
                if new_branch[link["branch"]] >= 0:
                    new_links[n_links]["key"] = link["key"]
                    new_links[n_links]["branch"] = new_branch[link["branch"]]
                    n_links += 1
        new["n_children"] = n_nodes - new["first_child"]
        new["n_links"] = n_links - new["first_link"]
        new["attribute"] = old["attribute"] if new["n_children"] else LEAF
        new["threshold"] = old["threshold"] if new["n_children"] else np.nan
        index += 1
    return n_nodes, n_links


def compact(
    nodes: np.ndarray, links: np.ndarray, actions: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The new nodes and links, and each new node's old number."""
    actions = np.zeros(len(nodes), np.uint8) if actions is None else actions
    new_nodes, new_links = np.empty(len(nodes), NODE), np.empty(len(links), LINK)
    origin, new_branch = np.empty(len(nodes), np.int32), np.empty(len(nodes), np.int32)
    n_nodes, n_links = _copy_reachable(
        nodes, links, actions, new_nodes, new_links, origin, new_branch
    )
    new_nodes.resize(n_nodes, refcheck=False)
    new_links.resize(n_links, refcheck=False)
    return new_nodes, new_links, origin[:n_nodes]


def renumber_steps(
    steps: dict[int, np.ndarray], origin: np.ndarray, nodes: np.ndarray
) -> dict[int, np.ndarray]:
    """The steps, or the branch counts, of the nodes that still test something, renumbered."""
    renumbered = {}
    for index in np.flatnonzero(nodes["n_children"]) if steps else ():
        if origin[index] in steps:
            renumbered[int(index)] = steps[origin[index]]
            if len(renumbered) == len(steps):
                break
    return renumbered
