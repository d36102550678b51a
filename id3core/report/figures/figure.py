"""What surrounds the panels of every figure: a title, a legend and the labels of the axes.

A PDF is for a paper: it has no title, since it gets a caption, and it fits a page's text width.
"""

import math
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from id3core.export.picture.lettering import text_width, wrap
from id3core.files import StrPath, atomic
from id3core.report.figures.style import MUTED, TEXT_SIZE, TITLE_SIZE, house_style

# Sizes are in points.
POINTS_PER_INCH = 72
MOST_COLUMNS = 3
LONE_PANEL, GRID_PANEL = (370, 265), (225, 215)
PAPER_GRID_PANEL = (165, 135)
Y_LABEL_WIDTH, TITLE_HEIGHT, X_LABEL_HEIGHT = 30, 25, 25
STATEMENT_WIDTH, STATEMENT_LINE = 400, 1.5 * TEXT_SIZE
LEGEND_HANDLE, LEGEND_ROW = 5.4 * TEXT_SIZE, 1.6 * TEXT_SIZE
# Each would otherwise hold the date, or the address of matplotlib's site.
METADATA: dict[str, dict] = {
    ".pdf": dict.fromkeys(("Creator", "Producer", "CreationDate")),
    ".png": {"Software": None},
    ".svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
}

Legend = Sequence[tuple[str, Mapping[str, Any]]]  # the name and the look of each line


@contextmanager
def chart(
    paths: Sequence[StrPath],
    title: str,
    labels: tuple[str, str],
    legend: Legend,
    headings: Sequence[str] = ("",),
    other_text: Sequence[str] = (),
) -> Iterator[list[Axes]]:
    """Yields an empty panel for each heading, and then saves the figure.

    `other_text` is what the panels will show of the user's own words, which may need other fonts.
    """
    with house_style(title, *labels, *(name for name, _ in legend), *headings, *other_text):
        figure, panels = _new_figure(title, labels, legend, headings, is_for_paper(paths))
        yield panels
        save(figure, paths)


def state(paths: Sequence[StrPath], sentences: str) -> None:
    """Say why there is no figure, in its place. With no axes and no layout, this is quick."""
    lines = wrap(sentences, STATEMENT_WIDTH, TEXT_SIZE, most_lines=10)
    with house_style():
        figure = blank_figure(STATEMENT_WIDTH, (len(lines) + 2) * STATEMENT_LINE)
        figure.text(0.5, 0.5, "\n".join(lines), ha="center", va="center", color=MUTED)
        save(figure, paths)


def is_for_paper(paths: Sequence[StrPath]) -> bool:
    return all(Path(path).suffix == ".pdf" for path in paths)


def blank_figure(width: float, height: float, **options: Any) -> Figure:
    return Figure((width / POINTS_PER_INCH, height / POINTS_PER_INCH), **options)


def add_title(figure: Figure, title: str, room: float) -> None:
    figure.suptitle(fitted(title, room, TITLE_SIZE, bold=True), size=TITLE_SIZE, weight="bold")


def _new_figure(
    title: str, labels: tuple[str, str], legend: Legend, headings: Sequence[str], for_paper: bool
) -> tuple[Figure, list[Axes]]:
    n_rows = math.ceil(len(headings) / MOST_COLUMNS)
    n_columns = math.ceil(len(headings) / n_rows)
    is_tight = for_paper and n_columns == MOST_COLUMNS
    grid_panel = PAPER_GRID_PANEL if is_tight else GRID_PANEL
    panel_width = (LONE_PANEL if len(headings) == 1 else grid_panel)[0]
    panel_height = (LONE_PANEL if n_rows == 1 else grid_panel)[1]  # the y label must fit
    room = n_columns * panel_width
    names = [fitted(name, room - LEGEND_HANDLE, TEXT_SIZE, most_lines=1) for name, _ in legend]
    widths = [text_width(name, TEXT_SIZE) + LEGEND_HANDLE for name in names]
    legend_columns = max(len(names) if sum(widths) <= room else int(room // max(widths)), 1)
    legend_height = math.ceil(len(names) / legend_columns) * LEGEND_ROW
    height = n_rows * panel_height + legend_height

    height += X_LABEL_HEIGHT if for_paper else X_LABEL_HEIGHT + TITLE_HEIGHT
    figure = blank_figure(room + Y_LABEL_WIDTH, height, layout="constrained")
    if not for_paper:
        add_title(figure, title, room)
    body = figure.subfigures(squeeze=False)[0, 0]  # so that the legend goes below the title
    body.supxlabel(fitted(labels[0], room, TEXT_SIZE), size=TEXT_SIZE)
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
        body.add_subplot(grid[place], title=fitted(heading, 0.8 * panel_width, TEXT_SIZE + 1))
        for place, heading in enumerate(headings)
    ]


def save(figure: Figure, paths: Sequence[StrPath]) -> None:
    """In the format of each path's suffix."""
    for path in map(Path, paths):
        with atomic(path) as file, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # `fallback_fonts` has said so already
            figure.savefig(file, format=path.suffix[1:], metadata=METADATA[path.suffix])
        figure.set_layout_engine("none")  # the next format keeps this layout


def fitted(text: str, width: float, size: float, most_lines: int = 2, bold: bool = False) -> str:
    """Control characters become spaces, since XML cannot hold them."""
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text)
    return "\n".join(wrap(text, width, size, most_lines, bold))
