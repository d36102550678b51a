"""The picture as SVG. It has no ids, styles or scripts, so a page can hold several."""

from dataclasses import dataclass, field
from html import escape

from id3core.export.description import Description
from id3core.export.picture.colours import GREY, INK, WHITE, Colours, colours_for
from id3core.export.picture.framing import choose_frame
from id3core.export.picture.layout import (
    BAR,
    LEADING,
    PADDING,
    TEXT_SIZE,
    Box,
    Line,
    connector,
    lay_out,
)
from id3core.export.picture.lettering import ELLIPSIS, text_width, wrap
from id3core.model.model import Model

FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
TITLE_SIZE = 16
MARGIN, SWATCH = 16, 11
LEAST_WIDTH, LEGEND_NAME_WIDTH = 520, 200


def _number(pixels: float) -> str:
    return f"{pixels:.1f}".removesuffix(".0")


@dataclass
class _Canvas:
    """It grows downwards as things are added."""

    width: float
    height: float = MARGIN / 2
    path: str = ""
    rectangles: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    def rectangle(
        self, x: float, y: float, width: float, height: float, look: str, tooltip: str = ""
    ) -> None:
        tag = (
            f'<rect x="{_number(x)}" y="{_number(y)}" width="{_number(width)}" '
            f'height="{_number(height)}" {look}'
        )
        title = f"<title>{escape(tooltip, quote=False)}</title>"
        self.rectangles.append(f"{tag}>{title}</rect>" if tooltip else f"{tag}/>")

    def text(self, x: float, baseline: float, line: Line, centred: bool = False) -> None:
        tag = f'<text x="{_number(x)}" y="{_number(baseline)}" font-size="{line.size:g}"'
        tag += ' font-weight="bold"' if line.bold else ""
        tag += ' text-anchor="middle"' if centred else ""
        self.texts.append(f"{tag}>{escape(line.text, quote=False)}</text>")

    def svg(self, title: str) -> str:
        width, height = round(self.width), round(self.height)
        elements = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{FONTS}" role="img">',
            f"<title>{escape(title, quote=False)}</title>",
            f'<rect width="{width}" height="{height}" fill="{WHITE}"/>',
            f'<path d="{self.path}" fill="none" stroke="{GREY}"/>',
            *self.rectangles,
            f'<g fill="{INK}" pointer-events="none">',  # so that a tooltip shows over a box's text
            *self.texts,
            "</g>",
            "</svg>",
        ]
        return "\n".join(elements) + "\n"


def write(model: Model, max_depth: int | None = None) -> str:
    description = Description(model, max_depth)
    frame, colours = choose_frame(description), colours_for(description)
    boxes = lay_out(description, frame)
    tree_width = max(box.x + box.width for box in boxes)
    canvas = _Canvas(max(tree_width + 2 * MARGIN, LEAST_WIDTH))

    _add_paragraph(canvas, description.heading, TITLE_SIZE, bold=True)
    name_width = canvas.width if model.is_regression else LEGEND_NAME_WIDTH  # no number is cut
    _add_legend(canvas, colours.key, name_width)
    top = canvas.height + MARGIN
    for box in boxes:
        box.x, box.y = box.x + (canvas.width - tree_width) / 2, box.y + top
    for box in boxes:
        _add_box(canvas, box, colours)
        for child in box.children:
            corners = connector(box, child, frame.sideways)
            canvas.path += "M" + "L".join(f"{_number(x)} {_number(y)}" for x, y in corners)
    canvas.height = max(box.y + box.height for box in boxes) + MARGIN / 2

    notes = [colours.note, *description.notes(frame.n_nodes), *description.legend]
    if any(ELLIPSIS in text for text in canvas.texts):
        notes.append(f"{ELLIPSIS} marks text that was shortened to fit.")
    for note in notes:
        _add_paragraph(canvas, note, TEXT_SIZE)
    canvas.height += MARGIN
    return canvas.svg(description.heading)


def _add_box(canvas: _Canvas, box: Box, colours: Colours) -> None:
    node = box.node
    look = f'fill="{colours.fill(node) if node and node.is_leaf else WHITE}" stroke="{GREY}"'
    look += ' stroke-dasharray="4 3"' if node is None or box.hidden else ""
    tooltip = "\n".join(paragraph.text for paragraph in box.paragraphs)
    canvas.rectangle(box.x, box.y, box.width, box.height, look, tooltip)
    y = box.y + PADDING
    for line in box.lines:
        canvas.text(box.x + box.width / 2, y + line.size * 0.9, line, centred=True)
        y += line.size * LEADING
    if node is None:
        return
    x, scale = box.x + PADDING, (box.width - 2 * PADDING) / node.rows
    for colour, count in colours.bar(node):
        canvas.rectangle(x, y + 1, count * scale, BAR, f'fill="{colour}"')
        x += count * scale


def _add_paragraph(canvas: _Canvas, text: str, size: float, bold: bool = False) -> None:
    for line in wrap(text, canvas.width - 2 * MARGIN, size, 3, bold):
        canvas.height += size * 1.4
        canvas.text(MARGIN, canvas.height, Line(line, size, bold))


def _add_legend(canvas: _Canvas, entries: list[tuple[str, str]], name_width: float) -> None:
    x = canvas.width
    for name, colour in entries:
        (shown,) = wrap(name, name_width, TEXT_SIZE, 1)
        width = SWATCH + PADDING + text_width(shown, TEXT_SIZE)
        if x + width > canvas.width - MARGIN:
            x, canvas.height = MARGIN, canvas.height + 2 * SWATCH
        canvas.rectangle(x, canvas.height - SWATCH + 1, SWATCH, SWATCH, f'fill="{colour}"', name)
        canvas.text(x + SWATCH + PADDING, canvas.height, Line(shown, TEXT_SIZE))
        x += width + MARGIN
