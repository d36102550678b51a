"""Who scores best, and who differs from the baseline. The page and the terminal both ask here."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from id3core.study.findings import (
    ClaimVerdict,
    CurvePoint,
    Difference,
    Findings,
    RunFindings,
    Verdict,
)
from id3core.study.metrics import METRICS
from id3core.wording import counted, joined

Standing = Verdict | Literal["untested"]
STANDINGS: dict[Standing, str] = {
    "better": "better",
    "worse": "worse",
    "unclear": "no clear difference",
    "untested": "not tested",
}


class Comparison(NamedTuple):
    """A learner against the baseline at full size. Only `gap` is judged as if it stood alone."""

    gap: Difference
    p_holm: float | None
    standing: Standing

    @property
    def is_clear_only_alone(self) -> bool:
        return self.standing == "unclear" and self.gap.verdict != "unclear"


def compare_with_baseline(
    dataset: str, findings: Findings, run: RunFindings
) -> dict[str, Comparison]:
    """By learner other than the baseline."""
    at_full_size = {gap.learner: gap for gap in findings.differences}
    return {
        effect.learner: Comparison(
            at_full_size[effect.learner],
            effect.p_holm,
            "untested" if effect.p_holm is None else effect.verdict,
        )
        for effect in run.effects
        if effect.dataset == dataset
    }


def count_tests(run: RunFindings) -> int:
    """The comparisons that Holm's correction allows for."""
    return sum(effect.p_holm is not None for effect in run.effects)


def best_learners(findings: Findings) -> list[CurvePoint]:
    """All that tie for the best mean score at full size, those with the fewest leaves first."""
    metric, points = METRICS[findings.metric], findings.at_full_size.values()
    best = max(metric.merit(point.score) for point in points)
    tied = [point for point in points if metric.merit(point.score) == best]
    return sorted(tied, key=lambda point: point.leaves or math.inf)


def clearly_beats_guessing(point: CurvePoint, findings: Findings) -> bool:
    """By the whole of its interval, if it has one."""
    merit = METRICS[findings.metric].merit
    scores = (score for score in (point.low, point.score, point.high) if score is not None)
    return min(map(merit, scores)) > merit(findings.guessing)


def tally_of_claims(found: Iterable[Findings]) -> str | None:
    verdicts = Counter(claim.verdict for findings in found for claim in findings.claims)
    parts = [
        f"{counted(verdicts[verdict], 'is', 'are')} {verdict}"
        for verdict in get_args(ClaimVerdict)
        if verdicts[verdict]
    ]
    return f"Of {counted(verdicts.total(), 'published claim')}, {joined(parts)}." if parts else None
