import numpy as np
import pytest

from id3core.study.claims import judge
from id3core.study.metrics import (
    balanced_accuracy,
    class_scores,
    confusion_matrix,
    majority_baseline,
)
from id3core.study.scores import SCORE, UNTESTED, Outcome
from id3core.study.settings import Claim
from id3core.study.statistics import curve_points, differences
from id3core.table.splits import Splits
from id3core.table.table import Column

LEARNERS = ["a", "b"]


def outcome(leads, repeats=1):
    """`a` gets 50 of 100 right everywhere; `leads[size]` is what `b` gains on each fold."""
    scores = [
        (learner, repeat, fold, size, size, 100, 50 + learner * lead[fold - 1], 1, 0)
        for learner in (0, 1)
        for repeat in range(1, repeats + 1)
        for fold in range(1, 6)
        for size, lead in leads.items()
    ]
    return Outcome(LEARNERS, np.array(scores, SCORE), np.zeros((2, repeats, 1)))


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


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ({"test": "about", "accuracy": 0.47}, "reproduced"),
        ({"test": "about", "accuracy": 0.53}, "not reproduced"),
        ({"test": "ahead"}, "reproduced"),
        ({"test": "ahead", "above": 10}, "not reproduced"),
        ({"test": "always_ahead"}, "not reproduced"),
        ({"test": "always_ahead", "up_to": 10}, "reproduced"),
        ({"test": "neither_always_ahead"}, "reproduced"),
        ({"test": "neither_always_ahead", "above": 10}, "not reproduced"),
        ({"test": "ahead", "above": 20}, "not tested"),
        ({"test": "ahead", "learners": ["b", "c"]}, "not tested"),
    ],
)
def test_claims(claim, verdict):
    found = outcome({10: [5] * 5, 20: [-1] * 5})
    claim = Claim(**{"says": "", "learners": ["b", "a"]} | claim)
    assert judge(claim, found, curve_points(found)).verdict == verdict


TARGET = Column.categorical("y", np.array([0, 0, 0, 1, 1, 2]), ("a", "b", "c"))


def test_recall_and_precision_by_hand():
    confusion = confusion_matrix(TARGET, np.array([[0, 0, 1, 1, UNTESTED, 0]]))
    assert confusion.tolist() == [[2, 1, 0], [0, 1, 0], [1, 0, 0]]
    assert [c.recall for c in class_scores(TARGET, confusion)] == [0.666667, 1, 0]
    assert [c.precision for c in class_scores(TARGET, confusion)] == [0.666667, 0.5, None]
    assert balanced_accuracy(confusion) == 0.555556


def test_the_baseline_takes_its_class_from_the_training_rows():
    splits = Splits(fold=np.array([[1, 1, 1, 2, 2, 0]]), order=np.array([range(6)]))
    assert majority_baseline(TARGET, splits) == 0
