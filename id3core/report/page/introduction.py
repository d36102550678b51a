"""What the page says of the run before its findings."""

from collections.abc import Sequence

from id3core.report.page.results import DatasetResults
from id3core.wording import counted, joined


def title(datasets: Sequence[DatasetResults]) -> str:
    first = datasets[0]
    if len(first.trees) == len(first.findings.learners):
        subject = "Decision trees"
    else:
        subject = "Decision trees and other classifiers" if first.trees else "Classifiers"
    return f"{subject} on {first.title if len(datasets) == 1 else f'{len(datasets)} datasets'}"


def cross_validation(datasets: Sequence[DatasetResults]) -> str:
    """A dataset in time order, or with splits of its own, may differ from the rest."""
    titles: dict[str, list[str]] = {}
    for dataset in datasets:
        titles.setdefault(_design(dataset), []).append(dataset.title)
    if len(titles) == 1:
        return next(iter(titles))
    return joined([f"{design} ({joined(own)})" for design, own in titles.items()])


def _design(dataset: DatasetResults) -> str:
    repeats, folds = dataset.findings.repeats, dataset.findings.folds
    if dataset.is_in_time:
        return f"{folds} periods that follow its training rows in time"
    return f"{counted(repeats, 'repeat')} of {folds}-fold cross-validation"


def claims_sources(datasets: Sequence[DatasetResults]) -> list[str]:
    """A sentence for each publication whose claims are checked."""
    titles: dict[str | None, list[str]] = {}
    for dataset in datasets:
        if dataset.findings.claims:
            titles.setdefault(dataset.claims_from, []).append(dataset.title)
    return [
        f"The page checks claims about {joined(own)} "
        + (
            f"that were published in {source.rstrip('.')}."
            if source
            else "whose source is not given."
        )
        for source, own in titles.items()
    ]
