"""The files that the page links to, each with a few words on what it holds."""

OF_A_MODEL = {
    "rules.txt": "every rule, with exact thresholds",
    "tree.svg": "a picture of the tree",
    "model.json": "the whole tree, for id3core predict",
}


def of_the_run(has_claims: bool) -> dict[str, str]:
    claims = {"claims.csv": "each claim, what was measured and the verdict"} if has_claims else {}
    return {
        "summary.csv": "mean accuracy and leaves at each training size",
        "comparison.csv": "each learner's difference from the baseline",
        "metrics.csv": "the scores at full size",
        **claims,
        "learning_curves.png": "all learning curves as a picture",
        "tree_sizes.png": "the chart of tree sizes",
    }


def of_a_dataset(audit_format: str, has_test_file: bool) -> dict[str, str]:
    test = {f"test.{audit_format}": "the test file's rows, cleaned alike"} if has_test_file else {}
    return {
        f"table.{audit_format}": "the cleaned rows that the trees learn from",
        "table.json": "the kind and the categories of each of its columns",
        **test,
        "profile.json": "how the file and each column were read",
        "source.json": "where the file came from, and its checksum",
        "settings.json": "the settings behind the scores",
        f"discretised.{audit_format}": "the same rows with numbers put into bins",
        "bins.csv": "the edges and row counts of those bins",
        f"splits.{audit_format}": "each row's fold in each repeat",
        "scores.csv": "the score of every tree that was grown",
        f"predictions.{audit_format}": "each row's prediction when it was a test row",
        "classes.csv": "each class's recall and precision",
        "confusion.csv": "counts of actual against predicted classes",
        "findings.json": "the numbers behind this section",
        "trace.txt": "mean accuracy at each size, as plain text",
        "learning_curve.png": "the learning curve as a picture",
    }
