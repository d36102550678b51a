"""The comments beside the numbers that exported code predicts."""

import numpy as np

from id3core.export.evidence.numbers import NumberEvidence
from id3core.export.evidence.rows import rows_at
from id3core.export.simplify import Simplified
from id3core.model.model import Model


def leaf_remarks(model: Model, simplified: Simplified) -> dict[int, str]:
    """By leaf of the simplified tree, the figures that its rule has."""
    evidence, tree = NumberEvidence(model), simplified.model.tree
    return {
        leaf: ", ".join(evidence.of_rows(simplified.sources.item(leaf), rows_at(tree, leaf)))
        for leaf in np.flatnonzero(tree.nodes["n_children"] == 0).tolist()
    }
