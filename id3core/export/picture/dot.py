"""The tree in Graphviz's DOT language."""

import re

from id3core.export.description import Description
from id3core.export.picture.colours import GREY, WHITE, colours_for
from id3core.model.model import Model
from id3core.wording import counted

# Graphviz reads entities such as &lt; in every label, and backslashes start its own escapes.
ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})
ENTITY = re.compile(r"&(?=#?\w*;)")
# Its scanner refuses a quoted string of more than 16,384 bytes, but joins strings at a plus sign.
LONGEST_PIECE = 2000


def _label(*lines: str) -> str:
    text = "\n".join(ENTITY.sub("&amp;", line) for line in lines)
    pieces = (text[start : start + LONGEST_PIECE] for start in range(0, len(text), LONGEST_PIECE))
    return " + ".join(f'"{piece.translate(ESCAPES)}"' for piece in pieces)


def _key(entries: list[tuple[str, str]]) -> str:
    """A box of the scale's colours, with the highest on top."""
    cells = (f'<tr><td bgcolor="{colour}">{name}</td></tr>' for name, colour in reversed(entries))
    table = (
        f'<table border="0" cellspacing="0"><tr><td>Prediction</td></tr>{"".join(cells)}</table>'
    )
    return f'key [shape=plain, style="", label=<{table}>];'


def write(model: Model, max_depth: int | None = None) -> str:
    description = Description(model, max_depth)
    colours = colours_for(description)
    boxes, arrows = [], []
    for node in description.walk():
        lines = [node.prediction_name, *node.summary_parts]
        style = f'fillcolor="{colours.fill(node) if node.is_leaf else WHITE}"'
        if node.is_cut:
            lines.append(f"+ {counted(node.n_below, 'more node')}")
            style += ', style="rounded,dashed"'
        boxes.append(f"{node.index} [label={_label(*lines)}, {style}];")
        arrows += [f"{node.index} -> {c.index} [label={_label(c.label)}];" for c in node.children]
    title = _label(description.heading, *description.notes(len(boxes)), *description.legend)
    statements = [
        f'graph [label={title}, labelloc=t, fontname="Helvetica"];',
        f'node [shape=box, style="rounded,filled", color="{GREY}", fontname="Helvetica"];',
        'edge [fontname="Helvetica"];',
        *boxes,
        *arrows,
        *([_key(colours.key)] if model.is_regression else []),  # a leaf names its own class
    ]
    return "digraph tree {\n  " + "\n  ".join(statements) + "\n}\n"
