from dataclasses import replace

import pytest

from id3core.report.page import sentences
from id3core.report.page.numbers import points
from id3core.study.findings import JudgedClaim
from id3core.wording import percent
from tests.report.findings import make_dataset


def test_accuracy_stands_beside_its_interval_and_the_majority():
    assert sentences.accuracy(make_dataset({"full": 0.8, "cut": 0.85})) == (
        "The cut tree scores highest, with 85.0% accuracy (95% interval 83.0% to 87.0%). "
        "Always guessing the majority class gets 50.0%."
    )


@pytest.mark.parametrize(
    ("accuracies", "start"),
    [
        ({"a": 0.8}, "The a tree scores 80.0%"),
        ({"a": 0.8, "b": 0.8}, "The a tree scores 80.0%"),
        ({"a": 0.7, "b": 0.8, "c": 0.8}, "The b tree scores joint highest"),
    ],
)
def test_a_lone_or_tied_learner_is_not_called_the_highest(accuracies, start):
    assert sentences.accuracy(make_dataset(accuracies)).startswith(start)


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
    said = sentences.weak_learners(make_dataset({"a": accuracy}, majority=majority))
    assert said == ([f"The a tree {words} the majority baseline."] if words else [])


def test_each_verdict_has_its_words():
    dataset = make_dataset({"full": 0.8, "up": 0.85, "down": 0.7, "level": 0.81, "too": 0.79})
    assert sentences.comparison(dataset, "down") == (
        "The down tree is worse than the full tree: −10.0 points (−12.0 to −8.0), with a mean of "
        "25 leaves against 50. It is worse at 3 of the 3 smaller training sizes."
    )
    assert sentences.comparisons_in_brief(dataset) == [
        "The up (+5.0) tree is better than the full tree.",
        "The down (−10.0) tree is worse than the full tree.",
        "The level (+1.0) and too (−1.0) trees are not clearly different from the full tree.",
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
    effects = sentences.effects([make_dataset({"full": 0.8, "cut": each}) for each in accuracies])
    assert sentences.across_datasets("cut", effects["cut"]) == f"The cut tree is {words} datasets."


def with_claims(title, source, *verdicts):
    dataset = make_dataset({"a": 0.8})
    dataset.findings.claims.extend(JudgedClaim("It is so.", "", each) for each in verdicts)
    return replace(dataset, title=title, claims_from=source)


def test_every_verdict_of_claims_is_counted():
    verdicts = ("not tested", "inconclusive", "reproduced", "not reproduced", "inconclusive")
    assert sentences.claims_tally([with_claims("A", None, *verdicts)]) == (
        "Of 5 published claims, 1 is reproduced, 1 is not reproduced, 2 are inconclusive and 1 is "
        "not tested."
    )


def test_each_publication_is_named_once_with_its_datasets():
    datasets = [
        with_claims("A", "Quinlan (1986).", "reproduced"),
        with_claims("B", None, "reproduced"),
        with_claims("C", "Quinlan (1986).", "reproduced"),
        with_claims("D", "A book without claims"),
    ]
    assert sentences.claims_sources(datasets) == [
        "The page checks claims about A and C that were published in Quinlan (1986).",
        "The page checks claims about B whose source is not given.",
    ]


def test_rounding_claims_no_more_than_was_measured():
    assert [percent(each) for each in (0.99996, 1.0, 0.0001, 0.0, None)] == [
        ">99.9%",
        "100.0%",
        "<0.1%",
        "0.0%",
        "–",
    ]
    assert [points(each) for each in (0.0003, -0.012, 0.0)] == ["+0.03", "−1.2", "0.0"]
