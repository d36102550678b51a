"""Judge published claims, which the config holds as data, by what a run measured."""

from collections.abc import Sequence
from statistics import fmean

from id3core.study.findings import CurvePoint, Difference, JudgedClaim
from id3core.study.scores import Outcome
from id3core.study.settings import Claim
from id3core.study.statistics import differences
from id3core.wording import percent

# "About N" holds within this much accuracy.
ABOUT = 0.03


def judge(claim: Claim, outcome: Outcome, curve: Sequence[CurvePoint]) -> JudgedClaim:
    if absent := [name for name in claim.learners if name not in outcome.learners]:
        return JudgedClaim(claim.says, f"{' and '.join(absent)} did not run", "not tested")
    if claim.test == "about":
        holds, measured = _about(claim, curve)
    else:
        points = [each for each in differences(outcome, *claim.learners) if claim.covers(each.size)]
        if not points:
            return JudgedClaim(claim.says, "no such size was run", "not tested")
        holds, measured = _ahead(claim, points)
    return JudgedClaim(claim.says, measured, "reproduced" if holds else "not reproduced")


def _about(claim: Claim, curve: Sequence[CurvePoint]) -> tuple[bool, str]:
    full_size = max(point.size for point in curve)
    accuracy = {point.learner: point.accuracy for point in curve if point.size == full_size}
    holds = all(round(abs(accuracy[name] - claim.accuracy), 9) <= ABOUT for name in claim.learners)
    return holds, ", ".join(f"{name} {percent(accuracy[name])}" for name in claim.learners)


def _ahead(claim: Claim, points: Sequence[Difference]) -> tuple[bool, str]:
    """The sign of the difference decides; its significance is only shown."""
    gaps = [point.difference for point in points]
    ahead, behind = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
    verdicts = [point.verdict for point in points]
    holds = {
        "ahead": fmean(gaps) > 0,
        "always_ahead": ahead == len(gaps),
        "neither_always_ahead": max(ahead, behind) < len(gaps),
    }[claim.test]
    return holds, (
        f"{claim.learners[0]} is ahead at {ahead} of {len(gaps)} sizes "
        f"({verdicts.count('better')} significantly) and behind at {behind} "
        f"({verdicts.count('worse')} significantly); "
        f"the mean difference is {100 * fmean(gaps):+.2f} points"
    )
