"""Lay a tree out as shapes. The SVG and the PNG are both drawn from these."""

import math
from collections import Counter
from dataclasses import dataclass, field

from id3core.export.description import Description, Node
from id3core.export.picture.colours import GREY, WHITE, class_colours, tint
from id3core.export.picture.framing import Frame, choose_frame
from id3core.export.picture.lettering import ELLIPSIS, text_width, wrap
from id3core.export.picture.shapes import Drawing, Point, Rectangle, Text
from id3core.model.model import Model
from id3core.wording import counted

TITLE_SIZE, TEXT_SIZE, SMALL_SIZE = 16, 12, 11
LEADING = 1.25
MARGIN, PADDING, BAR, SWATCH = 16, 5, 5, 11
SIBLING_GAP, LEVEL_GAP = 8, 26
PAGE_WIDTH, LEAST_PAGE_WIDTH = 1100, 520
LEAST_TEXT_WIDTH, MOST_TEXT_WIDTH = 124, 290
LEGEND_NAME_WIDTH = 200

Line = tuple[str, float, bool]  # text, size, bold


@dataclass(eq=False)
class _Box:
    """A node or, without one, the branches of its parent for which there was no room."""

    node: Node | None
    depth: int
    label: str
    hidden: str = ""
    children: list["_Box"] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    x: float = 0
    y: float = 0

    @property
    def paragraphs(self) -> list[Line]:
        found = [(self.label, float(TEXT_SIZE), False)]
        if node := self.node:
            found += [(f"→ {node.class_name}", TEXT_SIZE, True), (node.summary, SMALL_SIZE, False)]
        return [*found, (self.hidden, SMALL_SIZE, False)] if self.hidden else found

    @property
    def height(self) -> float:
        return sum(size * LEADING for _, size, _ in self.lines) + 2 * PADDING + BAR


def lay_out(model: Model, max_depth: int | None = None) -> Drawing:
    description = Description(model, max_depth)
    frame, colours = choose_frame(description), class_colours(model)
    boxes = _boxes(description.root, frame)
    width = _set_text(boxes, frame.sideways)
    (_place_sideways if frame.sideways else _place_upright)(boxes, width)
    tree_width = max(box.x for box in boxes) + width
    drawing = Drawing(description.heading, max(tree_width + 2 * MARGIN, LEAST_PAGE_WIDTH))

    _add_paragraph(drawing, description.heading, TITLE_SIZE, bold=True)
    _add_legend(drawing, description.class_names, colours)
    top = drawing.height + MARGIN
    for box in boxes:
        box.x, box.y = box.x + (drawing.width - tree_width) / 2, box.y + top
    for box in boxes:
        _add_box(drawing, box, width, colours)
        drawing.lines += [_connector(box, child, width, frame.sideways) for child in box.children]
    drawing.height = max(box.y + box.height for box in boxes) + MARGIN / 2

    notes = ["→ is the class predicted; the bar shows each class's share of the rows."]
    notes += description.notes(frame.n_nodes)
    if any(ELLIPSIS in text.text for text in drawing.texts):
        notes.append(f"{ELLIPSIS} marks text that was shortened to fit.")
    for note in notes:
        _add_paragraph(drawing, note, TEXT_SIZE)
    drawing.height += MARGIN
    return drawing


def _boxes(root: Node, frame: Frame) -> list[_Box]:
    """Each box, followed by those below it."""
    boxes, stack = [], [_Box(root, 0, root.label)]
    while stack:
        boxes.append(box := stack.pop())
        if box.node is None or box.node.is_leaf:
            continue
        shown = frame.children.get(box.node.index, [])
        box.children = [_Box(child, child.depth, child.label) for child in shown]
        if not shown:
            box.hidden = f"+ {counted(box.node.n_below, 'more node')}"
        elif n_others := len(box.node.children) - len(shown):
            box.children.append(_Box(None, box.depth + 1, f"+ {n_others:,} more branches"))
        stack += reversed(box.children)
    return boxes


def _set_text(boxes: list[_Box], sideways: bool) -> float:
    """Break each box's text into lines, and return the width that all boxes share."""
    if sideways:
        room = PAGE_WIDTH / (1 + max(box.depth for box in boxes)) - LEVEL_GAP
    else:
        room = PAGE_WIDTH / sum(not box.children for box in boxes) - SIBLING_GAP
    wanted = max(text_width(*line) for box in boxes for line in box.paragraphs)
    least = max(text_width(box.node.summary, SMALL_SIZE) for box in boxes if box.node)
    inner = math.ceil(
        max(min(wanted, room - 2 * PADDING, MOST_TEXT_WIDTH), least, LEAST_TEXT_WIDTH)
    )
    for box in boxes:
        box.lines = [(line, TEXT_SIZE, False) for line in _label(box, inner, 3 if sideways else 5)]
        for text, size, bold in box.paragraphs[1:]:
            box.lines += [(line, size, bold) for line in wrap(text, inner, size, 2, bold)]
    return inner + 2 * PADDING


