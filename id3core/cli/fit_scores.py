"""What `id3core fit` says of how well the tree does."""

from collections.abc import Sequence
from typing import NamedTuple

from id3core.cli.fit_options import flags_between
from id3core.model.options import Options
from id3core.report.page.numbers import score
from id3core.study.findings import Metrics, Period
from id3core.study.metrics import ACCURACY, COST, MAE, METRICS, R2, RMSE, Metric
from id3core.study.rare_class import TOP_SHARE
from id3core.study.tree_sizes import Size
from id3core.wording import aligned, percent, readable

CLASSES_SHOWN = 30
TUNED_ON_ALL_ROWS = (
    "This tree's score is of tuning anew in each fold. The others' flags were chosen on all rows,",
    "so their scores may be a little too good.",
)

Row = tuple[str, ...]


class Lift(NamedTuple):
    label: str  # of the rare class
    times: float


def regression_scores_text(scores: Metrics) -> str:
    r2 = _beside_guess(scores, R2, R2.guess)
    if r2 and scores.low is not None:
        name, value, guess = r2[0]
        interval = f"95% interval {score(scores.low, R2)} to {score(scores.high, R2)}"
        r2 = [(name, value, f"{interval}; {guess}")]
    rows = r2 or [(R2.words, score(None, R2), "undefined, as the tested targets do not vary")]
    for metric in RMSE, MAE:
        rows += _beside_guess(scores, metric, metric.guess)
    return _indented(aligned(rows))


def class_scores_text(scores: Metrics, lift: Lift | None) -> str:
    interval = f"95% interval {percent(scores.low)} to {percent(scores.high)}"
    overall: list[Row] = [
        ("accuracy", percent(scores.accuracy), "" if scores.low is None else interval),
        ("majority baseline", percent(scores.majority_baseline), "always the commonest class"),
        ("balanced accuracy", percent(scores.balanced_accuracy), "the mean of the recalls"),
        *_beside_guess(scores, METRICS["auc"], "guessing"),
        *_beside_guess(scores, METRICS["log_loss"], "guessing"),
    ]
    if lift:
        found = percent(lift.times * TOP_SHARE, decimals=0)
        meaning = f"the tenth likeliest to be {readable(lift.label)} holds {found} of that class"
        overall.append(("lift in top tenth", f"{lift.times:.1f}", meaning))
    overall += _beside_guess(scores, COST, "the cheapest constant guess")
    by_class = [("class", "recall", "precision", "")] + [
        (readable(each.label), percent(each.recall), percent(each.precision), "")
        for each in scores.classes[:CLASSES_SHOWN]
    ]
    lines = [*aligned(overall), "", *aligned(by_class)]
    if (more := len(scores.classes) - CLASSES_SHOWN) > 0:
        lines.append(f"and {more} more")
    return _indented(lines)


def _beside_guess(scores: Metrics, metric: Metric, guess: str) -> list[Row]:
    """A row, if the metric was measured."""
    if (value := getattr(scores, metric.name)) is None:
        return []
    note = f"{guess} gives {score(scores.guessing[metric.name], metric)}"
    direction = "; lower is better" if metric.lower_is_better else ""
    return [(metric.words, score(value, metric), note + direction)]


def periods_text(periods: Sequence[Period], metric: Metric) -> str:
    """Of the first learner. They stand in for an interval, which time order does not allow."""
    rows = [("period", "rows", metric.words, "")]
    for each in periods:
        own = score(next(iter(each.scores.values())), metric)
        rows.append((f"{each.first} to {each.last}", f"{each.rows:,}", own, ""))
    return _indented(aligned(rows))


def sizes_text(asked: Options, sizes: Sequence[Size], scores: Sequence[Metrics]) -> str:
    """In both sequences the final tree comes first."""
    metrics = (R2, RMSE, MAE) if asked.is_regression else (_aim_of(asked), METRICS["auc"])
    flags = ["<- this tree", *(flags_between(asked, size.options) for size in sizes[1:])]
    rows = {
        size.leaves: (
            f"{size.leaves:>6,}",
            f"{own.leaves:,.0f}",
            *(score(getattr(own, metric.name), metric) for metric in metrics),
            own_flags,
        )
        for size, own, own_flags in zip(sizes, scores, flags, strict=True)
    }
    header = "leaves", "in folds", *(metric.words for metric in metrics), "flags to add"
    lines = aligned([header, *(rows[leaves] for leaves in sorted(rows))])
    if asked.is_tuned:
        lines += TUNED_ON_ALL_ROWS
    heading = "Other sizes, with the mean leaves and the scores of the same folds' trees:"
    return f"{heading}\n{_indented(lines)}"


def _aim_of(options: Options) -> Metric:
    if options.tune_for == "log_loss":
        return METRICS["log_loss"]
    if options.costs:
        return COST
    return METRICS["balanced_accuracy"] if options.class_weight else ACCURACY


def _indented(lines: Sequence[str]) -> str:
    return "\n".join(f"  {line}".rstrip() for line in lines)
