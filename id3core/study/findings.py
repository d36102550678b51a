"""What a run found about one dataset: the content of findings.json.

Accuracies are fractions, and `low` and `high` bound a 95% interval.
"""

from typing import Literal

from msgspec import Struct, field

Verdict = Literal["better", "worse", "unclear"]
ClaimVerdict = Literal["reproduced", "not reproduced", "inconclusive", "not tested"]
ScoredOn = Literal["folds", "test_source"]


class CurvePoint(Struct, frozen=True):
    """One learner at one training size, as means over all folds and repeats."""

    learner: str
    size: int
    accuracy: float
    low: float
    high: float
    leaves: float


class Difference(Struct, frozen=True):
    """A learner's accuracy less the baseline's, at one training size."""

    learner: str
    baseline: str
    size: int
    difference: float
    low: float
    high: float
    verdict: Verdict


class ClassScores(Struct, frozen=True):
    label: str = field(name="class")
    tested: int
    recall: float | None
    precision: float | None


class Metrics(Struct, frozen=True):
    """One learner at full size. A test file gives no interval."""

    learner: str
    size: int
    accuracy: float
    low: float | None
    high: float | None
    leaves: int | float  # a final tree's, or the mean over folds
    scored_on: ScoredOn
    majority_baseline: float
    balanced_accuracy: float
    classes: list[ClassScores]
    confusion: list[list[int]]  # by actual and then predicted class


class JudgedClaim(Struct, frozen=True):
    claim: str
    measured: str
    verdict: ClaimVerdict


class Findings(Struct, frozen=True):
    curve: list[CurvePoint]
    differences: list[Difference]
    metrics: list[Metrics]
    claims: list[JudgedClaim]
    notes: list[str]
    # These come from table.csv and splits.csv, which may have been edited.
    class_rows: dict[str, int]
    repeats: int
    folds: int

    @property
    def learners(self) -> list[str]:
        """The baseline first."""
        return [each.learner for each in self.metrics_on("folds")]

    def metrics_on(self, scored_on: ScoredOn) -> list[Metrics]:
        return [each for each in self.metrics if each.scored_on == scored_on]
