import pytest
from msgspec.structs import replace

from id3core.report.page.scores import Cell, score_tables
from id3core.study.findings import ClassScores
from tests.report.findings import make_dataset, make_findings


def table_by(metric, **changes):
    findings = make_findings({"a": 0.8})
    classes = [ClassScores(label, 10, 1, 1) for label in "xy"]
    metrics = [replace(findings.metrics[0], classes=classes, **changes)]
    [table] = score_tables(make_dataset(replace(findings, metric=metric, metrics=metrics)), {})
    return table


@pytest.mark.parametrize(
    ("metric", "heading", "cell"),
    [
        ("balanced_accuracy", "Balanced accuracy", Cell("80.0%", "78.0% to 82.0%")),
        ("auc", "AUC", Cell("0.800", "0.780 to 0.820")),
    ],
)
def test_the_chosen_metric_comes_first_as_the_folds_mean_and_alone_has_an_interval(
    metric, heading, cell
):
    table = table_by(metric, balanced_accuracy=0.6, accuracy=0.9)
    assert table.headings[:2] == [heading, "Accuracy"] and table.headings.count(heading) == 1
    assert (table.rows["a"][heading], table.rows["a"]["Accuracy"]) == (cell, Cell("90.0%"))


def test_what_no_learner_has_gets_no_column():
    table = table_by("accuracy", auc=None, log_loss=None, leaves=None)
    assert table.headings == ["Accuracy", "Balanced accuracy", "Training accuracy"]
