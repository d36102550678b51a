"""How this run's numbers came about. It tells only of what the run did."""

from collections.abc import Sequence

from id3core.project.config import Config
from id3core.report.figures.metrics import metrics_among, tasks_among
from id3core.report.page.results import DatasetResults
from id3core.report.page.tasks import TASK_WORDS
from id3core.study.across import ALPHA
from id3core.study.claims import ABOUT
from id3core.study.metrics import COST, METRICS, Metric
from id3core.study.outside.encoding import MOST_CATEGORIES
from id3core.study.protocol import SMALLEST_SIZE
from id3core.study.settings import Protocol
from id3core.table.periods import TESTED_SHARE
from id3core.table.table import Task
from id3core.wording import joined, listed

SPACINGS = {"linear": "equal steps", "log": "equal ratios"}
SAMPLES = {
    "random": "a random sample of the fold's training rows",
    "stratified": "a stratified sample of the fold's training rows, with each {} in its share",
}
REGRESSION_METRICS = (
    "An error is the actual value less the predicted one. RMSE is the root of the mean squared "
    "error, and MAE is the mean absolute error; both are in the target's units. R² is 1 less the "
    "mean squared error over the variance of the test rows' targets, so it has no lower limit. "
    "Each is taken in each fold and then averaged. Guessing the mean knows only the training "
    "rows, so its R² is at most 0. Training R² is on the rows that were learned from."
)


def paragraphs(config: Config, datasets: Sequence[DatasetResults]) -> list[str]:
    in_time = [dataset for dataset in datasets if dataset.is_in_time]
    are_shuffled = len(in_time) < len(datasets)
    findings = [dataset.findings for dataset in datasets]
    metrics, tasks, found = metrics_among(findings), tasks_among(findings), []
    if are_shuffled:
        found.append(_shuffled(config.protocol, exceptions=in_time))
        if any(dataset.is_regression and not dataset.is_in_time for dataset in datasets):
            found[-1] += " A numeric target is stratified by its quantiles."
    if in_time:
        found.append(_in_time(config.protocol, in_time))
    found.append(_training(config, tasks, any(dataset.trees for dataset in datasets)))
    if not all(dataset.has_only_trees for dataset in datasets):
        found.append(_outside_learners(config.seed))
    explanations = {"classification": _class_metrics(metrics), "regression": REGRESSION_METRICS}
    first, *others = (explanations[task] for task in tasks)
    found += [f"{_judged_by(datasets)} {first}", *others]
    if COST in metrics or any(dataset.costs for dataset in datasets):
        found.append(_costs(datasets))
    if are_shuffled:
        found.append(_intervals(config))
    if any(dataset.findings.claims for dataset in datasets):
        found.append(_claims())
    return found


def _share(fraction: float) -> str:
    return f"{100 * fraction:g}%"


def _shuffled(protocol: Protocol, exceptions: Sequence[DatasetResults]) -> str:
    titles = [dataset.title for dataset in exceptions]
    subject = f"Except for {joined(titles)}, each repeat" if titles else "Each repeat"
    division = " and divides them"
    if protocol.validation_fraction:
        held = _share(protocol.validation_fraction)
        division = f", holds out {held} as validation rows for pruning, and divides the rest"
    return (
        f"{subject} shuffles the rows{division} into {protocol.folds} stratified folds. "
        "Each fold is tested on what the others teach."
    )


def _in_time(protocol: Protocol, datasets: Sequence[DatasetResults]) -> str:
    ordered = [f"{each.title} (by “{each.profile.time}”)" for each in datasets]
    sentences = [
        f"The rows of {joined(ordered)} are kept in time order. About the latest "
        f"{_share(TESTED_SHARE)} are cut into {protocol.folds} periods, which are the folds, and "
        "each is tested once on what earlier rows teach (forward chaining)."
    ]
    if protocol.validation_fraction:
        sentences.append(
            "The period just before a fold is its validation rows. At the full size, a learner "
            "that does not prune on them learns from them."
        )
    sentences.append(
        "Later folds have more training rows, so the full size stands for all that a fold has. "
        "Periods are neither random nor alike, so they give no intervals, p-values or verdicts."
    )
    return " ".join(sentences)


