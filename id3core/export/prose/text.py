"""The tree as indented text."""

from id3core.export.description import Description
from id3core.model.model import Model
from id3core.wording import counted

INDENT = "|   "
# Deeper lines give their depth as a number, so that a long path does not make long lines.
MOST_INDENTS = 30


def write(model: Model, max_depth: int | None = None) -> str:
    description = Description(model, max_depth)
    lines = []
    for node in description.walk():
        indent = INDENT * min(node.depth, MOST_INDENTS)
        if node.depth > MOST_INDENTS:
            indent += f"(depth {node.depth}) "
        if node.is_leaf:
            lines.append(f"{indent}{node.label} -> {node.prediction_name}  [{node.summary}]")
        else:
            hidden = f" ... {counted(node.n_below, 'more node')}" if node.is_cut else ""
            lines.append(f"{indent}{node.label}  [{node.prediction_name}: {node.summary}]{hidden}")
    paragraphs = [[description.heading, *description.notes(len(lines))], lines, description.legend]
    return "\n\n".join("\n".join(paragraph) for paragraph in paragraphs if paragraph) + "\n"
