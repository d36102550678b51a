"""The comparison across datasets, in words."""

from id3core.report.page.numbers import p_statement
from id3core.study.across import ALPHA
from id3core.study.findings import Friedman, PairTest, RunFindings
from id3core.wording import joined, listed

MOST_PAIRS_UNFOLDED = 6
PAIR_TESTS: dict[PairTest, str] = {
    "wilcoxon": "Wilcoxon's signed-rank test",
    "sign": "the sign test",
}


def mean_ranks(run: RunFindings, most: int | None = None) -> str:
    """The best first."""
    ranks = [f"{learner} ({rank:.2f})" for learner, rank in run.mean_ranks.items()]
    return listed(ranks, most or len(ranks))


def friedman(test: Friedman) -> str:
    found = "finds that the ranks differ" if test.p < ALPHA else "finds no clear difference in rank"
    return f"Friedman's test {found} ({p_statement(test.p)})."


def how_to_read_bars(test: Friedman) -> str:
    bars = (
        "A bar joins learners that Nemenyi's test cannot tell apart: their mean ranks differ by "
        f"less than the critical difference, {test.critical_difference:.2f}."
    )
    if test.p < ALPHA:
        return bars
    return f"{bars} As Friedman's test finds no clear difference, no gap here counts as one."


def clear_pairs(run: RunFindings) -> list[str]:
    """A sentence for each learner that is clearly better than some others."""
    beaten: dict[str, list[str]] = {learner: [] for learner in run.mean_ranks}
    for pair in run.pairs:
        if pair.verdict == "better":
            beaten[pair.learner].append(pair.other)
        elif pair.verdict == "worse":
            beaten[pair.other].append(pair.learner)
    return [f"{name} is better than {joined(others)}." for name, others in beaten.items() if others]


def tally_of_pairs(run: RunFindings) -> str:
    n_clear = sum(pair.verdict != "unclear" for pair in run.pairs)
    found = "a clear difference" if n_clear else "no clear difference"
    test = PAIR_TESTS[run.pair_test].capitalize()
    if len(run.pairs) == 1:
        return f"{test} finds {found} between the two learners."
    return (
        f"{test}, with Holm's correction, finds {found} in "
        f"{n_clear or 'any'} of the {len(run.pairs):,} pairs of learners."
    )
