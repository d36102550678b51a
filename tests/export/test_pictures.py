import io
import shutil
import subprocess
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import pandas as pd
import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.image import imread
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox

from id3core.errors import InputError
from id3core.export import export
from id3core.export.picture import png_bytes, save_picture
from id3core.export.picture.fonts import with_fonts
from tests.export.models import chain, complete, learn, learn_rows, textbook

AWKWARD = ["R&D", '6" pipe', "it's", "<=50K", "$5 to $9", "</script>", "&lt;", "\\N\\", "]]>"]
UNPRINTABLE = {"a\nb": r'"a\nb"', "\0\x1b\uffff": r'"\x00\x1b\uffff"'}


def awkward_model():
    return learn_rows([(value, value) for value in [*AWKWARD, *UNPRINTABLE]], ("default", "$\\x{$"))


def texts_of(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def boxes_of(svg):
    outlined = ElementTree.fromstring(svg).iterfind("{*}rect[@stroke]")
    return [
        Bbox.from_bounds(*(float(box.get(key)) for key in ("x", "y", "width", "height")))
        for box in outlined
    ]


def assert_legible(model):
    """It fits a page, no boxes overlap, and each text stays in its box in matplotlib's font."""
    svg = export(model, "svg")
    picture, boxes = ElementTree.fromstring(svg), boxes_of(svg)
    page_width = float(picture.get("width"))
    assert page_width <= 1300 and float(picture.get("height")) <= 1600
    assert boxes and not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    for text in picture.iterfind(".//{*}text"):
        weight, size = text.get("font-weight", "normal"), float(text.get("font-size"))
        font = FontProperties(family="DejaVu Sans", weight=weight, size=size)
        width, _, _ = text_to_path.get_text_width_height_descent(text.text, font, ismath=False)
        room = boxes[0].width if text.get("text-anchor") else page_width - float(text.get("x"))
        assert width < room, text.text


def test_users_text_stays_text_in_svg():
    texts = texts_of(export(awkward_model(), "svg"))
    for shown in [*AWKWARD, *UNPRINTABLE.values()]:
        assert f"default = {shown}" in texts
        assert f"→ {shown}" in texts


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_users_text_stays_text_in_dot():
    def drawn(model):
        source = export(model, "dot").encode()
        return texts_of(subprocess.check_output(["dot", "-Tsvg"], input=source))

    texts = drawn(awkward_model())
    for shown in [*AWKWARD, *UNPRINTABLE.values()]:
        assert {shown, f"default = {shown}"} <= set(texts)
    long_name = "é\\" * 6000
    assert f"Tree for {long_name}: 1 leaf" in drawn(learn_rows([(1, 1)], ("x", long_name)))[0]


def test_a_small_tree_is_drawn_whole():
    svg = export(textbook("tennis"), "svg")
    assert len(boxes_of(svg)) == 8 and "left out" not in svg
    assert_legible(textbook("tennis"))


def test_eight_leaves_are_drawn_whole_however_deep():
    assert "left out" not in export(chain(7)[0], "svg")


def test_a_large_tree_is_cut_to_a_page_and_says_so():
    assert "Showing 29 of 131,071 nodes; 131,042 left out." in texts_of(export(complete(16), "svg"))
    assert_legible(complete(16))
    assert_legible(chain(50)[0])


def test_300_categories_and_classes():
    model = learn_rows([(f"v{i}", i) for i in [*range(300), 250]])
    texts = texts_of(export(model, "svg"))
    assert {"x = v250", "+ 286 more branches", "293 other classes"} <= set(texts)
    assert_legible(model)


def test_a_long_name_is_shortened_before_the_numbers():
    name = "Средний_годовой_доход_" * 8
    model = learn_rows(enumerate(["W" * 99, "b", "c", "d"]), (name, "y " * 99))
    svg = export(model, "svg")
    assert "… <= 0.75" in " ".join(texts_of(svg))
    assert f"<title>{name} &lt;= 0.75\n" in svg
    assert "shortened" in svg
    assert_legible(model)


def test_real_trees_are_legible(public_data):
    bank = pd.read_csv(public_data / "bank.csv", sep=";")
    for options in ({}, {"splits": "binary"}, {"max_leaves": 8, "class_weight": "balanced"}):
        assert_legible(learn(bank, **options))


def test_png_is_the_layout_at_twice_the_size_whatever_the_users_settings(tmp_path):
    model = awkward_model()
    save_picture(model, tmp_path / "tree.PNG")
    with matplotlib.rc_context({"text.usetex": True, "savefig.dpi": 10, "font.family": "serif"}):
        content = png_bytes(model)
    assert content == (tmp_path / "tree.PNG").read_bytes()
    assert imread(io.BytesIO(content)).shape[1] == 2 * int(
        ElementTree.fromstring(export(model, "svg")).get("width")
    )


def test_png_has_the_text_drawn():
    """resvg leaves text out, and says nothing, if it has no font for it."""
    pixels = imread(io.BytesIO(png_bytes(textbook("tennis"))))
    assert (pixels[:70, :, :3].max(axis=2) < 0.2).sum() > 1000  # the title's ink


def test_a_borrowed_font_has_a_run_of_its_own():
    svg, files = with_fonts(export(learn_rows([("a", "N"), ("b", "⌖ Y")]), "svg"))
    spans = ElementTree.fromstring(svg).findall(".//{*}tspan")[-3:]
    assert [span.text for span in spans] == ["→ ", "⌖", " Y"]
    assert float(spans[0].get("x")) < float(spans[1].get("x")) < float(spans[2].get("x"))
    assert len(files) == 3


def test_png_borrows_glyphs_from_other_fonts_and_names_those_it_cannot_find(caplog, monkeypatch):
    manager = matplotlib.font_manager.fontManager
    bundled = [font for font in manager.ttflist if matplotlib.get_data_path() in font.fname]
    monkeypatch.setattr(manager, "ttflist", bundled)
    png_bytes(
        learn_rows([("⌖", "N"), ("東", "Y")])
    )  # of the bundled fonts, only STIX has the first
    (message,) = caplog.messages
    assert message.startswith("No installed font has 東, so")


def test_pictures_that_cannot_be_saved(tmp_path):
    with pytest.raises(InputError, match=r"must end in \.svg or \.png"):
        save_picture(textbook("tennis"), tmp_path / "tree.jpg")
    with pytest.raises(InputError, match="too large for a PNG"):
        save_picture(complete(9), tmp_path / "tree.png", max_depth=9)
    assert not list(tmp_path.iterdir())
