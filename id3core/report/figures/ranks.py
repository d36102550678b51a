"""The critical difference diagram of Demšar (2006). Its y axis counts points from the rank axis."""

import math
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes

from id3core.export.picture.colours import INK
from id3core.export.picture.lettering import text_width
from id3core.files import StrPath
from id3core.report.figures import figure as frame
from id3core.report.figures.style import MUTED, TEXT_SIZE, house_style
from id3core.study.across import ALPHA
from id3core.study.findings import Friedman, RunFindings

# In points.
AXIS_WIDTH, WIDEST_NAME, NAME_GAP = 240, 170, 14
ABOVE_AXIS, RULER_HEIGHT, TICK = 54, 32, 4
BAR_ROW, NAME_ROW, BAR_OVERHANG = 7, 16, 3
MOST_TICK_LABELS = 14


def joined_ranks(ranks: Sequence[float], friedman: Friedman) -> list[tuple[float, float]]:
    """The ends of each longest run of these rising ranks that the tests cannot tell apart."""
    if friedman.p >= ALPHA:
        return [(ranks[0], ranks[-1])]
    bars: list[tuple[float, float]] = []
    for place, first in enumerate(ranks):
        close = [rank for rank in ranks[place + 1 :] if rank - first < friedman.critical_difference]
        if close and (not bars or close[-1] > bars[-1][1]):
            bars.append((first, close[-1]))
    return bars


def plot_critical_difference(run: RunFindings, *paths: StrPath) -> None:
    if run.friedman is None:
        frame.state(paths, run.limits)
        return
    ranks, n_learners = run.mean_ranks, len(run.mean_ranks)
    bars = joined_ranks(list(ranks.values()), run.friedman)
    names = {name: frame.fitted(name, WIDEST_NAME, TEXT_SIZE, most_lines=1) for name in ranks}
    labels = {name: f"{names[name]} ({rank:.2f})" for name, rank in ranks.items()}
    side = 2 * NAME_GAP + max(text_width(label, TEXT_SIZE) for label in labels.values())
    width, points_per_rank = AXIS_WIDTH + 2 * side, AXIS_WIDTH / (n_learners - 1)
    bars_depth = BAR_ROW * len(bars)
    depth = bars_depth + NAME_ROW * (math.ceil(n_learners / 2) + 1)
    has_title = not frame.is_for_paper(paths)
    top = ABOVE_AXIS + (frame.TITLE_HEIGHT if has_title else 0)

    with house_style(*ranks):
        figure = frame.blank_figure(width, top + depth)
        if has_title:
            frame.add_title(figure, f"Mean rank on {len(run.datasets)} datasets (1 is best)", width)
        panel = figure.add_axes((0, 0, 1, 1))
        panel.set_axis_off()
        panel.set_xlim(1 - side / points_per_rank, n_learners + side / points_per_rank)
        panel.set_ylim(-depth, top)
        _draw_scales(panel, n_learners, run.friedman.critical_difference)
        _draw_names(panel, ranks, labels, bars_depth, NAME_GAP / points_per_rank)
        overhang = BAR_OVERHANG / points_per_rank
        for row, (first, last) in enumerate(bars, 1):
            panel.hlines(-BAR_ROW * row, first - overhang, last + overhang, INK, lw=3, zorder=3)
        frame.save(figure, paths)


def _draw_scales(panel: Axes, n_learners: int, critical_difference: float) -> None:
    """The rank axis, and above it the ruler."""
    ticks = range(1, n_learners + 1)
    panel.hlines(0, 1, n_learners, INK, lw=1)
    panel.vlines(ticks, 0, TICK, INK, lw=1)
    for rank in ticks[:: math.ceil(n_learners / MOST_TICK_LABELS)]:
        panel.text(rank, 2 * TICK, str(rank), ha="center", size=TEXT_SIZE - 1)
    ends = 1, 1 + critical_difference
    panel.hlines(RULER_HEIGHT, *ends, INK, lw=1)
    panel.vlines(ends, RULER_HEIGHT - TICK, RULER_HEIGHT + TICK, INK, lw=1)
    label = f"CD = {critical_difference:.2f}"
    panel.text(sum(ends) / 2, RULER_HEIGHT + 1.5 * TICK, label, ha="center")


def _draw_names(
    panel: Axes, ranks: Mapping[str, float], labels: Mapping[str, str], below: float, gap: float
) -> None:
    """The better half goes left. The outermost ranks come first, so that no lines cross."""
    learners, half = list(ranks), math.ceil(len(ranks) / 2)
    sides = (learners[:half], 1 - gap, "right"), (learners[half:][::-1], len(ranks) + gap, "left")
    for names, edge, alignment in sides:
        for row, name in enumerate(names, 1):
            y = -below - NAME_ROW * row
            panel.plot([ranks[name], ranks[name], edge], [0, y, y], color=MUTED, lw=0.8)
            panel.text(edge, y, f"\N{NBSP}{labels[name]}\N{NBSP}", ha=alignment, va="center")
