"""The picture as PNG: the only export that loads matplotlib."""

import io
import logging
import warnings

from matplotlib import font_manager, patches, style
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from id3core.errors import InputError
from id3core.export.picture.colours import GREY, INK
from id3core.export.picture.shapes import Drawing
from id3core.wording import listed

log = logging.getLogger(__name__)

FONT = "DejaVu Sans"  # it comes with matplotlib
POINTS_AN_INCH = 72  # one pixel of the layout is drawn as one point
SCALE = 2
LONGEST_SIDE = 16_000


def _families(drawing: Drawing) -> list[str]:
    """FONT, and installed fonts for any characters that it lacks."""
    lacking = set("".join(text.text for text in drawing.texts))
    upright = (font for font in font_manager.fontManager.ttflist if font.style == "normal")
    families = []
    for entry in sorted(upright, key=lambda font: (font.name != FONT, font.name, font.fname)):
        if entry.name.startswith("Last Resort"):  # it has a placeholder for every character
            continue
        try:
            font = font_manager.get_font(entry.fname)
        except (OSError, RuntimeError):  # removed or damaged since matplotlib listed it
            continue
        if found := {character for character in lacking if font.get_char_index(ord(character))}:
            families.append(entry.name)
            lacking -= found
        if not lacking:
            return families
    log.warning(
        "No installed font has %s, so the PNG shows boxes. An SVG uses its viewer's fonts.",
        listed(sorted(lacking), 5),
    )
    return families


def render(drawing: Drawing) -> bytes:
    scale = min(SCALE, LONGEST_SIDE / max(drawing.width, drawing.height))
    if scale < 1:
        raise InputError("the picture is too large for a PNG; lower max_depth, or write an SVG.")
    # A user's settings must not change the bytes.
    with style.context(["default", {"font.family": _families(drawing)}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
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
