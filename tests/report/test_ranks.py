from msgspec.structs import replace

from id3core.report.page import ranks
from tests.report.findings import make_findings, make_run


def run_on(n_datasets, scores):
    run, _ = make_run(*[make_findings(scores)] * n_datasets)
    return run


def test_clear_pairs_are_grouped_by_the_better_learner():
    run = run_on(8, {"a": 0.7, "b": 0.7, "c": 0.9})
    assert ranks.mean_ranks(run) == "c (1.00), a (2.50), b (2.50)"
    assert (
        ranks.friedman(run.friedman) == "Friedman's test finds that the ranks differ (p < 0.001)."
    )
    assert "a clear difference in 2 of the 3 pairs" in ranks.tally_of_pairs(run)
    assert ranks.clear_pairs(run) == ["c is better than a and b."]


def test_the_learner_that_ranks_ahead_can_be_the_worse_of_a_pair():
    run = run_on(8, {"a": 0.7, "b": 0.9})
    turned = replace(run, pairs=[replace(run.pairs[0], verdict="worse")])
    assert ranks.clear_pairs(turned) == ["a is better than b."]


def test_ranks_that_do_not_differ_leave_nothing_to_read_from_the_bars():
    run = run_on(5, {"a": 0.7, "b": 0.7, "c": 0.7})
    assert "no clear difference in rank (p = 1.000)" in ranks.friedman(run.friedman)
    assert "no gap here counts" in ranks.how_to_read_bars(run.friedman)
    assert "no clear difference in any of the 3 pairs" in ranks.tally_of_pairs(run)
