"""Figures, the terminal's summary and the paper, from made-up findings of a regression."""

import numpy as np
import pytest
from msgspec.structs import replace

from id3core.report.figures import plots
from id3core.report.figures.predicted import plot_predicted
from id3core.report.figures.sweeps import plot_sweep
from id3core.report.page import best
from id3core.report.paper.document import write_paper
from id3core.study.learners import Sweep
from tests.report.findings import make_dataset, make_findings, of_numbers
from tests.report.test_paper import compiled, findings_of, needs_pdflatex, study_of, tables_of
from tests.report.test_summary import words_of

CLASSES = findings_of({"a": 0.7, "b": 0.8})
BY_R2 = of_numbers(make_findings({"a": -0.25, "b": 0.5}, majority=0))


def by_rmse(unit):
    findings = make_findings({"a": 2 * unit, "b": 2.5 * unit}, majority=3 * unit)
    curve = [replace(point, low=None, high=None) for point in findings.curve]
    gaps = [replace(gap, low=None, high=None) for gap in findings.differences]
    return of_numbers(replace(findings, curve=curve, differences=gaps), "rmse")


def ticks(panel):
    """The value and the label of each y tick in view."""
    low, high = panel.get_ylim()
    pairs = zip(panel.get_yticks(), panel.get_yticklabels(), strict=True)
    return {tick: label.get_text() for tick, label in pairs if low <= tick <= high}


def number(label):
    return float(label.replace(",", "").replace("−", "-"))


def marks(panel):
    return [line.get_xydata().tolist() for line in panel.lines if line.get_marker() == "x"]


def test_a_wild_r2_is_marked_at_the_edge_and_flattens_nothing(panels):
    curve = [replace(BY_R2.curve[0], score=-500, low=-900), *BY_R2.curve[1:]]
    plots.plot_learning_curve("", replace(BY_R2, curve=curve), "a.svg")
    low, high = panels[0].get_ylim()
    assert low == -1.25 and 0.52 < high < 0.7
    assert marks(panels[0]) == [[[10, low]]]


@pytest.mark.parametrize("plot", [plots.plot_learning_curve, plots.plot_difference])
@pytest.mark.parametrize("unit", [1e-30, 1e-7, 1e9])
def test_ticks_say_their_value_in_any_unit(panels, plot, unit):
    plot("", by_rmse(unit), "a.svg")
    shown = ticks(panels[0])
    assert len(shown) > 2 and max(map(abs, shown)) < 10 * unit
    assert [*map(number, shown.values())] == pytest.approx([*shown], abs=unit * 1e-9)


def test_a_large_target_with_a_small_spread_keeps_its_digits(panels):
    plot_predicted("", of_numbers(BY_R2, actual=1e9 + np.linspace(-1, 1, 50)), "a.svg")
    assert {"999,999,999.5", "1,000,000,000"} <= set(ticks(panels[0]).values())


def test_an_outlier_is_marked_at_the_edge_and_the_other_rows_fill_the_panel(panels):
    plot_predicted("", of_numbers(BY_R2, actual=[*range(99), 1e12]), "a.svg")
    assert [panel.get_title() for panel in panels] == ["a", "b"]
    low, high = panels[0].get_xlim()
    assert panels[0].get_ylim() == (low, high) and -10 < low < 0 and 98 < high < 110
    assert len(panels[0].collections[0].get_offsets()) == 99
    assert marks(panels[0]) == [[[high, high]]]


def test_each_panel_of_a_mixed_overview_names_its_own_metric(panels):
    plots.plot_learning_curves(["one", "two"], [CLASSES, BY_R2], "a.svg")
    assert [panel.get_ylabel() for panel in panels] == ["Test Accuracy", "Test R²"]


def test_a_sweep_shares_an_axis_only_among_like_scores(panels):
    found = [CLASSES, BY_R2, BY_R2, by_rmse(1), by_rmse(1000)]
    plot_sweep(Sweep("s", "max_depth", {"a": 1, "b": 2}), list("vwxyz"), found, "a.svg")
    assert [(panel.get_ylabel().splitlines()[0], len(panel.lines)) for panel in panels] == [
        *(("Test Accuracy", 1), ("Test R²", 2), ("Test RMSE", 1), ("Test RMSE", 1)),
        ("Mean Number of Leaves", 5),
    ]


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_barely_beating_the_mean_does_not_depend_on_the_unit(unit):
    findings = replace(by_rmse(unit), guessing=2.55 * unit)
    assert best.weak_learners(make_dataset(findings)) == [
        "The b tree barely beats guessing the mean in RMSE."
    ]


def test_the_terminal_has_a_table_for_each_metric():
    lines = words_of(CLASSES, BY_R2)
    assert lines[0] == "accuracy 95% interval leaves against a"
    assert lines[6:11] == [
        "R² 95% interval RMSE MAE leaves against a",
        "d2",
        "a −0.250 −0.270 to −0.230 2 1.5 50",
        "b 0.500 0.480 to 0.520 2 1.5 33 better (+0.750 in R²)",
        "guessing the mean 0.000 3 2.5",
    ]


def test_datasets_that_share_no_scale_get_the_sign_test(tmp_path):
    found = [CLASSES, *[BY_R2] * 4]
    assert any(line.startswith("The sign test") for line in words_of(*found))
    tables = tables_of(tmp_path, study_of(dict(zip("vwxyz", found, strict=True))))
    assert "by the sign test" in tables["pairs"].caption


@needs_pdflatex
def test_the_paper_of_a_mixed_run(tmp_path):
    write_paper(tmp_path, study_of({"cars": CLASSES, "rings": BY_R2}), [])
    compiled(tmp_path)
    tables = {path.stem: path.read_text() for path in (tmp_path / "tables").glob("*.tex")}
    assert "cars (accuracy)" in tables["scores"]
    assert r"\ensuremath{-}0.270 to \ensuremath{-}0.230" in tables["scores"]
    assert r"rings: RMSE & 2 & 2 & 3 \\" in tables["regression_scores"]
    assert "rings & 100 & 49.5 & 28.9 &" in tables["datasets"]
    assert [path.name for path in tmp_path.glob("figures/predicted*")] == ["predicted-rings.pdf"]
