"""The picture as PNG: the only export that loads matplotlib."""

import io

from matplotlib import patches, style
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from id3core.errors import InputError
from id3core.export.colours import GREY, INK
from id3core.export.shapes import Drawing

POINTS_AN_INCH = 72  # one pixel of the layout is drawn as one point
SCALE = 2
LONGEST_SIDE = 16_000


def render(drawing: Drawing) -> bytes:
    scale = min(SCALE, LONGEST_SIDE / max(drawing.width, drawing.height))
    if scale < 1:
        raise InputError("the picture is too large for a PNG; lower max_depth, or write an SVG.")
    with style.context("default"):  # a user's settings must not change the bytes
        size = (drawing.width / POINTS_AN_INCH, drawing.height / POINTS_AN_INCH)
        figure = Figure(size, dpi=POINTS_AN_INCH * scale)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, drawing.width), ylim=(drawing.height, 0))
        axes.set_axis_off()
        axes.add_collection(LineCollection(drawing.lines, colors=GREY, linewidths=1, zorder=0))
        for shape in drawing.rectangles:
            axes.add_artist(
                patches.Rectangle(
                    (shape.x, shape.y),
                    shape.width,
                    shape.height,
                    facecolor=shape.fill,
                    edgecolor=shape.outline,
                    linestyle=(0, (4, 3)) if shape.dashed else "solid",
                )
            )
        for text in drawing.texts:
            axes.text(
                text.x,
                text.baseline,
                text.text,
                color=INK,
                size=text.size,
                weight="bold" if text.bold else "normal",
                ha="center" if text.centred else "left",
                parse_math=False,
            )
        content = io.BytesIO()
        figure.savefig(content, format="png", metadata={"Software": None})
    return content.getvalue()
