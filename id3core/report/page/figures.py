"""The run's SVG files, as the page holds them."""

import re
from base64 import b64encode
from pathlib import Path

WIDEST_SINGLE_PANEL = 400  # in points


def embedded(svg: Path) -> str:
    """As an image, a figure keeps its ids and styles to itself."""
    return f"data:image/svg+xml;base64,{b64encode(svg.read_bytes()).decode()}"


def is_wide(svg: Path) -> bool:
    """Whether its lettering would be too small on a phone, or at half the page's width."""
    width = re.search(rb'viewBox="0 0 (\d+)', svg.read_bytes())
    return width is not None and int(width[1]) > WIDEST_SINGLE_PANEL
