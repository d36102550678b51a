import numpy as np
import pytest
from scipy import stats

from id3core.study.claims import judge
from id3core.study.full_size import class_scores, confusion_matrix, guessing_in_folds, mean_recall
from id3core.study.metrics import METRICS
from id3core.study.scores import SCORE, UNTESTED, Outcome
from id3core.study.settings import Claim
from id3core.study.statistics import Statistics
from id3core.table.splits import TRAINING, Splits
from id3core.table.table import Column

LEARNERS = ["a", "b"]


def outcome(leads, repeats=1):
    """`a` gets 50 of 100 right everywhere; `leads[size]` is what `b` gains on each fold."""
    scores = np.zeros((2, repeats, 5, len(leads)), SCORE)
    scores["learner"], repeat, fold, _ = np.indices(scores.shape)
    scores["repeat"], scores["fold"], scores["size"] = repeat + 1, fold + 1, list(leads)
    gains = scores["learner"] * np.transpose(list(leads.values()))
    for metric in METRICS:
        scores[metric] = (50 + gains) / 100
    return Outcome(LEARNERS, scores.ravel(), np.zeros((2, repeats, 1)), np.zeros(0))


def differences(found, learner, baseline, metric="accuracy", **protocol):
    return Statistics(found, METRICS[metric], **protocol).differences(learner, baseline)


def test_the_corrected_interval_by_hand():
    # s² = 2.5 points², so the error is √((1/5 + 1/4) · 2.5) = 1.0607; t(4, 0.975) is 2.7764.
    (point,) = differences(outcome({10: [1, 2, 3, 4, 5]}), "b", "a")
    expected = [0.03, 0.03 - 0.029449, 0.03 + 0.029449]
    assert [point.difference, point.low, point.high] == pytest.approx(expected, abs=2e-6)
    assert point.verdict == "better"


def test_a_lead_that_only_the_plain_test_would_accept_is_unclear():
    (point,) = differences(outcome({10: [0, 1, 2, 3, 4]}), "b", "a")
    assert point.verdict == "unclear"


@pytest.mark.parametrize(("repeats", "verdicts"), [(1, ["unclear", "worse"]), (2, ["worse"] * 2)])
def test_one_repeat_gives_a_verdict_only_at_full_size(repeats, verdicts):
    lead = [-9, -8, -9, -8, -9]
    points = differences(outcome({10: lead, 20: lead}, repeats), "b", "a")
    assert [point.verdict for point in points] == verdicts


def test_the_p_value_is_that_of_the_plain_t_with_the_corrected_variance():
    lead = [0, 1, 2, 3, 4]
    (point,) = differences(outcome({10: lead}), "b", "a")
    t = stats.ttest_1samp(lead, 0).statistic * np.sqrt((1 / 5) / (1 / 5 + 1 / 4))
    assert point.p == pytest.approx(2 * stats.t.sf(t, df=4), rel=1e-5)


def test_a_higher_log_loss_is_worse_and_may_pass_one():
    found = outcome({10: [201, 202, 203, 204, 205]})
    (point,) = differences(found, "b", "a", "log_loss")
    assert (point.difference, point.verdict) == (2.03, "worse") and point.high > 2.03
    assert differences(found, "a", "b", "log_loss")[0].verdict == "better"


def test_folds_without_an_auc_are_left_out():
    found = outcome({10: [1, 2, 3, 4, 90]})
    found.scores["auc"][found.scores["fold"] == 5] = np.nan
    assert differences(found, "b", "a", "auc")[0].difference == 0.025


def test_time_order_has_no_intervals_verdicts_or_judged_claims():
    found = outcome({10: [20, 21, 20, 21, 20]})
    (point,) = differences(found, "b", "a", is_in_time=True)
    assert (point.difference, point.verdict) == (0.204, "unclear")
    assert point.low is point.high is point.p is None
    in_time = Statistics(found, is_in_time=True)
    assert {(each.low, each.high) for each in in_time.curve()} == {(None, None)}
    assert judge(Claim("", "about", ("a",), 0.5), in_time).verdict == "not tested"


AHEAD, BEHIND, NOISE = [5, 6, 5, 6, 5], [-5, -6, -5, -6, -5], [2, -2, 3, -2, 0]


def verdict_on(claim, leads, repeats=2):
    found = outcome({10 * at: lead for at, lead in enumerate(leads, 1)}, repeats)
    claim = Claim(**{"says": "", "learners": ["b", "a"]} | claim)
    return judge(claim, Statistics(found)).verdict


