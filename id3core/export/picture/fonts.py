"""The fonts of PNG files. DejaVu Sans comes with matplotlib, so they look the same anywhere."""

import logging

from matplotlib.font_manager import FontEntry, FontProperties, findfont, fontManager, get_font

from id3core.wording import listed

log = logging.getLogger(__name__)

MAIN_FONT = "DejaVu Sans"
PLACEHOLDERS = "Last Resort"  # has a box for every letter


def font_files(text: str) -> list[str]:
    main = [
        findfont(FontProperties(family=MAIN_FONT, weight=weight)) for weight in ("normal", "bold")
    ]
    return [*map(str, main), *(font.fname for font in fallback_fonts(text))]


def fallback_fonts(text: str) -> list[FontEntry]:
    """Installed fonts for the letters that the main font lacks. Most text needs none."""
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
            fonts.append(font)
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
