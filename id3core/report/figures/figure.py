"""What surrounds the panels of every figure: a title, a legend and the labels of the axes."""

import math
import re
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from id3core.export.picture.lettering import text_width, wrap
from id3core.files import StrPath, atomic
from id3core.report.figures.style import TEXT_SIZE, TITLE_SIZE

# Sizes are in points.
POINTS_PER_INCH = 72
MOST_COLUMNS = 3
LONE_PANEL, GRID_PANEL = (370, 265), (225, 215)
Y_LABEL_WIDTH, TITLE_AND_X_LABEL_HEIGHT = 30, 50
LEGEND_HANDLE, LEGEND_ROW = 5.4 * TEXT_SIZE, 1.6 * TEXT_SIZE
# Each would otherwise hold the date, or the address of matplotlib's site.
METADATA: dict[str, dict] = {
    ".png": {"Software": None},
    ".svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
}

Legend = Sequence[tuple[str, Mapping[str, Any]]]  # the name and the look of each line


def new_figure(
    title: str, labels: tuple[str, str], legend: Legend, headings: Sequence[str] = ("",)
) -> tuple[Figure, list[Axes]]:
    """A figure, and its empty panels: one for each heading."""
    n_rows = math.ceil(len(headings) / MOST_COLUMNS)
    n_columns = math.ceil(len(headings) / n_rows)
    panel_width = (LONE_PANEL if len(headings) == 1 else GRID_PANEL)[0]
    panel_height = (LONE_PANEL if n_rows == 1 else GRID_PANEL)[1]  # the y label must fit
    room = n_columns * panel_width
    names = [_fitted(name, room - LEGEND_HANDLE, TEXT_SIZE, most_lines=1) for name, _ in legend]
    widths = [text_width(name, TEXT_SIZE) + LEGEND_HANDLE for name in names]
    legend_columns = max(len(names) if sum(widths) <= room else int(room // max(widths)), 1)
    legend_height = math.ceil(len(names) / legend_columns) * LEGEND_ROW
    height = n_rows * panel_height + legend_height

    width, height = room + Y_LABEL_WIDTH, height + TITLE_AND_X_LABEL_HEIGHT
    figure = Figure((width / POINTS_PER_INCH, height / POINTS_PER_INCH), layout="constrained")
    figure.suptitle(_fitted(title, room, TITLE_SIZE, bold=True), size=TITLE_SIZE, weight="bold")
    body = figure.subfigures(squeeze=False)[0, 0]  # so that the legend goes below the title
    body.supxlabel(labels[0], size=TEXT_SIZE)
    body.supylabel(labels[1], y=0.5 - legend_height / height / 2, size=TEXT_SIZE)
    if legend:
        lines = [Line2D([], [], **look) for _, look in legend]
        # Some versions of matplotlib drop a label that starts with an underscore.
        key = body.legend(
            lines, ["-"] * len(lines), loc="outside upper center", ncols=legend_columns
        )
        for text, name in zip(key.get_texts(), names, strict=True):
            text.set_text(name)
    grid = body.add_gridspec(n_rows, n_columns)
    return figure, [
        body.add_subplot(grid[place], title=_fitted(heading, 0.8 * panel_width, TEXT_SIZE + 1))
        for place, heading in enumerate(headings)
    ]


def save(figure: Figure, paths: Sequence[StrPath]) -> None:
    """In the format of each path's suffix."""
    for path in map(Path, paths):
        with atomic(path) as file, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # `fallback_fonts` has said so already
            figure.savefig(file, format=path.suffix[1:], metadata=METADATA[path.suffix])
        figure.set_layout_engine("none")  # the next format keeps this layout


def _fitted(text: str, width: float, size: float, most_lines: int = 2, bold: bool = False) -> str:
    """Control characters become spaces, since XML cannot hold them."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text)
    return "\n".join(wrap(text, width, size, most_lines, bold))
