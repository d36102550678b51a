"""The metrics of a run, which differ between its datasets if some are for regression."""

from collections.abc import Iterable, Sequence

from id3core.study.findings import Findings
from id3core.study.metrics import METRICS, Metric
from id3core.table.table import Task
from id3core.wording import joined


def metrics_among(found: Iterable[Findings]) -> list[Metric]:
    """Those by which some dataset is judged."""
    names = {findings.metric for findings in found}
    return [metric for metric in METRICS.values() if metric.name in names]


def metrics_for(task: Task) -> list[Metric]:
    return [metric for metric in METRICS.values() if metric.task == task]


def tasks_among(found: Iterable[Findings]) -> list[Task]:
    return list(dict.fromkeys(metric.task for metric in metrics_among(found)))


def perfect_score(metric: Metric) -> float:
    return metric.lowest if metric.lower_is_better else metric.highest


def either(metrics: Sequence[Metric]) -> str:
    """As in "accuracy", or "accuracy, R² or RMSE"."""
    return joined([metric.words for metric in metrics], "or")
