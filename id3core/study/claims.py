"""Judge published claims, which the config holds as data, by the intervals of a run."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from id3core.study.findings import CurvePoint, JudgedClaim
from id3core.study.scores import Outcome
from id3core.study.settings import Claim
from id3core.study.statistics import Interval, corrected_interval, paired_gaps
from id3core.wording import counted, percent, points

# "About N" holds within this much accuracy.
ABOUT = 0.03
# No verdict on a curve may rest on one training size.
FEWEST_SIZES = 2


class Evidence(NamedTuple):
    supports: bool
    contradicts: bool
    measured: str


def judge(claim: Claim, outcome: Outcome, curve: Sequence[CurvePoint]) -> JudgedClaim:
    if absent := [name for name in claim.learners if name not in outcome.learners]:
        return JudgedClaim(claim.says, f"{' and '.join(absent)} did not run", "not tested")
    if claim.test == "about":
        full_size = outcome.sizes[-1]
        evidence = _about(claim, [point for point in curve if point.size == full_size])
    elif any(map(claim.covers, outcome.sizes)):
        evidence = _along_curve(claim, outcome)
    else:
        return JudgedClaim(claim.says, "no such size was run", "not tested")
    if evidence.supports:
        return JudgedClaim(claim.says, evidence.measured, "reproduced")
    if evidence.contradicts:
        return JudgedClaim(claim.says, evidence.measured, "not reproduced")
    return JudgedClaim(claim.says, evidence.measured, "inconclusive")


def _about(claim: Claim, at_full_size: Sequence[CurvePoint]) -> Evidence:
    def at_most_about(gap: float) -> bool:
        return round(gap, 9) <= ABOUT

    scores = [point for point in at_full_size if point.learner in claim.learners]
    are_near = all(at_most_about(abs(each.accuracy - claim.accuracy)) for each in scores)
    are_precise = all(at_most_about((each.high - each.low) / 2) for each in scores)
    distances = [max(each.low - claim.accuracy, claim.accuracy - each.high) for each in scores]
    return Evidence(
        supports=are_near and are_precise,
        contradicts=not at_most_about(max(distances)),
        measured=", ".join(
            f"{each.learner} {percent(each.accuracy)} ({percent(each.low)} to {percent(each.high)})"
            for each in scores
        ),
    )


def _along_curve(claim: Claim, outcome: Outcome) -> Evidence:
    def interval(values: np.ndarray) -> Interval:
        return corrected_interval(values, outcome.n_folds, lowest=-1)

    gaps = paired_gaps(outcome, *claim.learners)[:, list(map(claim.covers, outcome.sizes))]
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
