import pytest

from id3core.report.page import comparisons
from tests.report.findings import (
    by_log_loss,
    in_time,
    make_dataset,
    make_findings,
    make_run,
    with_p,
)

AHEAD = make_findings({"full": 0.8, "cut": 0.85})


def test_each_verdict_has_its_words():
    findings = make_findings({"full": 0.8, "up": 0.85, "down": 0.7, "level": 0.81, "line": 0.79})
    dataset = make_dataset(findings, outside=["line"])
    assert comparisons.in_full(dataset, "down") == (
        "The down tree is worse than the full tree: −10.0 points (−12.0 to −8.0), with a mean of "
        "25 leaves against 50. Without correction, it looks worse at 3 of the 3 smaller training "
        "sizes."
    )
    assert comparisons.in_brief(dataset) == [
        "The up tree is better than the full tree.",
        "The down tree is worse than the full tree.",
        "The level and line learners are not clearly different from the full tree.",
    ]
    assert comparisons.leads([dataset]) == [
        "The other learners are better in 1, worse in 1 and not clearly different in 2 of the 4 "
        "cases."
    ]


@pytest.mark.parametrize(
    ("accuracies", "words"),
    [
        ((0.9, 0.9), "better on both"),
        ((0.8, 0.8, 0.8), "not clearly different on any of the 3"),
        ((0.7, 0.9, 0.8, 0.9), "better on 2, worse on 1 and not clearly different on 1 of the 4"),
    ],
)
def test_verdicts_are_counted_across_datasets(accuracies, words):
    _, datasets = make_run(*(make_findings({"full": 0.8, "cut": each}) for each in accuracies))
    assert comparisons.leads(datasets) == [f"The cut tree is {words} datasets."]


def test_what_is_better_alone_is_unclear_among_three():
    narrowly = with_p(AHEAD, 0.03)
    run, alone = make_run(narrowly)
    assert comparisons.in_full(alone[0], "cut").startswith("The cut tree is better")
    assert "needs no correction" in comparisons.correction(run, alone)

    run, datasets = make_run(narrowly, narrowly, AHEAD)
    assert comparisons.in_full(datasets[0], "cut").startswith(
        "The cut tree is not clearly different from the full tree: +5.0 points (+3.0 to +7.0), "
        "with a mean of 33 leaves against 50. That interval leaves out zero, but after Holm's "
        "correction p = 0.060."
    )
    assert comparisons.effects(datasets)["cut"]["better"] == [datasets[2]]
    assert comparisons.correction(run, datasets) == (
        "The verdicts allow for the 3 comparisons tested in this run, by Holm's correction. The "
        "intervals do not, so 2 differences are not clear in spite of an interval that leaves out "
        "zero."
    )


def test_a_higher_log_loss_is_worse():
    assert comparisons.in_full(make_dataset(by_log_loss(AHEAD)), "cut").startswith(
        "The cut tree is worse than the full tree: +0.050 in log loss (+0.030 to +0.070)"
    )


def test_time_order_is_not_tested_and_not_counted():
    run, datasets = make_run(AHEAD, AHEAD, in_time(AHEAD))
    assert comparisons.in_full(datasets[2], "cut") == (
        "The cut tree is not tested against the full tree: +5.0 points, with a mean of 33 leaves "
        "against 50."
    )
    assert comparisons.leads(datasets) == [
        "The cut tree is better on 2 and not tested on 1 of the 3 datasets."
    ]
    correction = comparisons.correction(run, datasets)
    assert "the 2 comparisons" in correction and "No difference is tested on D3" in correction


def test_a_run_that_is_all_in_time_order_has_no_verdicts():
    run, datasets = make_run(in_time(AHEAD), in_time(AHEAD))
    assert not comparisons.leads(datasets) and not comparisons.effects(datasets)
    assert "Holm" not in comparisons.correction(run, datasets)
