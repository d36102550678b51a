"""The picture of a tree, as SVG, PNG or DOT."""

from pathlib import Path

from id3core.errors import InputError
from id3core.export.picture import svg
from id3core.export.picture.layout import lay_out
from id3core.files import StrPath, write_bytes
from id3core.model.model import Model


def png_bytes(model: Model, max_depth: int | None = None) -> bytes:
    from id3core.export.picture.png import render

    return render(lay_out(model, max_depth))


def save_picture(model: Model, path: StrPath, max_depth: int | None = None) -> None:
    """Write an .svg or a .png: all down to `max_depth`, or else as much as fits a page."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".svg", ".png"):
        raise InputError(f"{path}: a picture's name must end in .svg or .png.")
    content = (
        svg.write(model, max_depth).encode() if suffix == ".svg" else png_bytes(model, max_depth)
    )
    write_bytes(path, content)
