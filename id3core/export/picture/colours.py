"""The colour of each class in a picture."""

import numpy as np

from id3core.model.model import Model

# Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
OKABE_ITO = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442")
GREY, WHITE, INK = "#999999", "#FFFFFF", "#1A1A1A"
TINT = 0.25


def class_colours(model: Model) -> list[str]:
    """If there are more classes than colours, the rarest share grey."""
    commonest = np.argsort(-model.tree.counts[0], kind="stable")[: len(OKABE_ITO)]
    own = dict(zip(sorted(commonest.tolist()), OKABE_ITO, strict=False))
    return [own.get(position, GREY) for position in range(len(model.classes))]


def tint(colour: str) -> str:
    """A pale form of the colour, to set text on."""
    channels = bytes(round(255 - (255 - channel) * TINT) for channel in bytes.fromhex(colour[1:]))
    return f"#{channels.hex().upper()}"
