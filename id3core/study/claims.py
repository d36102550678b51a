"""Judge published claims about accuracy, which the config holds as data, by a run's intervals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from id3core.study.findings import JudgedClaim
from id3core.study.settings import Claim
from id3core.study.statistics import Interval, Statistics, corrected_interval
from id3core.table.table import Task
from id3core.wording import counted, percent, points

# "About N" holds within this much accuracy.
ABOUT = 0.03
# No verdict on a curve may rest on one training size.
FEWEST_SIZES = 2


class Evidence(NamedTuple):
    supports: bool
    contradicts: bool
    measured: str


def judge(claim: Claim, accuracy: Statistics, task: Task = "classification") -> JudgedClaim:
    outcome = accuracy.outcome
    if task == "regression":
        return JudgedClaim(claim.says, "a numeric target has no accuracy", "not tested")
    if absent := [name for name in claim.learners if name not in outcome.learners]:
        return JudgedClaim(claim.says, f"{' and '.join(absent)} did not run", "not tested")
    if accuracy.is_in_time:
        return JudgedClaim(claim.says, "time order gives no intervals to judge by", "not tested")
    if claim.test == "about":
        evidence = _about(claim, accuracy)
    elif any(map(claim.covers, outcome.sizes)):
        evidence = _along_curve(claim, accuracy)
    else:
        return JudgedClaim(claim.says, "no such size was run", "not tested")
    if evidence.supports:
        return JudgedClaim(claim.says, evidence.measured, "reproduced")
    if evidence.contradicts:
        return JudgedClaim(claim.says, evidence.measured, "not reproduced")
    return JudgedClaim(claim.says, evidence.measured, "inconclusive")


def _about(claim: Claim, accuracy: Statistics) -> Evidence:
    def at_most_about(gap: float) -> bool:
        return round(gap, 9) <= ABOUT

    outcome = accuracy.outcome
    by_learner = {
        learner: corrected_interval(scores[:, -1]["accuracy"], outcome.n_folds, lowest=0)
        for learner, scores in zip(outcome.learners, outcome.grid(), strict=True)
        if learner in claim.learners
    }
    scores = by_learner.values()
    are_near = all(at_most_about(abs(each.mean - claim.accuracy)) for each in scores)
    are_precise = all(at_most_about((each.high - each.low) / 2) for each in scores)
    distances = [max(each.low - claim.accuracy, claim.accuracy - each.high) for each in scores]
    return Evidence(
        supports=are_near and are_precise,
        contradicts=not at_most_about(max(distances)),
        measured=", ".join(
            f"{learner} {percent(each.mean)} ({percent(each.low)} to {percent(each.high)})"
            for learner, each in by_learner.items()
        ),
    )


def _along_curve(claim: Claim, accuracy: Statistics) -> Evidence:
    outcome = accuracy.outcome

    def interval(values: np.ndarray) -> Interval:
        return corrected_interval(values, outcome.n_folds, lowest=-1)

    gaps = accuracy.paired_gaps(*claim.learners)[:, list(map(claim.covers, outcome.sizes))]
    by_size, overall = list(map(interval, gaps.T)), interval(gaps.mean(axis=1))
    measured = _described(claim.learners[0], by_size, overall)
    if len(by_size) < FEWEST_SIZES:
        return Evidence(False, False, f"{measured}; one size is too few for a verdict")
    if outcome.n_repeats == 1:
        return Evidence(False, False, f"{measured}; one repeat is too few for a verdict")

    always_ahead = all(each.low > 0 for each in by_size)
    not_always_ahead = sum(each.high <= 0 for each in by_size) >= FEWEST_SIZES
    if claim.test == "always_ahead":
        return Evidence(always_ahead, not_always_ahead, measured)
    if claim.test == "neither_always_ahead":
        always_behind = all(each.high < 0 for each in by_size)
        not_always_behind = sum(each.low >= 0 for each in by_size) >= FEWEST_SIZES
        neither = not_always_ahead and not_always_behind
        return Evidence(neither, always_ahead or always_behind, measured)

    without_each = [interval(np.delete(gaps, at, 1).mean(axis=1)) for at in range(len(by_size))]
    is_ahead = all(each.low > 0 for each in (overall, *without_each))
    is_not_ahead = all(each.high <= 0 for each in (overall, *without_each))
    seems_clear = overall.low > 0 or overall.high <= 0
    if seems_clear and not (is_ahead or is_not_ahead):
        measured += ", but that rests on one size"
    return Evidence(is_ahead, is_not_ahead, measured)


def _described(learner: str, by_size: Sequence[Interval], overall: Interval) -> str:
    ahead = [each for each in by_size if each.mean > 0]
    behind = [each for each in by_size if each.mean < 0]
    return (
        f"{learner} is ahead at {len(ahead)} of {counted(len(by_size), 'size')} "
        f"({sum(each.low > 0 for each in ahead)} significantly) and behind at {len(behind)} "
        f"({sum(each.high < 0 for each in behind)} significantly); the mean difference is "
        f"{points(overall.mean)} points ({points(overall.low)} to {points(overall.high)})"
    )
