import pytest
from msgspec.structs import replace

from id3core.report.page import best
from tests.report.findings import by_log_loss, in_time, make_dataset, make_findings


def test_the_best_is_named_with_its_size():
    top = best.best_of(make_dataset(make_findings({"full": 0.8, "cut": 0.85})))
    assert (top.point.learner, top.size, top.ties) == ("cut", "33 leaves", "")


def test_the_lowest_log_loss_is_the_best():
    dataset = make_dataset(by_log_loss(make_findings({"a": 0.3, "b": 0.2, "c": 0.4})))
    assert best.best_of(dataset).point.learner == "b"
    assert "lowest mean log loss" in best.explanation([dataset])


def test_of_those_that_tie_the_smallest_comes_first_and_one_without_leaves_last():
    findings = make_findings({"a": 0.7, "line": 0.8, "b": 0.8, "c": 0.8})
    curve = [replace(at, leaves=None) if at.learner == "line" else at for at in findings.curve]
    top = best.best_of(make_dataset(replace(findings, curve=curve), outside=["line"]))
    assert (top.point.learner, top.size) == ("c", "20 leaves")
    assert top.ties == "tied with b (25 leaves), line"


def test_the_best_is_not_said_to_be_clearly_so_and_a_lone_learner_is_not_the_best():
    def explanation(scores):
        return best.explanation([make_dataset(make_findings(scores))])

    assert "may be chance" in explanation({"a": 0.7, "b": 0.8})
    assert "best" not in explanation({"a": 0.7})


@pytest.mark.parametrize(
    ("accuracy", "majority", "words"),
    [
        (0.86, 0.885, "does not beat"),
        (0.885, 0.885, "does not beat"),
        (0.906, 0.885, "barely beats"),
        (0.896, 0.885, "does not clearly beat"),  # its interval holds the baseline
        (0.975, 0.96, "does not clearly beat"),
        (0.99, 0.96, None),  # a small gain, but three errors in four are gone
        (0.15, 0.01, None),  # most errors remain, but the gain is large
    ],
)
def test_a_weak_tree_is_called_weak(accuracy, majority, words):
    said = best.weak_learners(make_dataset(make_findings({"a": accuracy}, majority=majority)))
    assert said == ([f"The a tree {words} the majority baseline."] if words else [])


@pytest.mark.parametrize(
    ("loss", "words"),
    [(0.9, "does not beat"), (0.59, "does not clearly beat"), (0.57, "barely beats"), (0.3, None)],
)
def test_a_weak_log_loss_is_a_high_one(loss, words):
    findings = by_log_loss(make_findings({"a": loss}, majority=0.6))
    said = best.weak_learners(make_dataset(findings, outside=["a"]))
    assert said == ([f"The a learner {words} guessing in log loss."] if words else [])


def test_without_an_interval_nothing_is_said_to_be_unclear():
    dataset = make_dataset(in_time(make_findings({"a": 0.51})))
    assert best.weak_learners(dataset) == ["The a tree barely beats the majority baseline."]
