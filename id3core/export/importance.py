"""The attributes that matter most."""

import numpy as np

from id3core.model.model import Model
from id3core.wording import aligned, counted, percent, readable

FULL_BAR = 30


def ranked_attributes(model: Model) -> list[tuple[str, float]]:
    """The tested attributes, by falling share of the impurity that the tree removes."""
    shares, tested = model.importances(), model.tree.tested_attributes
    order = tested[np.argsort(-shares[tested].round(12), kind="stable")]
    return [(model.attributes[index].name, float(shares[index])) for index in order]


def importance_text(model: Model, limit: int = 10) -> str:
    ranked = ranked_attributes(model)
    if not ranked:
        return "The tree is a single leaf, so it tests no attribute.\n"
    rows = [
        (readable(name), percent(share, decimals=0), "#" * round(share * FULL_BAR))
        for name, share in ranked[:limit]
    ]
    removed = "variance" if model.is_regression else "impurity"
    lines = [f"Attributes that matter most, by their share of the {removed} that the tree removes:"]
    lines += [f"  {line}" for line in aligned(rows)]
    if rest := ranked[limit:]:
        together = percent(sum(share for _, share in rest), decimals=0)
        lines.append(f"  and {counted(len(rest), 'other')}, with {together} in all")
    return "\n".join(lines) + "\n"
