"""The files that the page links to, each with a few words on what it holds."""

from collections.abc import Iterable

from id3core.table.table import Task

OF_A_TREE = {
    "rules.txt": "every rule, with exact thresholds",
    "tree.svg": "a picture of the tree",
    "model.json": "the whole tree, for id3core predict",
}
OF_THE_ERRORS: dict[Task, dict[str, str]] = {
    "classification": {
        "classes.csv": "each class's recall and precision",
        "confusion.csv": "counts of actual against predicted classes",
    },
    "regression": {"predicted.svg": "the chart of predicted against actual"},
}


def of_a_learner(is_tree: bool, has_test_file: bool) -> dict[str, str]:
    test = {"test_scores.json": "its scores on the test file"} if has_test_file else {}
    return (OF_A_TREE if is_tree else {}) | test


def of_the_run(has_claims: bool, sweeps: Iterable[str]) -> dict[str, str]:
    claims = {"claims.csv": "each claim, what was measured and the verdict"} if has_claims else {}
    return {
        "summary.csv": "mean scores and leaves at each training size",
        "comparison.csv": "each learner's difference from the baseline",
        "metrics.csv": "the scores at full size",
        "ranks.csv": "each learner's mean rank across the datasets",
        "pairs.csv": "the test of each pair of learners, if there are enough datasets",
        "findings.json": "the corrected verdicts, the ranks and their tests",
        **claims,
        "learning_curves.png": "all learning curves as a picture",
        "tree_sizes.png": "the chart of tree sizes",
        **{f"sweeps/{name}.png": "the chart of this sweep" for name in sweeps},
    }


def of_a_dataset(audit_format: str, has_test_file: bool, task: Task) -> dict[str, str]:
    traced = "score" if task == "regression" else "accuracy"
    test = {f"test.{audit_format}": "the test file's rows, cleaned alike"} if has_test_file else {}
    return {
        f"table.{audit_format}": "the cleaned rows that the learners learn from",
        "table.json": "the kind and the categories of each of its columns",
        **test,
        "profile.json": "how the file and each column were read",
        "source.json": "where the file came from, and its checksum",
        "settings.json": "the settings behind the scores",
        f"discretised.{audit_format}": "the same rows with numbers put into bins",
        "bins.csv": "the edges and row counts of those bins",
        f"splits.{audit_format}": "each row's fold in each repeat",
        "scores.csv": "the score of every model that was fitted",
        f"predictions.{audit_format}": "each row's prediction when it was a test row",
        **OF_THE_ERRORS[task],
        "findings.json": "the numbers behind this section",
        "trace.txt": f"mean {traced} at each size, as plain text",
        "learning_curve.png": "the learning curve as a picture",
    }
