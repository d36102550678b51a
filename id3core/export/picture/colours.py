"""The colours of a picture: one for each class, or a scale for predicted numbers."""

from collections import Counter

import numpy as np

from id3core.export.description import Description, Node
from id3core.model.model import Model

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
OKABE_ITO = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442")
GREY, WHITE, INK = "#999999", "#FFFFFF", "#1A1A1A"
TINT = 0.25
# From ColorBrewer's YlGnBu. Each is darker than the last, so their order shows without any hue.
LOW_TO_HIGH = ("#EDF8B1", "#C7E9B4", "#7FCDBB", "#41B6C4", "#1D91C0")
# A leaf is an outlier if it is this many median absolute deviations from the median leaf.
OUTLYING = 6


def class_colours(model: Model) -> list[str]:
    """If there are more classes than colours, the rarest share grey."""
    commonest = np.argsort(-model.tree.counts[0], kind="stable")[: len(OKABE_ITO)]
    own = dict(zip(sorted(commonest.tolist()), OKABE_ITO, strict=False))
    return [own.get(position, GREY) for position in range(len(model.classes))]


def tint(colour: str) -> str:
    """A pale form of the colour, to set text on."""
    channels = bytes(round(255 - (255 - channel) * TINT) for channel in bytes.fromhex(colour[1:]))
    return f"#{channels.hex().upper()}"


class ClassColours:
    note = "→ is the class predicted; the bar shows each class's share of the rows."

    def __init__(self, description: Description) -> None:
        self._names, self._colours = description.class_names, class_colours(description.model)

    def fill(self, node: Node) -> str:
        return tint(self._colours[node.majority])

    def bar(self, node: Node) -> list[tuple[str, int]]:
        """Each colour with its rows, and grey last."""
        rows: Counter[str] = Counter()
        for colour, count in zip(self._colours, node.counts, strict=True):
            rows[colour] += count
        return sorted((+rows).items(), key=lambda item: item[0] == GREY)

    @property
    def key(self) -> list[tuple[str, str]]:
        """Each name with its colour."""
        names, colours = self._names, self._colours
        entries = [pair for pair in zip(names, colours, strict=True) if pair[1] != GREY]
        if n_grey := colours.count(GREY):
            only = names[colours.index(GREY)]
            entries.append((only if n_grey == 1 else f"{n_grey} other classes", GREY))
        return entries


class NumberColours:
    """Each colour stands for a band of predictions."""

    note = "→ is the number predicted; the darker the colour, the higher it is."

    def __init__(self, description: Description) -> None:
        self._evidence, nodes = description.evidence, description.model.tree.nodes
        self._predictions = description.model.predictions(np.arange(len(nodes)))
        edges = _band_edges(np.unique(self._predictions[nodes["n_children"] == 0]))
        self._bands = edges.searchsorted(self._predictions)

    def fill(self, node: Node) -> str:
        return LOW_TO_HIGH[self._bands[node.index]]

    def bar(self, node: Node) -> list[tuple[str, int]]:
        return [(self.fill(node), node.rows)]

    @property
    def key(self) -> list[tuple[str, str]]:
        """The range of each band that some node is in, with its colour."""
        return [(self._range(band), LOW_TO_HIGH[band]) for band in np.unique(self._bands).tolist()]

    def _range(self, band: int) -> str:
        nodes = np.flatnonzero(self._bands == band)
        ends = nodes[[self._predictions[nodes].argmin(), self._predictions[nodes].argmax()]]
        low, high = map(self._evidence.prediction_name, ends.tolist())
        return low if low == high else f"{low} to {high}"


def _band_edges(leaves: np.ndarray) -> np.ndarray:
    """Bands are equally wide. But outliers get an end colour, lest all other leaves share one."""
    distances = np.abs(leaves - np.median(leaves))
    usual = leaves[distances <= OUTLYING * np.median(distances)]
    low, high = usual.min(), usual.max()
    below = [np.nextafter(low, -np.inf)] if leaves.min() < low else []
    above = [high] if leaves.max() > high else []
    n_usual_bands = len(LOW_TO_HIGH) - len(below) - len(above)
    return np.array([*below, *np.linspace(low, high, n_usual_bands + 1)[1:-1], *above])


Colours = ClassColours | NumberColours


def colours_for(description: Description) -> Colours:
    return (NumberColours if description.model.is_regression else ClassColours)(description)
