"""The look that all figures share."""

from contextlib import AbstractContextManager
from typing import Any

import matplotlib.style

from id3core.export.picture.colours import INK, OKABE_ITO
from id3core.export.picture.fonts import MAIN_FONT, fallback_fonts

TEXT_SIZE, TITLE_SIZE = 10, 12
MUTED = "#555555"

_BLUE, _ORANGE, _GREEN, _PURPLE, _SKY, _VERMILION, _ = OKABE_ITO  # yellow is lost on white
_WINE = "#882255"
# In greyscale the markers and dashes tell learners apart. There is one more marker than there are
# colours, so that learners beyond the last colour still get a look of their own.
COLOURS = (_BLUE, _VERMILION, _GREEN, _PURPLE, INK, _ORANGE, _SKY, _WINE)
MARKERS = ("o", "s", "^", "D", "v", "X", "P", "<", ">")
DASHES = ("-", (0, (4, 1.5)), (0, (5, 1.2, 1, 1.2)), (0, (2, 1)))
MOST_BOLD_LINES, FINE_LINE = 6, {"linewidth": 1.1, "markersize": 4.5}
REFERENCE_LINE: dict[str, Any] = {"color": MUTED, "linewidth": 1.2, "linestyle": (0, (1, 2))}
OFF_SCALE_MARK: dict[str, Any] = {
    "marker": "x",
    "markersize": 6,
    "markeredgewidth": 1.4,
    "linestyle": "none",
}

SETTINGS = {
    "axes.axisbelow": True,
    "axes.edgecolor": MUTED,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": TEXT_SIZE + 1,
    "axes.titley": 1.0,  # otherwise every draw measures the ticks to place the title
    "axes.xmargin": 0.03,
    "figure.constrained_layout.h_pad": 0.06,
    "figure.constrained_layout.w_pad": 0.08,
    "font.sans-serif": [MAIN_FONT, "Verdana"],
    "font.size": TEXT_SIZE,
    "grid.color": "#E2E2E2",
    "legend.columnspacing": 1.6,
    "legend.frameon": False,
    "legend.handlelength": 3,
    "lines.linewidth": 1.6,
    "lines.markeredgewidth": 0,
    "lines.markersize": 5.5,
    "pdf.fonttype": 42,  # TrueType, since publishers refuse Type 3
    "savefig.dpi": 150,
    "svg.fonttype": "none",  # smaller, and the viewer's fonts cover more scripts than ours
    "svg.hashsalt": "id3core",
    "text.color": INK,
    "text.parse_math": False,
    "xtick.bottom": False,
    "xtick.labelsize": TEXT_SIZE - 1,
    "xtick.major.pad": 1,
    "ytick.labelsize": TEXT_SIZE - 1,
    "ytick.left": False,
    "ytick.major.pad": 1,
}


def house_style(*users_text: str) -> AbstractContextManager[None]:
    """Starts from matplotlib's defaults, so that the user's matplotlibrc changes nothing."""
    fonts = ["sans-serif", *(font.name for font, _ in fallback_fonts("".join(users_text)))]
    settings: Any = SETTINGS | {"font.family": fonts}
    return matplotlib.style.context(["default", settings])


def learner_line(position: int, among: int = 1) -> dict[str, Any]:
    """`among` is the number of lines in the panel."""
    lap = position // len(COLOURS)  # so that a colour comes back with other dashes
    return {
        "color": COLOURS[(position + lap) % len(COLOURS)],
        "marker": MARKERS[position % len(MARKERS)],
        "linestyle": DASHES[position % len(DASHES)],
        **(FINE_LINE if among > MOST_BOLD_LINES else {}),
    }
