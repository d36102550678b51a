"""The picture as SVG. It has no ids, styles or scripts, so a page can hold several."""

from html import escape

from id3core.export.picture.colours import GREY, INK, WHITE
from id3core.export.picture.layout import lay_out
from id3core.export.picture.shapes import Rectangle, Text
from id3core.model.model import Model

FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"


def _number(pixels: float) -> str:
    return f"{pixels:.1f}".removesuffix(".0")


def _content(text: str) -> str:
    return escape(text, quote=False)


def _rectangle(shape: Rectangle) -> str:
    tag = (
        f'<rect x="{_number(shape.x)}" y="{_number(shape.y)}" width="{_number(shape.width)}" '
        f'height="{_number(shape.height)}" fill="{shape.fill}"'
    )
    if shape.outline:
        tag += f' stroke="{shape.outline}"' + (' stroke-dasharray="4 3"' if shape.dashed else "")
    return f"{tag}><title>{_content(shape.tooltip)}</title></rect>" if shape.tooltip else f"{tag}/>"


def _text(shape: Text) -> str:
    tag = f'<text x="{_number(shape.x)}" y="{_number(shape.baseline)}" font-size="{shape.size:g}"'
    tag += ' font-weight="bold"' if shape.bold else ""
    tag += ' text-anchor="middle"' if shape.centred else ""
    return f"{tag}>{_content(shape.text)}</text>"


def write(model: Model, max_depth: int | None = None) -> str:
    drawing = lay_out(model, max_depth)
    width, height = round(drawing.width), round(drawing.height)
    path = "".join(
        "M" + "L".join(f"{_number(x)} {_number(y)}" for x, y in line) for line in drawing.lines
    )
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONTS}" role="img">',
        f"<title>{_content(drawing.title)}</title>",
        f'<rect width="{width}" height="{height}" fill="{WHITE}"/>',
        f'<path d="{path}" fill="none" stroke="{GREY}"/>',
        *map(_rectangle, drawing.rectangles),
        f'<g fill="{INK}" pointer-events="none">',  # so that a box's tooltip shows over its text
        *map(_text, drawing.texts),
        "</g>",
        "</svg>",
    ]
    return "\n".join(elements) + "\n"
