"""Panels under a title and a legend.

Everything is placed by arithmetic, in points: a layout engine would draw each figure twice.
"""

import logging
import math
import re
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from id3core.export.picture.lettering import text_width, wrap
from id3core.files import StrPath, atomic
from id3core.report.figures.style import TEXT_SIZE, TITLE_SIZE

log = logging.getLogger(__name__)

POINTS_PER_INCH = 72
MOST_COLUMNS = 3
LONE_PANEL, GRID_PANEL = (315, 235), (185, 165)
EDGE, AXIS_LABEL, Y_TICKS, X_TICKS, LINE = 9, 17, 41, 20, 15
LEGEND_HANDLE = 5.4 * TEXT_SIZE  # with the space on either side of it
# Each would otherwise hold the date, or the address of matplotlib's site.
METADATA: dict[str, dict] = {
    ".png": {"Software": None},
    ".svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
}


class Sheet:
    """`legend` gives the look of each named line, and `headings` the title of each panel."""

    def __init__(
        self,
        title: str,
        axis_labels: tuple[str, str],
        legend: Sequence[tuple[str, Mapping[str, Any]]],
        headings: Sequence[str] = ("",),
    ) -> None:
        n_rows = math.ceil(len(headings) / MOST_COLUMNS)
        n_columns = math.ceil(len(headings) / n_rows)
        panel_width, panel_height = LONE_PANEL if len(headings) == 1 else GRID_PANEL
        if n_rows == 1:  # the y label must fit beside a single row
            panel_height = LONE_PANEL[1]
        left = EDGE + AXIS_LABEL + Y_TICKS
        self._width = left + n_columns * (panel_width + Y_TICKS) - Y_TICKS + 2 * EDGE
        room = self._width - 2 * EDGE

        title_lines = _lines(title, room, TITLE_SIZE, bold=True)
        heading_lines = [_lines(heading, panel_width, TEXT_SIZE + 1) for heading in headings]
        entries = [(_lines(name, room - LEGEND_HANDLE, TEXT_SIZE, 1)[0], s) for name, s in legend]
        legend_columns = _legend_columns([name for name, _ in entries], room)
        legend_rows = math.ceil(len(entries) / legend_columns)

        legend_top = EDGE + len(title_lines) * LINE + 3
        top = legend_top + legend_rows * (LINE + 0.5) + EDGE
        above = max(map(len, heading_lines)) * LINE + EDGE if any(headings) else 3
        row_height = above + panel_height + X_TICKS
        bottom = top + n_rows * row_height
        self._height = bottom + AXIS_LABEL + EDGE / 2

        size = (self._width / POINTS_PER_INCH, self._height / POINTS_PER_INCH)
        self._figure = Figure(size)
        heavy = {"size": TITLE_SIZE, "weight": "bold", "va": "top"}
        self._write("\n".join(title_lines), self._width / 2, EDGE, **heavy)
        self._write(axis_labels[0], (left + self._width) / 2 - EDGE, bottom, va="top")
        middle = (top + above + bottom - X_TICKS) / 2
        upright = {"rotation": 90, "rotation_mode": "anchor", "va": "top"}
        self._write(axis_labels[1], EDGE, middle, **upright)
        if entries:
            self._add_legend(entries, legend_columns, legend_top)

        self.panels: list[Axes] = []
        for position, lines in enumerate(heading_lines):
            row, column = divmod(position, n_columns)
            x, y = left + column * (panel_width + Y_TICKS), top + (row + 1) * row_height - X_TICKS
            extent = (panel_width / self._width, panel_height / self._height)
            panel = self._figure.add_axes((*self._fractions(x, y), *extent))
            panel.set_title("\n".join(lines))
            for axis in (panel.xaxis, panel.yaxis):  # or each draw measures its ticks once more
                axis.set_label_coords(0, 0)
            self.panels.append(panel)

    def _fractions(self, x: float, y: float) -> tuple[float, float]:
        """From points right of and below the top left corner."""
        return x / self._width, 1 - y / self._height

    def _write(self, text: str, x: float, y: float, **look: Any) -> None:
        self._figure.text(*self._fractions(x, y), text, ha="center", **look)

    def _add_legend(
        self, entries: Sequence[tuple[str, Mapping[str, Any]]], n_columns: int, top: float
    ) -> None:
        legend = self._figure.legend(
            [Line2D([], [], **look) for _, look in entries],
            ["-"] * len(entries),  # some versions drop a label that starts with an underscore
            loc="upper center",
            bbox_to_anchor=self._fractions(self._width / 2, top),
            ncols=n_columns,
        )
        for text, (name, _) in zip(legend.get_texts(), entries, strict=True):
            text.set_text(name)

    def save(self, paths: Sequence[StrPath]) -> None:
        """In the format of each path's suffix."""
        for path in map(Path, paths):
            with atomic(path) as partial, warnings.catch_warnings(record=True) as caught:
                warnings.filterwarnings("always", "Glyph")
                self._figure.savefig(
                    partial, format=path.suffix[1:], metadata=METADATA[path.suffix]
                )
            if path.suffix == ".png" and any("Glyph" in str(each.message) for each in caught):
                log.warning(
                    "%s shows boxes for letters that no installed font has. The SVG and "
                    "the report keep them.",
                    path.name,
                )


def _legend_columns(names: Sequence[str], room: float) -> int:
    """The fewest rows that fit, when columns are filled as matplotlib fills them."""
    widths = [text_width(name, TEXT_SIZE) + LEGEND_HANDLE for name in names]
    for n_rows in range(1, len(names)):
        n_columns = math.ceil(len(names) / n_rows)
        if sum(map(max, np.array_split(widths, n_columns))) <= room:
            return n_columns
    return 1


def _lines(text: str, width: float, size: float, most: int = 2, bold: bool = False) -> list[str]:
    """Control characters become spaces, since XML cannot hold them."""
    return wrap(re.sub(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text), width, size, most, bold)
