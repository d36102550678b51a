"""What pruning decided, and from which figures. Reading them needs numpy only."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from id3core.tree.nodes import KEEP, REMOVE, Tree

# C4.5 prunes unless the subtree saves more than this many estimated errors.
PESSIMISTIC_MARGIN = 0.1


class Decisions(NamedTuple):
    """By node of the grown tree. What a cost is depends on the rule."""

    actions: np.ndarray  # KEEP, COLLAPSE or REMOVE
    if_kept: np.ndarray  # the cost of the node's subtree, after the decisions below it
    if_pruned: np.ndarray  # its cost as a leaf or, where branches are removed, without its branch


@dataclass(frozen=True, eq=False)
class PruningSteps:
    """The decisions at the top of the grown tree, kept for the `steps` export."""

    top: Tree  # the first nodes of the grown tree; all of them, unless it was large
    decisions: Decisions
    leaves: np.ndarray  # by node, the leaves of its subtree if it is kept
    judged: np.ndarray  # by node, the weight of the training or validation rows that reach it
    is_weighted: bool  # if not, those weights and the errors are numbers of rows
    grown_leaves: int

    def survivors(self) -> np.ndarray:
        """The nodes of `top` that are in the pruned tree, of which they are the first in order."""
        actions = self.decisions.actions
        survives = actions != REMOVE
        for index, parent in enumerate(self.top.parents[1:].tolist(), 1):
            survives[index] &= survives[parent] and actions[parent] == KEEP
        return np.flatnonzero(survives)