def _label(box: _Box, width: float, most_lines: int) -> list[str]:
    """A long attribute name is shortened first, since the values tell siblings apart."""
    lines = wrap(box.label, width, TEXT_SIZE, most_lines)
    if lines[-1].endswith(ELLIPSIS) and box.node and box.node.condition:
        name = box.node.condition.subject.name
        (short,) = wrap(name, width, TEXT_SIZE, 1)
        return wrap(box.label.replace(name, short), width, TEXT_SIZE, most_lines)
    return lines


def _place_upright(boxes: list[_Box], width: float) -> None:
    for place, box in enumerate(box for box in boxes if not box.children):
        box.x = place * (width + SIBLING_GAP)
    for box in reversed(boxes):
        if box.children:
            box.x = (box.children[0].x + box.children[-1].x) / 2
    for box in boxes:
        for child in box.children:
            child.y = box.y + box.height + LEVEL_GAP


def _place_sideways(boxes: list[_Box], width: float) -> None:
    """Each subtree has a band of its own, as high as its children's bands or its top box."""
    band: dict[_Box, float] = {}
    for box in reversed(boxes):
        band[box] = max(box.height + SIBLING_GAP, sum(band[child] for child in box.children))
    for box in boxes:
        top = box.y + (band[box] - sum(band[child] for child in box.children)) / 2
        for child in box.children:
            child.y, top = top, top + band[child]
        box.x, box.y = box.depth * (width + LEVEL_GAP), box.y + (band[box] - box.height) / 2


def _connector(parent: _Box, child: _Box, width: float, sideways: bool) -> list[Point]:
    if sideways:
        start, end = parent.y + parent.height / 2, child.y + child.height / 2
        turn = child.x - LEVEL_GAP / 2
        return [(parent.x + width, start), (turn, start), (turn, end), (child.x, end)]
    start, end, turn = parent.x + width / 2, child.x + width / 2, child.y - LEVEL_GAP / 2
    return [(start, parent.y + parent.height), (start, turn), (end, turn), (end, child.y)]


def _add_box(drawing: Drawing, box: _Box, width: float, colours: list[str]) -> None:
    node = box.node
    fill = tint(colours[node.majority]) if node and node.is_leaf else WHITE
    tooltip = "\n".join(text for text, _, _ in box.paragraphs)
    dashed = node is None or bool(box.hidden)
    drawing.rectangles.append(
        Rectangle(box.x, box.y, width, box.height, fill, GREY, dashed, tooltip)
    )
    y = box.y + PADDING
    for text, size, bold in box.lines:
        drawing.texts.append(Text(box.x + width / 2, y + size * 0.9, text, size, bold, True))
        y += size * LEADING
    if node is None:
        return
    rows_by_colour: Counter[str] = Counter()
    for colour, count in zip(colours, node.counts, strict=True):
        rows_by_colour[colour] += count
    x, scale = box.x + PADDING, (width - 2 * PADDING) / node.rows
    for colour, count in sorted(rows_by_colour.items(), key=lambda item: item[0] == GREY):
        if count:
            drawing.rectangles.append(Rectangle(x, y + 1, count * scale, BAR, colour))
            x += count * scale


def _add_paragraph(drawing: Drawing, text: str, size: float, bold: bool = False) -> None:
    drawing.height = drawing.height or MARGIN / 2
    for line in wrap(text, drawing.width - 2 * MARGIN, size, 3, bold):
        drawing.height += size * 1.4
        drawing.texts.append(Text(MARGIN, drawing.height, line, size, bold))


def _add_legend(drawing: Drawing, names: list[str], colours: list[str]) -> None:
    entries = [pair for pair in zip(names, colours, strict=True) if pair[1] != GREY]
    if n_grey := colours.count(GREY):
        only = names[colours.index(GREY)]
        entries.append((only if n_grey == 1 else f"{n_grey} other classes", GREY))
    x = drawing.width
    for name, colour in entries:
        (shown,) = wrap(name, LEGEND_NAME_WIDTH, TEXT_SIZE, 1)
        width = SWATCH + PADDING + text_width(shown, TEXT_SIZE)
        if x + width > drawing.width - MARGIN:
            x, drawing.height = MARGIN, drawing.height + 2 * SWATCH
        top = drawing.height - SWATCH + 1
        drawing.rectangles.append(Rectangle(x, top, SWATCH, SWATCH, colour, tooltip=name))
        drawing.texts.append(Text(x + SWATCH + PADDING, drawing.height, shown, TEXT_SIZE))
        x += width + MARGIN
