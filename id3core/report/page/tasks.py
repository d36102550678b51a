"""The words of the page that differ between classification and regression."""

from typing import NamedTuple

from id3core.table.table import Task


class TaskWords(NamedTuple):
    name: str  # as in "for classes"
    predicted: str  # as in "a tree predicts ..."
    estimators: str
    stratum: str
    impurity: str
    top_rules: str
    rules_caution: str
    arrow: str  # what the arrow of a tree's line gives


TASK_WORDS: dict[Task, TaskWords] = {
    "classification": TaskWords(
        name="classes",
        predicted="a row's class",
        estimators="classifiers",
        stratum="class",
        impurity="impurity",
        top_rules="These are the final tree's most used rules for each class, numbered as in "
        "rules.txt.",
        rules_caution="Rates are on its own training rows, so expect less on new ones.",
        arrow="the predicted class, in that class's colour, then the training rows that end there "
        "and the share of them that it gets right, or that are of the class named",
    ),
    "regression": TaskWords(
        name="numbers",
        predicted="a row's numeric target",
        estimators="regressors",
        stratum="quantile of the target",
        impurity="squared error",
        top_rules="These are the final tree's rules with the highest and the lowest predictions, "
        "numbered as in rules.txt.",
        rules_caution="The figures are of its own training rows, so expect new ones to vary more.",
        arrow="the predicted number, on a darker colour if it is higher, then the training rows "
        "that end there and their standard deviation (sd)",
    ),
}
