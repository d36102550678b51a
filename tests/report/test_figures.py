from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from id3core.export.picture.fonts import fallback_fonts
from id3core.report.figures import plots
from id3core.report.figures.panels import draw_accuracy, draw_difference, draw_leaves
from id3core.report.figures.style import learner_line
from tests.report.findings import make_findings

TWO = make_findings({"unpruned": 0.8, "pruned": 0.85})
NINE = make_findings({f"reduced_error_{n}": 0.6 + n / 50 for n in range(9)})


def texts(svg):
    return [text.text for text in ElementTree.parse(svg).iterfind(".//{*}text")]


def drawn(draw, findings):
    panel = Figure().add_subplot()
    draw(panel, findings)
    return panel


def test_a_curve_has_its_labels_title_and_legend(tmp_path):
    plots.plot_learning_curve("Cars", TWO, tmp_path / "a.svg")
    assert set(texts(tmp_path / "a.svg")) >= {
        "Learning curve: Cars",
        "Number of Training Instances",
        "Classification Accuracy on Test Instances",
        "unpruned",
        "pruned",
    }


def test_lines_and_bands_are_the_findings():
    panel = drawn(draw_accuracy, TWO)
    assert [list(line.get_ydata()) for line in panel.lines] == [[0.8] * 4, [0.85] * 4]
    band = panel.collections[1].get_paths()[0].get_extents()
    assert band.extents == pytest.approx([10, 0.83, 100, 0.87])
    assert list(drawn(draw_leaves, TWO).lines[0].get_ydata()) == [5, 20, 35, 50]


def test_a_difference_has_a_zero_line_and_the_look_of_its_learner():
    zero, line = drawn(draw_difference, TWO).lines
    assert list(zero.get_ydata()) == [0, 0]
    assert line.get_ydata() == pytest.approx([0.05] * 4)
    assert line.get_color() == drawn(draw_accuracy, TWO).lines[1].get_color()


def test_a_majority_baseline_near_the_curves_is_drawn():
    panel = drawn(draw_accuracy, make_findings({"a": 0.86}, majority=0.885))
    assert list(panel.lines[-1].get_ydata()) == [0.885, 0.885]


def test_a_single_size_is_points_side_by_side_with_bars():
    panel = drawn(draw_accuracy, make_findings({"a": 0.8, "b": 0.8}, sizes=[9]))
    assert panel.lines[0].get_xdata()[0] < panel.lines[1].get_xdata()[0]
    assert panel.collections[0].get_segments()[0][:, 1] == pytest.approx([0.78, 0.82])
    assert [label.get_text() for label in panel.get_xticklabels()] == ["9"]


def test_one_learner_has_nothing_to_compare(tmp_path):
    plots.plot_difference("Cars", make_findings({"a": 0.8}), tmp_path / "a.svg")
    assert "Only one learner ran, so there is nothing to compare." in texts(tmp_path / "a.svg")


@pytest.mark.parametrize("name", ["$5 to $9", r"$\frac$", "<b>&amp;", "_first", "Ирисы 鸢尾"])
def test_names_stay_text(tmp_path, name):
    plots.plot_tree_sizes([name], [make_findings({name: 0.8})], tmp_path / "a.svg")
    assert texts(tmp_path / "a.svg").count(name) == 2


def test_a_control_character_does_not_break_the_svg(tmp_path):
    plots.plot_learning_curve("a\x01b", TWO, tmp_path / "a.svg")
    assert "Learning curve: a b" in texts(tmp_path / "a.svg")


def test_other_fonts_are_used_only_for_letters_that_need_them():
    assert fallback_fonts("Cars, Ирисы") == []
    assert len(fallback_fonts("\N{SCRIPT SMALL G}")) == 1  # matplotlib's STIX fonts have it


def test_learners_differ_without_colour():
    looks = [learner_line(position) for position in range(36)]
    assert len({(look["marker"], look["linestyle"]) for look in looks}) == 36


@pytest.mark.parametrize(("n_datasets", "findings"), [(1, NINE), (2, TWO), (13, NINE)])
def test_nothing_overlaps_or_leaves_the_figure(tmp_path, monkeypatch, n_datasets, findings):
    boxes = []

    def measure(figure, path, **_):
        renderer = FigureCanvasAgg(figure).get_renderer()
        figure.draw(renderer)
        (body,) = figure.subfigs
        parts = [*figure.texts, *body.texts, *body.legends, *figure.axes]
        boxes.extend([figure.bbox, *(part.get_tightbbox(renderer) for part in parts)])

    monkeypatch.setattr(Figure, "savefig", measure)
    titles = ["A title that is far too long for any one panel to hold " * 2] * n_datasets
    plots.plot_learning_curves(titles, [findings] * n_datasets, tmp_path / "a.png")
    whole, *parts = boxes
    assert len(parts) == 4 + n_datasets
    assert all(whole.count_contains(part.corners()) == 4 for part in parts)
    assert not any(one.overlaps(other) for one, other in combinations(parts, 2))


@pytest.mark.parametrize("suffix", ["png", "svg"])
def test_bytes_do_not_depend_on_the_date_or_the_users_settings(tmp_path, monkeypatch, suffix):
    first, second = tmp_path / f"a.{suffix}", tmp_path / f"b.{suffix}"
    plots.plot_learning_curve("Cars", TWO, first)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    theirs = {"axes.facecolor": "red", "savefig.bbox": "tight", "text.usetex": True}
    with matplotlib.rc_context(theirs):
        plots.plot_learning_curve("Cars", TWO, second)
    assert first.read_bytes() == second.read_bytes()
