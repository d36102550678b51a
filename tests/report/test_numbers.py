import pytest

from id3core.report.figures.metrics import metrics_for
from id3core.report.page import numbers
from id3core.study.metrics import METRICS
from id3core.wording import percent, points


def test_rounding_claims_no_more_than_was_measured():
    assert [percent(each) for each in (0.99996, 1.0, 0.0001, 0.0, None)] == [
        ">99.9%",
        "100.0%",
        "<0.1%",
        "0.0%",
        "–",
    ]
    assert [points(each) for each in (0.0003, -0.012, 0.0)] == ["+0.03", "−1.2", "0.0"]


def test_only_accuracies_are_percentages():
    assert [numbers.score(0.8126, each) for each in metrics_for("classification")] == [
        *("81.3%", "81.3%"),
        *("0.813", "0.813", "0.813"),
    ]
    gaps = [numbers.gap(each, METRICS["auc"]) for each in (0.0003, -0.012, 0.0)]
    assert gaps == ["+0.0003", "−0.012", "0.000"]


@pytest.mark.parametrize(
    ("metric", "value", "score", "gap"),
    [
        ("r2", -0.0002, "0.000", "−0.0002"),
        ("r2", -0.25, "−0.250", "−0.250"),
        ("r2", -6.78e21, "−6.78e+21", "−6.78e+21"),
        ("rmse", 1.234e-6, "0.00000123", "+0.00000123"),
        ("rmse", -1.234e-30, "−1.23e-30", "−1.23e-30"),
        ("mae", 52340.7, "52,341", "+52,341"),
        ("mae", 0.0, "0", "0"),
    ],
)
def test_a_regressions_scores_may_be_of_any_size(metric, value, score, gap):
    assert numbers.score(value, METRICS[metric]) == score
    assert numbers.gap(value, METRICS[metric]) == gap


def test_a_tiny_p_is_not_written_as_zero():
    assert [numbers.p_statement(p) for p in (1e-9, 0.0508)] == ["p < 0.001", "p = 0.051"]
