import pytest

from id3core.model.class_options import VALUES_FOR_CLASSES
from id3core.model.options import OPTIONS, SQUARED_ERROR, resolve_options
from id3core.report.page.learners import describe_learner, describe_tree
from id3core.study.learners import OutsideLearner


def described(**options):
    task = "regression" if options.get("criterion") == SQUARED_ERROR else "classification"
    return describe_tree(resolve_options(options, task=task))


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ({"criterion": "information_gain"}, "It grows a tree as ID3 does"),
        ({"preset": "c45", "pruning": "none"}, "It grows a tree as C4.5 does"),
        ({"preset": "cart"}, "It grows a tree as CART does"),
        ({"preset": "cart", "splits": "multiway"}, "It chooses tests by Gini impurity"),
        ({"numeric": "threshold"}, "It chooses tests by gain ratio"),
    ],
)
def test_only_a_textbook_method_gets_its_name(options, start):
    assert described(**options).startswith(start)


def test_bins_and_limits_are_given():
    assert described(numeric="uniform", bins=7, max_depth=3).endswith(
        "cuts numbers into up to 7 bins of equal width. It is not pruned. "
        "It sets max_depth to 3 (the most tests on a path)."
    )


@pytest.mark.parametrize("name", ["criterion", "splits", "numeric", "pruning"])
def test_each_choice_has_words_of_its_own(name):
    descriptions = {described(**{name: word}) for word in OPTIONS[name].words}
    assert len(descriptions) == len(OPTIONS[name].words)
    assert not any("_" in description for description in descriptions)


def test_a_regression_tree_is_described_without_classes():
    rules = set(OPTIONS["pruning"].words) - set(VALUES_FOR_CLASSES["pruning"])
    accounts = {
        described(criterion=SQUARED_ERROR, preset="accurate", pruning=each) for each in rules
    }
    assert len(accounts) == len(rules)
    for account in accounts:
        assert "the fall in squared error" in account and "means are shrunk" in account
        assert not any(word in account for word in ("class", "right", "probabilit", "auto"))


def test_an_outside_learner_is_written_as_the_call_that_makes_it():
    inner = {"estimator": "my.Stump", "params": {"depth": None}}
    params = {"estimators": [["first", inner]], "voting": "soft"}
    assert describe_learner(OutsideLearner("vote", "my.Vote", params, scale=True)) == (
        "It is an outside learner, my.Vote(estimators=[['first', my.Stump(depth=None)]], "
        "voting='soft'), and gets one-hot categories and standardised numbers."
    )


def test_what_goes_beyond_id3_is_said_only_where_it_is_true():
    phrases = "many categories", "goes on down", "smoothed", "low log loss"
    ranker = described(preset="accurate", tune_for="log_loss")
    assert all(phrase in ranker for phrase in phrases) and "It sets" not in ranker
    assert not any(phrase in described() for phrase in phrases)
    assert "goes on down" not in described(no_branch="go_on", pruning="reduced_error_branch")
