from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from msgspec.structs import replace

from id3core.export.picture.fonts import fallback_fonts
from id3core.pipeline.stale import find_stale
from id3core.project.config import load_config
from id3core.report.figures import plots
from id3core.report.figures.panels import draw_difference, draw_leaves, draw_score
from id3core.report.figures.probabilities import plot_calibration, plot_roc
from id3core.report.figures.ranks import joined_ranks, plot_critical_difference
from id3core.report.figures.style import learner_line
from id3core.report.figures.sweeps import plot_sweep
from id3core.study.across import compare_datasets
from id3core.study.findings import CalibrationBin, Friedman, ProbabilityCurves
from id3core.study.learners import Sweep
from tests.report.findings import make_findings
from tests.runs import ROOT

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
    panel = drawn(draw_score, TWO)
    assert [list(line.get_ydata()) for line in panel.lines] == [[0.8] * 4, [0.85] * 4]
    band = panel.collections[1].get_paths()[0].get_extents()
    assert band.extents == pytest.approx([10, 0.83, 100, 0.87])
    assert list(drawn(draw_leaves, TWO).lines[0].get_ydata()) == [5, 20, 35, 50]


def test_a_difference_has_a_zero_line_and_the_look_of_its_learner():
    zero, line = drawn(draw_difference, TWO).lines
    assert list(zero.get_ydata()) == [0, 0]
    assert line.get_ydata() == pytest.approx([0.05] * 4)
    assert line.get_color() == drawn(draw_score, TWO).lines[1].get_color()


def test_a_majority_baseline_near_the_curves_is_drawn():
    panel = drawn(draw_score, make_findings({"a": 0.86}, majority=0.885))
    assert list(panel.lines[-1].get_ydata()) == [0.885, 0.885]


def test_a_single_size_is_points_side_by_side_with_bars():
    panel = drawn(draw_score, make_findings({"a": 0.8, "b": 0.8}, sizes=[9]))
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


def test_twelve_learners_differ_without_their_markers():
    assert len({(look["color"], look["linestyle"]) for look in map(learner_line, range(12))}) == 12


def with_points(findings, **fields):
    return replace(findings, curve=[replace(point, **fields) for point in findings.curve])


@pytest.mark.parametrize(
    ("metric", "label", "guess", "is_percentage"),
    [
        ("balanced_accuracy", "Balanced Accuracy on Test Instances", 0.79, True),
        ("auc", "AUC on Test Instances", 0.79, False),
        ("log_loss", "Log Loss on Test Instances (Lower Is Better)", 0.5, False),
    ],
)
def test_a_curve_follows_the_metric(tmp_path, metric, label, guess, is_percentage):
    plots.plot_learning_curve("", replace(TWO, metric=metric, guessing=guess), tmp_path / "a.svg")
    assert {label, "guessing"} <= set(shown := texts(tmp_path / "a.svg"))
    assert any("%" in text for text in shown) == is_percentage


def test_log_loss_may_pass_one_and_a_far_worse_guess_is_left_out():
    findings = replace(with_points(TWO, score=3, low=2, high=4), metric="log_loss", guessing=9)
    panel = drawn(draw_score, findings)
    assert [line.get_ydata()[0] for line in panel.lines] == [3, 3]
    assert 4 < panel.get_ylim()[1] < 9


@pytest.mark.parametrize("findings", [with_points(TWO, low=None, high=None), NINE])
def test_there_are_no_bands_without_intervals_or_among_many_learners(findings):
    bands = drawn(draw_score, findings).collections
    assert not any(len(path.vertices) for band in bands for path in band.get_paths())


def test_many_differences_get_a_panel_and_a_band_each(panels):
    plots.plot_difference("Cars", NINE, "a.svg")
    assert [len(panel.collections) for panel in panels] == [1] * 8
    assert len({panel.get_ylim() for panel in panels}) == 1


@pytest.mark.parametrize(
    ("sizes", "scale"),
    [((10, 500, 1000, 1500), "linear"), ((10, 11, 12, 13), "linear"), ((10, 50, 250, 1250), "log")],
)
def test_the_size_axis_follows_the_spacing(sizes, scale):
    assert drawn(draw_score, make_findings({"a": 0.8}, sizes)).get_xscale() == scale


def test_a_forest_makes_the_leaves_axis_log_and_a_learner_without_leaves_is_left_out(panels):
    findings, leaves = make_findings(dict.fromkeys("abc", 0.8)), {"a": 5, "b": None, "c": 5000}
    curve = [replace(point, leaves=leaves[point.learner]) for point in findings.curve]
    plots.plot_tree_sizes(["Cars"], [replace(findings, curve=curve)], "a.svg")
    assert panels[0].get_yscale() == "log"
    assert [line.get_ydata()[0] for line in panels[0].lines] == [5, 5000]


