"""What the page says of the run before its findings."""

from collections.abc import Sequence

from id3core.project.config import Config
from id3core.report.figures.metrics import tasks_among
from id3core.report.page.learners import describe_learner
from id3core.report.page.results import DatasetResults
from id3core.report.page.tasks import TASK_WORDS, TaskWords
from id3core.wording import counted, joined


def title(datasets: Sequence[DatasetResults]) -> str:
    first = datasets[0]
    kinds = [words.estimators for words in _task_words(datasets)]
    others = kinds[0] if len(kinds) == 1 else "learners"
    if all(dataset.has_only_trees for dataset in datasets):
        subject = "Decision trees"
    elif any(dataset.trees for dataset in datasets):
        subject = f"Decision trees and other {others}"
    else:
        subject = others.capitalize()
    return f"{subject} on {first.title if len(datasets) == 1 else f'{len(datasets)} datasets'}"


def what_is_predicted(datasets: Sequence[DatasetResults]) -> str:
    return " or ".join(words.predicted for words in _task_words(datasets))


def _task_words(datasets: Sequence[DatasetResults]) -> list[TaskWords]:
    return [TASK_WORDS[task] for task in tasks_among(each.findings for each in datasets)]


def learners(config: Config, datasets: Sequence[DatasetResults]) -> dict[str, dict[str, str]]:
    """By learner, what it is. If that depends on the task, each account has a label."""
    accounts: dict[str, dict[str, str]] = {}
    for task in tasks_among(dataset.findings for dataset in datasets):
        for learner in config.learners_for(task):
            label = f"For {TASK_WORDS[task].name}"
            accounts.setdefault(learner.name, {})[label] = describe_learner(learner)
    for name, by_label in accounts.items():
        if len(different := set(by_label.values())) == 1:
            accounts[name] = {"": different.pop()}
    return accounts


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
