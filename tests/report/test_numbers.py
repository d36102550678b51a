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
    assert [numbers.score(0.8126, each) for each in METRICS.values()] == [
        *("81.3%", "81.3%"),
        *("0.813", "0.813", "0.813"),
    ]
    gaps = [numbers.gap(each, METRICS["auc"]) for each in (0.0003, -0.012, 0.0)]
    assert gaps == ["+0.0003", "−0.012", "0.000"]


def test_a_tiny_p_is_not_written_as_zero():
    assert [numbers.p_statement(p) for p in (1e-9, 0.0508)] == ["p < 0.001", "p = 0.051"]
