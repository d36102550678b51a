"""The run's SVG files, as the page holds them."""

import re
from base64 import b64encode
from pathlib import Path

from id3core.study.findings import Findings

WIDEST_SINGLE_PANEL = 400  # in points


def embedded(svg: Path) -> str:
    """As an image, a figure keeps its ids and styles to itself."""
    return f"data:image/svg+xml;base64,{b64encode(svg.read_bytes()).decode()}"


def is_wide(svg: Path) -> bool:
    """Whether its lettering would be too small on a phone, or at half the page's width."""
    width = re.search(rb'viewBox="0 0 (\d+)', svg.read_bytes())
    return width is not None and int(width[1]) > WIDEST_SINGLE_PANEL


def dots_shown(findings: Findings) -> str:
    """Sentences on which rows predicted against actual shows."""
    repeat = " of the first repeat" if findings.repeats > 1 else ""
    sentences = [f"Each dot is a test row{repeat}, predicted at the full training size."]
    if findings.metrics_on("test_source"):
        sentences.append(
            "On the test file, it is a row of that file, predicted by the final model."
        )
    scatters = [each.scatter for each in findings.metrics if each.scatter]
    if thinned := [len(each.actual) for each in scatters if len(each.actual) < each.tested]:
        sentences.append(
            f"A panel has at most {thinned[0]:,} rows, spread evenly over the sorted actual values."
        )
    return " ".join(sentences)
