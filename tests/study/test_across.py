"""The statistics across datasets are scipy's, and Demšar's."""

from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import stats

from id3core.study.across import compare_datasets, holm
from tests.report.findings import make_findings


def run(scores, metric="accuracy"):
    """`scores` is by dataset and learner, and the learners are a, b, c and so on."""
    found = [make_findings(dict(zip("abcdefghijkl", row, strict=False))) for row in scores]
    return {f"d{at}": replace(findings, metric=metric) for at, findings in enumerate(found)}


def random_scores(seed, n_datasets, n_learners):
    noise = np.random.default_rng(seed).normal(0, 0.02, (n_datasets, n_learners))
    return (0.5 + 0.02 * np.arange(n_learners) + noise).round(3).tolist()


@pytest.mark.parametrize(("metric", "sign"), [("accuracy", 1), ("log_loss", -1)])
@pytest.mark.parametrize(("n_datasets", "n_learners"), [(5, 3), (9, 3), (20, 6)])
def test_ranks_and_tests_match_scipy(metric, sign, n_datasets, n_learners):
    scores = np.array(random_scores(0, n_datasets, n_learners))
    across = compare_datasets(run(scores.tolist(), metric))
    by_learner = dict(zip("abcdef", scores.T, strict=False))

    ranks = stats.rankdata(-sign * scores, axis=1).mean(axis=0)
    assert across.mean_ranks == pytest.approx(dict(zip("abcdef", ranks, strict=False)), abs=1e-6)
    assert list(across.mean_ranks.values()) == sorted(across.mean_ranks.values())
    friedman = stats.friedmanchisquare(*scores.T)
    assert [across.friedman.statistic, across.friedman.p] == pytest.approx(friedman, rel=1e-5)
    assert [(pair.learner, pair.other) for pair in across.pairs] == [
        *combinations(across.mean_ranks, 2)
    ]
    for pair in across.pairs:
        gaps = sign * (by_learner[pair.learner] - by_learner[pair.other]).round(6)
        assert pair.p == pytest.approx(stats.wilcoxon(gaps).pvalue, rel=1e-5)
        assert (pair.wins, pair.losses) == ((gaps > 0).sum(), (gaps < 0).sum())
        assert pair.verdict == ("better" if pair.p_holm < 0.05 else "unclear")
    adjusted = holm([pair.p for pair in across.pairs])
    assert [pair.p_holm for pair in across.pairs] == pytest.approx(adjusted, rel=1e-5)


def test_holm_by_hand():
    assert holm([0.04, 0.01, 0.5, 0.011, 0.6]) == [0.12, 0.05, 1, 0.05, 1]


def test_the_critical_difference_of_demsars_example():
    # Four learners on fourteen datasets, for which he gives 1.25.
    across = compare_datasets(run(random_scores(0, 14, 4)))
    assert round(across.friedman.critical_difference, 2) == 1.25
    assert across.limits == ""


def test_learners_that_always_tie():
    across = compare_datasets(run([[0.5] * 3] * 8))
    assert set(across.mean_ranks.values()) == {2}
    assert (across.friedman.p, {pair.p_holm for pair in across.pairs}) == (1, {1})


@pytest.mark.parametrize(
    ("n_datasets", "n_learners", "n_pairs", "said"),
    [(6, 1, 0, "Only one learner"), (4, 3, 0, "this run has 4"), (6, 2, 1, "at least 3 learners")],
)
def test_too_few_to_test(n_datasets, n_learners, n_pairs, said):
    across = compare_datasets(run(random_scores(0, n_datasets, n_learners)))
    assert (across.friedman, len(across.pairs)) == (None, n_pairs)
    assert said in across.limits and len(across.mean_ranks) == n_learners


@pytest.mark.parametrize(("n_learners", "needed"), [(2, 6), (3, 7), (5, 9)])
def test_it_says_when_no_pair_could_be_told_apart(n_learners, needed):
    for n_datasets, verdict in ((needed - 1, "unclear"), (needed, "better")):
        sweeping_wins = np.outer(range(1, n_datasets + 1), range(n_learners)) / 100
        across = compare_datasets(run(sweeping_wins.tolist()))
        assert {pair.verdict for pair in across.pairs} == {verdict}
        assert (f"fewer than {needed} datasets" in across.limits) == (verdict == "unclear")


def test_effects_allow_for_every_comparison_of_the_run():
    def effects(p_values):
        found = run([[0.5, 0.6]] * len(p_values))
        for findings, p in zip(found.values(), p_values, strict=True):
            findings.differences[-1] = replace(findings.differences[-1], p=p)
        return [(each.p_holm, each.verdict) for each in compare_datasets(found).effects]

    assert effects([0.03]) == [(0.03, "better")]
    assert effects([0.03, 0.9, 0.001, None]) == [
        (0.06, "unclear"),
        (0.9, "unclear"),
        (0.003, "better"),
        (None, "unclear"),
    ]


def test_a_learner_that_ranks_ahead_can_lose_the_pair():
    # b mostly beats a by one place, but where it loses, it falls behind all the others too.
    close, far = [0.5, 0.6, *[0.1] * 4], [0.5, 0.499, *[0.4995] * 4]
    pair = compare_datasets(run([close] * 20 + [far] * 6)).pairs[0]
    assert (pair.learner, pair.other, pair.verdict) == ("a", "b", "worse")


@pytest.mark.parametrize("metrics", [["rmse"] * 8, ["accuracy", "mae", "r2", "log_loss"] * 2])
def test_scores_that_share_no_scale_count_only_by_their_order(metrics):
    scores = np.array(random_scores(1, 8, 3))

    def compared(units):
        found = run((scores * units[:, None]).tolist()).items()
        pairs = zip(found, metrics, strict=True)
        return compare_datasets({name: replace(each, metric=by) for (name, each), by in pairs})

    across = compared(np.ones(8))
    assert across.pair_test == "sign" and set(across.metric.split(" and ")) == set(metrics)
    assert compared(10.0 ** -np.arange(8) / 1000).pairs == across.pairs
    signs = [[1 if metric in ("accuracy", "r2") else -1] for metric in metrics]
    ranks = stats.rankdata(-scores * signs, axis=1).mean(axis=0)
    assert across.mean_ranks == pytest.approx(dict(zip("abc", ranks, strict=True)))
    for pair in across.pairs:
        expected = stats.binomtest(pair.wins, pair.wins + pair.losses).pvalue
        assert pair.p == pytest.approx(expected, rel=1e-5)
