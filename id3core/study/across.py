"""Compare the learners across datasets, as Demšar (2006) advises, and allow for many tests."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from id3core.study.findings import Effect, Findings, Friedman, Pair, PairTest, RunFindings, Verdict
from id3core.study.metrics import METRICS
from id3core.study.statistics import LEVEL, rounded, significant
from id3core.wording import counted

ALPHA = round(1 - LEVEL, 6)
FEWEST_DATASETS = 5
FEWEST_FOR_FRIEDMAN = 3  # learners


def compare_datasets(found: Mapping[str, Findings]) -> RunFindings:
    """`found` is by dataset."""
    # By learner, the merit of its full-size score on each dataset.
    merits = {
        learner: np.array([_merit(each, learner) for each in found.values()])
        for learner in next(iter(found.values())).learners
    }
    metrics = [name for name in METRICS if any(each.metric == name for each in found.values())]
    share_a_scale = len(metrics) == 1 and not METRICS[metrics[0]].is_in_target_units
    pair_test: PairTest = "wilcoxon" if share_a_scale else "sign"
    ranks = mean_ranks(merits)
    ranked = {learner: merits[learner] for learner in ranks}
    is_enough = len(found) >= FEWEST_DATASETS
    return RunFindings(
        metric=" and ".join(metrics),
        datasets=list(found),
        effects=_effects(found),
        mean_ranks=ranks,
        friedman=_friedman(ranked) if is_enough and len(ranks) >= FEWEST_FOR_FRIEDMAN else None,
        pairs=_pairs(ranked, pair_test) if is_enough else [],
        pair_test=pair_test,
        limits=_limits(len(found), len(ranks)),
    )


def _merit(findings: Findings, learner: str) -> float:
    return METRICS[findings.metric].merit(findings.at_full_size[learner].score)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjustment: the i-th smallest of m times m − i + 1, and no less than those before."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(p_values))
    multiplied = np.take(p_values, order) * np.arange(len(order), 0, -1)
    adjusted[order] = np.maximum.accumulate(multiplied)
    return [significant(min(p, 1)) for p in adjusted]


def mean_ranks(merits: Mapping[str, np.ndarray]) -> dict[str, float]:
    """The best first. Learners that tie on a dataset share the mean of their places."""
    every = np.array(list(merits.values()))
    ranks = {}
    for learner, own in merits.items():
        ahead, level = (every > own).sum(axis=0), (every == own).sum(axis=0)
        ranks[learner] = rounded(np.mean(ahead + (level + 1) / 2))
    return dict(sorted(ranks.items(), key=lambda item: item[1]))


def _effects(found: Mapping[str, Findings]) -> list[Effect]:
    gaps = {
        (dataset, gap.learner): gap  # the full size comes last, and so stays
        for dataset, findings in found.items()
        for gap in findings.differences
    }
    tested = {key: gap.p for key, gap in gaps.items() if gap.p is not None}
    adjusted = dict(zip(tested, holm(list(tested.values())), strict=True))
    return [
        Effect(*key, adjusted.get(key), gap.verdict if adjusted.get(key, 1) < ALPHA else "unclear")
        for key, gap in gaps.items()
    ]


def _friedman(merits: Mapping[str, np.ndarray]) -> Friedman:
    from scipy.stats import friedmanchisquare, studentized_range  # slow to load

    every = np.array(list(merits.values()))
    n_learners, n_datasets = every.shape
    all_tie = not np.ptp(every, axis=0).any()  # for which scipy gives NaN
    statistic, p = (0, 1) if all_tie else friedmanchisquare(*every)
    quantile = studentized_range.ppf(LEVEL, n_learners, math.inf) / math.sqrt(2)
    critical_difference = quantile * math.sqrt(n_learners * (n_learners + 1) / (6 * n_datasets))
    return Friedman(rounded(statistic), significant(p), rounded(critical_difference))


def _pairs(merits: Mapping[str, np.ndarray], test: PairTest) -> list[Pair]:
    from scipy.stats import rankdata  # slow to load

    def gaps_of(one: str, other: str) -> np.ndarray:
        gaps = merits[one] - merits[other]
        # Rounded, so that gaps which are equal in decimals tie.
        return gaps.round(6) if test == "wilcoxon" else np.sign(gaps)

    gaps = {pair: gaps_of(*pair) for pair in combinations(merits, 2)}
    p_values = [_p_of_no_gap(gap, test) for gap in gaps.values()]
    pairs = []
    for (names, gap), p, p_holm in zip(gaps.items(), p_values, holm(p_values), strict=True):
        wins, ties, losses = (int(each.sum()) for each in (gap > 0, gap == 0, gap < 0))
        decided = gap[gap != 0]
        is_ahead = np.sign(decided) @ rankdata(np.abs(decided)) > 0
        direction: Verdict = "better" if is_ahead else "worse"
        verdict = direction if p_holm < ALPHA else "unclear"
        pairs.append(Pair(*names, wins, ties, losses, significant(p), p_holm, verdict))
    return pairs


def _p_of_no_gap(gaps: np.ndarray, test: PairTest) -> float:
    from scipy.stats import binomtest, wilcoxon  # slow to load

    if not gaps.any():
        return 1.0
    if test == "sign":
        return binomtest(int(np.sum(gaps > 0)), int(np.count_nonzero(gaps))).pvalue
    return wilcoxon(gaps).pvalue


def _limits(n_datasets: int, n_learners: int) -> str:
    if n_learners == 1:
        return "Only one learner ran, so there is nothing to rank."
    if n_datasets < FEWEST_DATASETS:
        return (
            f"No test across datasets was made: that takes at least {FEWEST_DATASETS} datasets, "
            f"and this run has {n_datasets}."
        )
    limits = []
    if n_learners < FEWEST_FOR_FRIEDMAN:
        limits.append(
            f"Friedman's test and the diagram take at least {FEWEST_FOR_FRIEDMAN} learners."
        )
    # A learner that wins on all of n datasets has p = 2 / 2ⁿ, which Holm multiplies by the pairs.
    n_pairs = math.comb(n_learners, 2)
    needed = math.floor(math.log2(2 * n_pairs / ALPHA)) + 1
    if n_datasets < needed:
        limits.append(
            f"With {counted(n_pairs, 'pair')} of learners, no pairwise test can be significant on "
            f"fewer than {needed} datasets, and this run has {n_datasets}."
        )
    return " ".join(limits)
