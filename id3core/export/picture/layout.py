"""Give each node of a picture a box: its lines of text, its size and its place, in pixels."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from id3core.export.description import Description, Node
from id3core.export.picture.framing import Frame
from id3core.export.picture.lettering import ELLIPSIS, text_width, wrap
from id3core.wording import counted

TEXT_SIZE, SMALL_SIZE = 12, 11
LEADING = 1.25
PADDING, BAR = 5, 5
SIBLING_GAP, LEVEL_GAP = 8, 26
PAGE_WIDTH = 1100
LEAST_TEXT_WIDTH, MOST_TEXT_WIDTH = 124, 290


class Line(NamedTuple):
    text: str
    size: float
    bold: bool = False


@dataclass(eq=False)
class Box:
    """A node or, without one, the branches of its parent for which there was no room."""

    node: Node | None
    depth: int
    label: str
    hidden: str = ""
    children: list["Box"] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    x: float = 0
    y: float = 0
    width: float = 0

    @property
    def paragraphs(self) -> list[Line]:
        found = [Line(self.label, TEXT_SIZE)]
        if node := self.node:
            found += [
                Line(f"→ {node.prediction_name}", TEXT_SIZE, bold=True),
                *(Line(part, SMALL_SIZE) for part in node.summary_parts),
            ]
        return [*found, Line(self.hidden, SMALL_SIZE)] if self.hidden else found

    @property
    def height(self) -> float:
        return sum(line.size * LEADING for line in self.lines) + 2 * PADDING + BAR


def lay_out(description: Description, frame: Frame) -> list[Box]:
    """The boxes, with their text and their places, from a corner at (0, 0)."""
    boxes = _boxes(description.root, frame)
    least = _unbroken_width(boxes, description.model.is_regression)
    width = _set_text(boxes, frame.sideways, least)
    for box in boxes:
        box.width = width
    (_place_sideways if frame.sideways else _place_upright)(boxes, width)
    return boxes


def _boxes(root: Node, frame: Frame) -> list[Box]:
    """Each box, followed by those below it."""
    boxes, stack = [], [Box(root, 0, root.label)]
    while stack:
        boxes.append(box := stack.pop())
        if box.node is None or box.node.is_leaf:
            continue
        shown = frame.children.get(box.node.index, [])
        box.children = [Box(child, child.depth, child.label) for child in shown]
        if not shown:
            box.hidden = f"+ {counted(box.node.n_below, 'more node')}"
        elif n_others := len(box.node.children) - len(shown):
            box.children.append(Box(None, box.depth + 1, f"+ {n_others:,} more branches"))
        stack += reversed(box.children)
    return boxes


def _unbroken_width(boxes: list[Box], is_regression: bool) -> float:
    """That of the widest text that must stay on one line: the rows, or any figure of a number."""
    if is_regression:
        return max(
            text_width(f"{figure},", size, bold)
            for box in boxes
            for text, size, bold in box.paragraphs[1:]
            for figure in text.split(", ")
        )
    return max(text_width(box.node.summary_parts[0], SMALL_SIZE) for box in boxes if box.node)


def _set_text(boxes: list[Box], sideways: bool, least: float) -> float:
    """Break each box's text into lines, and return the width that all boxes share."""
    if sideways:
        room = PAGE_WIDTH / (1 + max(box.depth for box in boxes)) - LEVEL_GAP
    else:
        room = PAGE_WIDTH / sum(not box.children for box in boxes) - SIBLING_GAP
    wanted = max(text_width(*line) for box in boxes for line in box.paragraphs)
    inner = math.ceil(
        max(min(wanted, room - 2 * PADDING, MOST_TEXT_WIDTH), least, LEAST_TEXT_WIDTH)
    )
    for box in boxes:
        box.lines = [Line(line, TEXT_SIZE) for line in _label(box, inner, 3 if sideways else 5)]
        for text, size, bold in box.paragraphs[1:]:
            box.lines += [Line(line, size, bold) for line in wrap(text, inner, size, 2, bold)]
    return inner + 2 * PADDING


def _label(box: Box, width: float, most_lines: int) -> list[str]:
    """A long attribute name is shortened first, since the values tell siblings apart."""
    lines = wrap(box.label, width, TEXT_SIZE, most_lines)
    if lines[-1].endswith(ELLIPSIS) and box.node and box.node.condition:
        name = box.node.condition.subject.name
        (short,) = wrap(name, width, TEXT_SIZE, 1)
        return wrap(box.label.replace(name, short), width, TEXT_SIZE, most_lines)
    return lines


def _place_upright(boxes: list[Box], width: float) -> None:
    for place, box in enumerate(box for box in boxes if not box.children):
        box.x = place * (width + SIBLING_GAP)
    for box in reversed(boxes):
        if box.children:
            box.x = (box.children[0].x + box.children[-1].x) / 2
    for box in boxes:
        for child in box.children:
            child.y = box.y + box.height + LEVEL_GAP


def _place_sideways(boxes: list[Box], width: float) -> None:
    """Each subtree has a band of its own, as high as its children's bands or its top box."""
    band: dict[Box, float] = {}
    for box in reversed(boxes):
        band[box] = max(box.height + SIBLING_GAP, sum(band[child] for child in box.children))
    for box in boxes:
        top = box.y + (band[box] - sum(band[child] for child in box.children)) / 2
        for child in box.children:
            child.y, top = top, top + band[child]
        box.x, box.y = box.depth * (width + LEVEL_GAP), box.y + (band[box] - box.height) / 2


def connector(parent: Box, child: Box, sideways: bool) -> list[tuple[float, float]]:
    """The corners of the line between two boxes."""
    width = parent.width
    if sideways:
        start, end = parent.y + parent.height / 2, child.y + child.height / 2
        turn = child.x - LEVEL_GAP / 2
        return [(parent.x + width, start), (turn, start), (turn, end), (child.x, end)]
    start, end, turn = parent.x + width / 2, child.x + width / 2, child.y - LEVEL_GAP / 2
    return [(start, parent.y + parent.height), (start, turn), (end, turn), (end, child.y)]
