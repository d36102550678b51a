"""The fonts of PNG files. DejaVu Sans comes with matplotlib, so they look the same anywhere."""

import logging
from itertools import groupby
from xml.etree import ElementTree

from matplotlib.font_manager import FontEntry, FontProperties, findfont, fontManager, get_font
from matplotlib.textpath import text_to_path

from id3core.wording import listed

log = logging.getLogger(__name__)

MAIN_FONT = "DejaVu Sans"
PLACEHOLDERS = "Last Resort"  # has a box for every letter
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def with_fonts(svg: str) -> tuple[str, list[str]]:
    """The picture as resvg should get it, and the files of its fonts."""
    files = [
        str(findfont(FontProperties(family=MAIN_FONT, weight=each))) for each in ("normal", "bold")
    ]
    fallbacks = fallback_fonts(svg)
    families = {letter: font.name for font, letters in fallbacks for letter in letters}
    picture = ElementTree.fromstring(svg)
    for line in picture.findall(".//{*}text"):
        if families.keys() & set(line.text or ""):
            _place_runs(line, families)
    return ElementTree.tostring(picture, "unicode"), files + [font.fname for font, _ in fallbacks]


def _place_runs(line: ElementTree.Element, families: dict[str, str]) -> None:
    """Set each font's run of letters by itself, as resvg garbles joined scripts in a mixed line."""
    runs = [
        (name, "".join(run))
        for name, run in groupby(line.text or "", lambda letter: families.get(letter, MAIN_FONT))
    ]
    size, weight = float(line.attrib["font-size"]), line.get("font-weight", "normal")
    widths = [
        text_to_path.get_text_width_height_descent(
            run,
            FontProperties(
                family=[name], size=size, weight=weight if name == MAIN_FONT else "normal"
            ),
            False,
        )[0]
        for name, run in runs
    ]
    x = float(line.attrib["x"]) - (sum(widths) / 2 if line.attrib.pop("text-anchor", None) else 0)
    line.text = None
    for (name, run), width in zip(runs, widths, strict=True):
        look = {"x": str(x), "font-family": repr(name), XML_SPACE: "preserve"}
        ElementTree.SubElement(line, "{http://www.w3.org/2000/svg}tspan", look).text = run
        x += width


def fallback_fonts(text: str) -> list[tuple[FontEntry, set[str]]]:
    """Installed fonts, each with the letters that it supplies. Most text needs none."""
    lacking = set() if text.isascii() else _lacking(set(text), findfont(MAIN_FONT))
    fonts = []
    for font in sorted(fontManager.ttflist, key=lambda font: (font.name, font.fname)):
        if not lacking:
            break
        if font.style != "normal" or font.name.startswith(PLACEHOLDERS):
            continue
        try:
            left = _lacking(lacking, font.fname)
        except (OSError, RuntimeError):  # removed or damaged since matplotlib listed it
            continue
        if left != lacking:
            fonts.append((font, lacking - left))
            lacking = left
    if lacking:
        log.warning(
            "No installed font has %s, so a PNG shows boxes. An SVG uses its viewer's fonts.",
            listed(sorted(lacking), 5),
        )
    return fonts


def _lacking(letters: set[str], font_file: str) -> set[str]:
    font = get_font(font_file)
    return {each for each in letters if each.isprintable() and not font.get_char_index(ord(each))}
