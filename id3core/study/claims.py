"""Judge published claims, which the config holds as data, by what a run measured."""

from collections.abc import Mapping, Sequence
from math import inf
from statistics import fmean

from id3core.study.records import Outcome, Record
from id3core.study.statistics import differences

# "About N" holds within this much accuracy.
ABOUT = 0.03


def judge(claim: Mapping, outcome: Outcome, curve: Sequence[Record]) -> Record:
    learners = list(dict.fromkeys(point["learner"] for point in curve))
    if absent := [name for name in claim["learners"] if name not in learners]:
        holds, measured = None, f"{' and '.join(absent)} did not run"
    elif claim["test"] == "about":
        holds, measured = _about(claim, curve)
    else:
        first, second = claim["learners"]
        points = [
            point
            for point in differences(outcome, learners, second)
            if point["learner"] == first
            and claim.get("above", 0) < point["size"] <= claim.get("up_to", inf)
        ]
        holds, measured = _ahead(claim, points) if points else (None, "no such size was run")
    verdict = {True: "reproduced", False: "not reproduced", None: "not tested"}[holds]
    return {"claim": claim["says"], "measured": measured, "verdict": verdict}


def _about(claim: Mapping, curve: Sequence[Record]) -> tuple[bool, str]:
    last = {point["learner"]: point["accuracy"] for point in curve}
    holds = all(
        round(abs(last[name] - claim["accuracy"]), 9) <= ABOUT for name in claim["learners"]
    )
    return holds, ", ".join(f"{name} {last[name]:.1%}" for name in claim["learners"])


def _ahead(claim: Mapping, points: Sequence[Record]) -> tuple[bool, str]:
    """The sign of the difference decides; its significance is only shown."""
    gaps = [point["difference"] for point in points]
    ahead, behind = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
    verdicts = [point["verdict"] for point in points]
    holds = {
        "ahead": fmean(gaps) > 0,
        "always_ahead": ahead == len(gaps),
        "neither_always_ahead": max(ahead, behind) < len(gaps),
    }[claim["test"]]
    return holds, (
        f"{claim['learners'][0]} is ahead at {ahead} of {len(gaps)} sizes "
        f"({verdicts.count('better')} significantly) and behind at {behind} "
        f"({verdicts.count('worse')} significantly); "
        f"the mean difference is {100 * fmean(gaps):+.2f} points"
    )