def test_probability_curves_are_the_findings(panels):
    bins = [CalibrationBin(0.1, 0.2, 90), CalibrationBin(0.9, 0.7, 10)]
    curves = ProbabilityCurves("pruned", "yes", [(0, 0), (0.2, 0.7), (1, 1)], bins)
    plot_roc("Cars", findings := replace(TWO, probability_curves=[curves]), "a.svg")
    plot_calibration("Cars", findings, "b.svg")
    roc, calibration = (panel.lines[1] for panel in panels)
    assert roc.get_xydata().tolist() == [[0, 0], [0.2, 0.7], [1, 1]]
    assert calibration.get_xydata().tolist() == [[0.1, 0.2], [0.9, 0.7]]
    assert roc.get_color() == calibration.get_color() == learner_line(1)["color"]


def test_a_figure_that_cannot_be_drawn_says_why_and_has_no_axes(tmp_path):
    svg, run = tmp_path / "a.svg", compare_datasets({"cars": TWO})
    plot_roc("Cars", replace(TWO, class_rows=dict.fromkeys("abc", 9)), svg)
    assert texts(svg) == ["There is no ROC curve: it takes two classes, and this dataset has 3."]
    plots.plot_tree_sizes(["Cars"], [with_points(TWO, leaves=None)], svg)
    assert texts(svg) == ["No learner has leaves, so there are no tree sizes."]
    plot_critical_difference(run, svg)
    assert " ".join(texts(svg)) == run.limits
    assert "axes" not in svg.read_text()


def test_bars_join_the_longest_runs_within_the_critical_difference():
    ranks = [1, 1.5, 2, 2.6, 5]
    assert joined_ranks(ranks, Friedman(20, 0.001, 1.2)) == [(1, 2), (1.5, 2.6)]
    assert joined_ranks(ranks, Friedman(20, 0.001, 0.4)) == []
    assert joined_ranks(ranks, Friedman(2, 0.2, 1.2)) == [(1, 5)]


def test_the_diagram_names_each_learner_with_its_rank(tmp_path):
    run = compare_datasets(dict.fromkeys("abcde", make_findings({"x": 0.7, "y": 0.9, "z": 0.8})))
    plot_critical_difference(run, tmp_path / "a.svg")
    shown = {text.strip() for text in texts(tmp_path / "a.svg")}
    assert shown >= {"y (1.00)", "z (2.00)", "x (3.00)", "CD = 1.48"}


@pytest.mark.parametrize(
    ("values", "scale", "places", "scores"),
    [
        ((3, 1, 2), "linear", [1, 2, 3], [0.8, 0.9, 0.7]),
        ((0.01, 1, 100), "log", [0.01, 1, 100], [0.7, 0.8, 0.9]),
        ((8, 2, None), "linear", [0, 1, 2], [0.7, 0.8, 0.9]),
    ],
)
def test_a_sweep_sets_its_values_along_the_axis(panels, values, scale, places, scores):
    sweep = Sweep("depth", "max_depth", dict(zip("abc", values, strict=True)))
    plot_sweep(sweep, ["Cars"], [make_findings({"a": 0.7, "b": 0.8, "c": 0.9})], "a.svg")
    score, _leaves = panels
    assert score.get_xscale() == scale
    assert [list(each) for each in score.lines[0].get_data()] == [places, scores]


def test_a_sweep_without_leaves_has_no_size_panel(tmp_path):
    sweep = Sweep("k", "k", {"unpruned": 2, "pruned": None})
    plot_sweep(sweep, ["Cars"], [with_points(TWO, leaves=None)], tmp_path / "a.svg")
    assert "no limit" in texts(tmp_path / "a.svg")
    assert "Mean Number of Leaves" not in texts(tmp_path / "a.svg")


def test_only_our_figures_of_a_sweep_that_has_left_are_stale(tmp_path):
    layer = {"learners": {"kept": {"sweep": {"max_depth": [1, 2]}}}}
    config = load_config([ROOT / "config/config.yaml"], layer)
    for name in ("kept", "left.1"):
        paths = [tmp_path / f"sweeps/{name}.{suffix}" for suffix in ("png", "svg")]
        plot_sweep(Sweep(name, "k", {"unpruned": 1, "pruned": 2}), ["Cars"], [TWO], *paths)
    (tmp_path / "sweeps/mine.svg").write_text("<svg/>")
    assert find_stale(tmp_path, config) == ["sweeps/left.1.png", "sweeps/left.1.svg"]
