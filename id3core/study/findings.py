"""What a run found: the content of each dataset's findings.json, and of the run's.

A `score` is a value of the study's metric. Accuracies are fractions. `low` and `high` bound a 95%
interval, and are None where none is valid: on a test file, and under time order. `leaves` is None
for a learner that has none. In regression, whatever is about classes is None or empty.
"""

from typing import Literal

from msgspec import Struct, field

from id3core.study.metrics import METRICS
from id3core.table.distribution import Distribution
from id3core.table.table import Task

Verdict = Literal["better", "worse", "unclear"]
ClaimVerdict = Literal["reproduced", "not reproduced", "inconclusive", "not tested"]
PairTest = Literal["wilcoxon", "sign"]
ScoredOn = Literal["folds", "test_source"]


class CurvePoint(Struct, frozen=True):
    """One learner at one training size, as means over all folds and repeats."""

    learner: str
    size: int
    accuracy: float | None
    score: float
    low: float | None
    high: float | None
    leaves: float | None


class Difference(Struct, frozen=True):
    """A learner's score less the baseline's, at one training size, judged as if it stood alone."""

    learner: str
    baseline: str
    size: int
    difference: float
    low: float | None
    high: float | None
    verdict: Verdict
    p: float | None


class ClassScores(Struct, frozen=True):
    label: str = field(name="class")
    tested: int
    recall: float | None
    precision: float | None


class Scatter(Struct, frozen=True):
    """Predicted against actual, for tested rows that are evenly spread over the actual values.

    Those of the folds are from the first repeat.
    """

    tested: int  # the rows that these were taken from
    actual: list[float]  # rising, from the least to the greatest of them all
    predicted: list[float]


class Metrics(Struct, frozen=True, kw_only=True):
    """One learner at full size, by every metric that applies to it."""

    learner: str
    scored_on: ScoredOn
    size: int
    accuracy: float | None = None
    low: float | None = None  # of the accuracy or of R², whatever the study's metric is
    high: float | None = None
    majority_baseline: float | None = None
    balanced_accuracy: float | None = None
    auc: float | None = None
    log_loss: float | None = None
    cost: float | None = None
    guessing: dict[str, float]  # by metric; it lacks cost without prices, and an undefined R²
    training_accuracy: float | None = None
    leaves: int | float | None  # a final model's, or the mean over folds
    classes: list[ClassScores] = []
    confusion: list[list[int]] = []  # by actual and then predicted class
    r2: float | None = None  # None also where the tested targets do not vary
    rmse: float | None = None
    mae: float | None = None
    training_r2: float | None = None
    scatter: Scatter | None = None


class CalibrationBin(Struct, frozen=True):
    predicted: float  # the mean probability of its rows
    actual: float  # the share of them that are positive
    rows: int  # summed over the repeats


class ProbabilityCurves(Struct, frozen=True):
    """One learner's out-of-fold probabilities of the rarer of two classes."""

    learner: str
    positive: str
    roc: list[tuple[float, float]]  # false and true positive rates, from (0, 0) to (1, 1)
    calibration: list[CalibrationBin]


class Period(Struct, frozen=True):
    """One test fold under time order."""

    first: str
    last: str
    rows: int
    scores: dict[str, float | None]  # by learner, at full size


class NumericTarget(Distribution, frozen=True):
    name: str
    rows: int


class JudgedClaim(Struct, frozen=True):
    claim: str
    measured: str
    verdict: ClaimVerdict


class Findings(Struct, frozen=True, kw_only=True):
    metric: str  # a key of METRICS
    guessing: float  # the score of a guess from the training rows' class shares or mean alone
    curve: list[CurvePoint]
    differences: list[Difference]
    metrics: list[Metrics]
    probability_curves: list[ProbabilityCurves] = []  # only for two classes
    periods: list[Period] = []  # only under time order
    claims: list[JudgedClaim]
    notes: list[str]
    # These come from table.csv and splits.csv, which may have been edited.
    class_rows: dict[str, int]
    target: NumericTarget | None = None  # only in regression
    repeats: int
    folds: int

    @property
    def task(self) -> Task:
        return METRICS[self.metric].task

    @property
    def n_rows(self) -> int:
        return self.target.rows if self.target else sum(self.class_rows.values())

    @property
    def learners(self) -> list[str]:
        """The baseline first."""
        return [each.learner for each in self.metrics_on("folds")]

    def metrics_on(self, scored_on: ScoredOn) -> list[Metrics]:
        return [each for each in self.metrics if each.scored_on == scored_on]

    @property
    def at_full_size(self) -> dict[str, CurvePoint]:
        """By learner."""
        return {point.learner: point for point in self.curve}


class Effect(Struct, frozen=True):
    """A full-size Difference, judged together with all the others of the run (Holm)."""

    dataset: str
    learner: str
    p_holm: float | None  # None under time order
    verdict: Verdict


class Friedman(Struct, frozen=True):
    statistic: float
    p: float
    critical_difference: float  # Nemenyi's, in mean ranks


class Pair(Struct, frozen=True):
    """Two learners across the datasets, by the run's `pair_test`. `learner` ranks ahead."""

    learner: str
    other: str
    wins: int
    ties: int
    losses: int
    p: float
    p_holm: float
    verdict: Verdict


class RunFindings(Struct, frozen=True, kw_only=True):
    """What needs all datasets to be known."""

    metric: str  # a key of METRICS; if the datasets' differ, all of them, as in "accuracy and r2"
    datasets: list[str]
    effects: list[Effect]
    mean_ranks: dict[str, float]  # by learner, the best first; the best rank is 1
    friedman: Friedman | None  # None with too few datasets or learners
    pairs: list[Pair]  # empty with too few datasets
    pair_test: PairTest = "wilcoxon"  # the sign test, if the datasets' scores share no scale
    limits: str  # sentences on what was not tested, or could not be shown, and why; or nothing
