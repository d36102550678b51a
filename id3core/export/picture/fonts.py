"""Find fonts for the letters that matplotlib's own font lacks."""

from matplotlib.font_manager import findfont, fontManager, get_font

MAIN_FONT = "DejaVu Sans"
PLACEHOLDERS = "Last Resort"  # has a box for every letter


def fallback_fonts(text: str) -> list[str]:
    """Installed families. There are none for most text, whose figures are the same anywhere."""
    lacking = set() if text.isascii() else _lacking(set(text), findfont(MAIN_FONT))
    families = []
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
            families.append(font.name)
            lacking = left
    return families


def _lacking(letters: set[str], font_file: str) -> set[str]:
    font = get_font(font_file)
    return {each for each in letters if each.isprintable() and not font.get_char_index(ord(each))}