def _training(config: Config, tasks: Sequence[Task], has_trees: bool) -> str:
    stratum = " or ".join(TASK_WORDS[task].stratum for task in tasks)
    target = "target" if "regression" in tasks else "class"
    sentences = [_sizes(config.protocol, stratum), "All learners get the same splits."]
    if config.protocol.grow_on_validation:
        sentences.append("A learner that does not prune on the validation rows learns from them.")
    if has_trees:
        whole = [each.title for each in config.datasets if each.bins_from == "all_rows"]
        sentences.append(
            f"For {listed(whole)}, bins that ignore the {target} are cut on the whole table; all "
            "else is learned without the test rows."
            if whole
            else "Bins, like the trees, are learned without the test rows."
        )
        sentences.append(
            "The final tree grows on all rows, less any that it is pruned on; the folds' mean is "
            "the estimate of its score."
        )
    return " ".join(sentences)


def _sizes(protocol: Protocol, stratum: str) -> str:
    if protocol.sizes == "full":
        return "There is one training size: all of a fold's training rows."
    if isinstance(protocol.sizes, str):
        sizes = f"rise in {SPACINGS[protocol.sizes]} from {SMALLEST_SIZE} rows"
    else:
        sizes = f"are {listed(sorted(protocol.sizes))} rows, where a dataset has that many"
    return (
        f"The training sizes {sizes}, and end with the full size. "
        f"A smaller size is {SAMPLES[protocol.samples].format(stratum)}."
    )


def _outside_learners(seed: int) -> str:
    return (
        "An outside learner gets the table as numbers, in a way that is learned from its training "
        f"rows alone. A categorical attribute is one-hot encoded, with up to {MOST_CATEGORIES} of "
        "its commonest values. A missing number becomes the median. Where the training rows have "
        f"missing values, one more column marks them. The seed is {seed} in the first repeat, and "
        "rises by one with each. It goes to each random_state that the params leave unset, and to "
        "Python's and NumPy's own generators. No model is "
        "saved, so there are no rules or branches to show."
    )


def _judged_by(datasets: Sequence[DatasetResults]) -> str:
    titles: dict[str, list[str]] = {}
    for dataset in datasets:
        titles.setdefault(dataset.metric.words, []).append(dataset.title)
    if len(titles) == 1:
        return f"Learners are judged by their mean {next(iter(titles))} over the folds."
    uses = "; ".join(f"{words} on {listed(own)}" for words, own in titles.items())
    return f"Learners are judged by their mean score over the folds: {uses}."


def _class_metrics(metrics: Sequence[Metric]) -> str:
    balanced = (
        "taken in each fold and then averaged, so it can differ from the mean of a confusion "
        "matrix's recalls"
        if METRICS["balanced_accuracy"] in metrics
        else "with the folds pooled"
    )
    return (
        "A class's recall is the share of its rows that were found, and its precision the share "
        "of its predictions that were right. "
        f"Balanced accuracy is the mean recall, {balanced}. AUC is the chance that a "
        "row of a class gets a higher probability of it than a row of another, averaged over the "
        "classes. Log loss is the mean of −ln p, where p is the probability given to a row's "
        "class: lower is better, and one mistake made with certainty counts 36. Training accuracy "
        "is on the rows that were learned from."
    )


def _costs(datasets: Sequence[DatasetResults]) -> str:
    sentences = ["Cost per row is the price of all mistakes, divided by the test rows."]
    if any(dataset.costs for dataset in datasets):
        sentences.append(
            "Where a dataset has costs, our trees weigh errors by them as they grow and are "
            "pruned, and every learner that has probabilities predicts the class of least "
            "expected cost, which need not be the likeliest."
        )
    unpriced = [each.title for each in datasets if each.metric == COST and not each.costs]
    if unpriced:
        sentences.append(f"In {listed(unpriced)}, every mistake costs 1.")
    return " ".join(sentences)


def _intervals(config: Config) -> str:
    intervals = (
        "Shuffled folds share training rows, so intervals use Nadeau and Bengio's corrected t. "
        "They are 95% and hold for each learner and size alone."
    )
    baseline, *others = config.learners
    if not others:
        return intervals
    return (
        f"{intervals} A learner is better or worse than the baseline, {baseline.name}, when their "
        f"paired difference at the full size has p < {ALPHA} after Holm's correction over all "
        "learners and datasets. Differences at smaller sizes are not corrected, so they are only "
        "hints."
    )


def _claims() -> str:
    return (
        "A claim is reproduced if the intervals support it, not reproduced if they contradict it, "
        "and otherwise inconclusive. "
        f"“About” is supported by an accuracy within {100 * ABOUT:g} points that is itself known "
        "that closely. “Ahead” is supported if the mean difference over its sizes is clearly above "
        "zero, even with any one size left out, and “at every size” if the difference is so at "
        "each."
    )