@pytest.mark.parametrize(
    ("test", "leads", "verdict"),
    [
        ("ahead", [AHEAD, AHEAD, NOISE], "reproduced"),
        ("ahead", [BEHIND, BEHIND, NOISE], "not reproduced"),
        ("ahead", [NOISE, NOISE], "inconclusive"),
        ("ahead", [[30] * 5, NOISE, NOISE], "inconclusive"),
        ("ahead", [[-30] * 5, NOISE, NOISE], "inconclusive"),
        ("ahead", [AHEAD], "inconclusive"),
        ("always_ahead", [AHEAD, AHEAD], "reproduced"),
        ("always_ahead", [AHEAD, AHEAD, NOISE], "inconclusive"),
        ("always_ahead", [AHEAD, AHEAD, BEHIND], "inconclusive"),
        ("always_ahead", [AHEAD, BEHIND, BEHIND], "not reproduced"),
        ("neither_always_ahead", [AHEAD, AHEAD, BEHIND, BEHIND], "reproduced"),
        ("neither_always_ahead", [[0] * 5, [0] * 5], "reproduced"),
        ("neither_always_ahead", [AHEAD, BEHIND, BEHIND], "inconclusive"),
        ("neither_always_ahead", [NOISE, NOISE], "inconclusive"),
        ("neither_always_ahead", [BEHIND, BEHIND], "not reproduced"),
    ],
)
def test_claims_about_a_curve(test, leads, verdict):
    assert verdict_on({"test": test}, leads) == verdict
    assert verdict_on({"test": test}, leads, repeats=1) == "inconclusive"


@pytest.mark.parametrize(
    ("accuracy", "lead", "verdict"),
    [
        (0.47, [0] * 5, "reproduced"),
        (0.46, [0] * 5, "not reproduced"),
        (0.46, NOISE, "inconclusive"),  # too far, but its interval is not
        (0.50, [20, -20, 20, -20, 0], "inconclusive"),  # near, but only by luck
    ],
)
def test_claims_of_about(accuracy, lead, verdict):
    claim = {"test": "about", "accuracy": accuracy, "learners": ["b"]}
    assert verdict_on(claim, [AHEAD, lead]) == verdict


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ({"up_to": 20}, "reproduced"),
        ({"above": 20}, "not reproduced"),
        ({"above": 40}, "not tested"),
        ({"learners": ["b", "c"]}, "not tested"),
    ],
)
def test_a_claim_covers_its_own_sizes_and_learners(claim, verdict):
    assert verdict_on({"test": "ahead"} | claim, [AHEAD, AHEAD, BEHIND, BEHIND]) == verdict


TARGET = Column.categorical("y", np.array([0, 0, 0, 1, 1, 2]), ("a", "b", "c"))


def test_recall_and_precision_by_hand():
    confusion = confusion_matrix(TARGET, np.array([[0, 0, 1, 1, UNTESTED, 0]]))
    assert confusion.tolist() == [[2, 1, 0], [0, 1, 0], [1, 0, 0]]
    assert [c.recall for c in class_scores(TARGET, confusion)] == [0.666667, 1, 0]
    assert [c.precision for c in class_scores(TARGET, confusion)] == [0.666667, 0.5, None]
    assert mean_recall(confusion) == 0.555556


def test_the_baseline_takes_its_class_from_the_training_rows():
    splits = Splits(fold=np.array([[1, 1, 1, 2, 2, 0]]), order=np.array([range(6)]))
    assert guessing_in_folds(TARGET, splits)["accuracy"] == 0


def test_the_baseline_does_not_favour_the_first_of_tied_classes():
    splits = Splits(fold=np.array([[1, 2, 2, 1, 0, 0]]), order=np.array([range(6)]))
    # Fold 1 tests a and b on a's word. Fold 2 tests two of a, after training on one of each.
    assert guessing_in_folds(TARGET, splits)["accuracy"] == 0.5


def test_under_time_order_guessing_knows_only_earlier_periods():
    target = Column.categorical("y", np.array([0, 0, 1, 1, 1, 1, 1, 1]), ("a", "b"))
    splits = Splits(np.array([[TRAINING] * 3 + [1, 1, 2, 2, 2]]), np.array([range(8)]))
    # Period 1 is guessed from a, a, b, and so wrongly. Period 2 also knows period 1.
    assert guessing_in_folds(target, splits)["accuracy"] == 0.5
    assert guessing_in_folds(target, splits)["balanced_accuracy"] == 0.5
    expected = np.mean(-np.log([1 / 3, 3 / 5]))
    assert guessing_in_folds(target, splits)["log_loss"] == pytest.approx(expected, abs=1e-6)


def test_the_cheapest_guess_is_chosen_on_the_training_rows():
    target = Column.categorical("y", np.array([0, 0, 0, 1, 0, 0, 0, 0]), ("a", "b"))
    splits = Splits(np.array([[1] * 4 + [2] * 4]), np.array([range(8)]))
    # Fold 1 has seen no b, and misses one. Fold 2 says b, which is wrong four times.
    assert guessing_in_folds(target, splits, {"b": {"a": 10}})["cost"] == (10 / 4 + 4 / 4) / 2
