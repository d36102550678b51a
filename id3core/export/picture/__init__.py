"""The picture of a tree, as SVG, PNG or DOT."""

import re
from pathlib import Path

from id3core.errors import InputError
from id3core.export.picture import svg
from id3core.files import StrPath, write_bytes
from id3core.model.model import Model

PNG_SCALE = 2
LONGEST_PNG_SIDE = 16_000


def png_bytes(model: Model, max_depth: int | None = None) -> bytes:
    from resvg_py import svg_to_bytes

    from id3core.export.picture.fonts import with_fonts  # which loads matplotlib

    picture, fonts = with_fonts(svg.write(model, max_depth))
    width, height = map(int, re.findall(r'viewBox="0 0 (\d+) (\d+)"', picture)[0])
    scale = min(PNG_SCALE, LONGEST_PNG_SIDE / max(width, height))
    if scale < 1:
        raise InputError("the picture is too large for a PNG; lower max_depth, or write an SVG.")
    return svg_to_bytes(picture, zoom=scale, skip_system_fonts=True, font_files=fonts)


def save_picture(model: Model, path: StrPath, max_depth: int | None = None) -> None:
    """Write an .svg or a .png: all down to `max_depth`, or else as much as fits a page."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png"):
        raise InputError(f"{path}: a picture's name must end in .svg or .png.")
    content = (
        svg.write(model, max_depth).encode() if suffix == ".svg" else png_bytes(model, max_depth)
    )
    write_bytes(path, content)
