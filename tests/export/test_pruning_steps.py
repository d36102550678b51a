"""The pruning decisions in the `steps` export, against calculations by hand."""

import re

import pytest

from id3core import ID3Classifier
from id3core.export import export
from id3core.model import pruning
from id3core.model.file import load_model
from id3core.model.growing import grow
from id3core.model.options import Options
from tests.export.models import examples, for_ranking, learn_rows, textbook
from tests.model.test_file import FIXTURES
from tests.tables import parse

TRAINING = "a,p,N x3; a,q,Y; b,p,Y x4; b,q,N"
VALIDATION = "a,p,N; a,q,N x2; a,new,Y; b,p,Y x2"


def decisions(model, max_depth=None):
    """The opening of the section on pruning, and its blocks."""
    text = export(model, "steps", max_depth=max_depth)
    opening, *blocks = text[text.index("\nPruning: ") :].strip().split("\n\n")
    return opening, blocks


def validated(rule, weights=None):
    X_val, y_val = parse(VALIDATION)
    classifier = ID3Classifier(pruning=rule, criterion="information_gain")
    return classifier.fit(
        *parse(TRAINING), X_val=X_val, y_val=y_val, sample_weight_val=weights
    ).model_


def test_reduced_error_shows_pruned_and_kept_subtrees_bottom_up():
    opening, (pruned, tied, root) = decisions(validated("reduced_error"))
    assert "reduced_error, from 4 leaves to 3" in opening
    assert "6 validation rows" in opening
    assert pruned.splitlines() == [
        "Subtree at A = a (node 1)",
        "  Grown on 4 rows (N: 3, Y: 1).",
        "                    right  wrong",
        "    B = p -> N          1      0",
        "    B = q -> Y          0      2",
        "    no branch -> N      0      1",
        "  as a subtree          1      3",
        "  as a leaf -> N        3      1",
        "  leaf - subtree              -2",
        "  Prune it to a leaf.",
    ]
    assert re.search(r"leaf - subtree +0\n  Keep the subtree.", tied)
    assert re.search(r"A = a -> N +3 +1\n +A = b -> 2 leaves +2 +0\n +as a subtree +5 +1", root)


def test_the_smallest_rule_prunes_on_a_tie():
    _, (_, tied, _) = decisions(validated("reduced_error_smallest"))
    assert re.search(r"leaf - subtree +0\n  Prune it to a leaf.", tied)


def test_a_branch_is_compared_with_its_parents_class():
    _, (first, _, _) = decisions(validated("reduced_error_branch"))
    assert first.splitlines()[2:] == [
        "  branch          right  wrong  right as N  wrong as N",
        "  B = p -> N          1      0           1           0  keep",
        "  B = q -> Y          0      2           2           0  remove",
        "  no branch -> N      0      1           0           1",
    ]


def test_validation_rows_count_by_their_weights():
    opening, (first, _, _) = decisions(validated("reduced_error", [1, 0.25, 0.25, 1, 2, 2]))
    assert "a validation weight of 6.5000" in opening
    assert re.search(r"as a subtree +1.0000 +1.5000\n +as a leaf -> N +1.5000 +1.0000", first)


def test_pessimistic_estimates_for_tennis():
    """2 * (1 - 0.25^(1/2)) = 1, and 3 * (1 - 0.25^(1/3)) = 1.1101."""
    _, (rain, _, _) = decisions(textbook("tennis", pruning="pessimistic"))
    assert rain.splitlines()[2:] == [
        "                         rows (n)  errors (e)  estimated errors",
        "    Wind = Strong -> No         2           0            1.0000",
        "    Wind = Weak -> Yes          3           0            1.1101",
        "  as a subtree                                           2.1101",
        "  as a leaf -> Yes              5           2            3.2220",
        "  leaf - subtree                                         1.1119",
        "  Keep the subtree.",
    ]


def test_cost_complexity_keeps_subtrees_that_go_with_their_parent():
    opening, (rain, _, root) = decisions(textbook("tennis", pruning="cost_complexity", alpha=0.1))
    assert "errors + 1.4 * leaves, where 1.4 is alpha = 0.1 times 14 training rows." in opening
    assert rain.startswith("Subtree at Outlook = Rain (later pruned from above)")
    assert re.search(r"subtree +0 +2 +2.8000\n +as a leaf -> Yes +2 +1 +3.4000\n.*\n +Keep", rain)
    assert re.search(r"subtree +0 +5 +7.0000\n +as a leaf -> Yes +5 +1 +6.4000\n.*\n +Prune", root)


@pytest.mark.parametrize(("max_depth", "n_blocks"), [(0, 0), (1, 1), (2, 3)])
def test_max_depth_hides_the_deeper_decisions(max_depth, n_blocks):
    opening, blocks = decisions(textbook("tennis", pruning="pessimistic"), max_depth)
    assert len(blocks) == n_blocks
    assert ("Not shown: the subtrees at a depth of" in opening) == (n_blocks < 3)


def test_a_large_tree_keeps_the_decisions_at_its_top(monkeypatch):
    whole, (_, _, root) = decisions(textbook("tennis", pruning="pessimistic"))
    assert "this large" not in whole
    monkeypatch.setattr(pruning, "MOST_KEPT_LINKS", 4)
    opening, blocks = decisions(textbook("tennis", pruning="pessimistic"))
    assert "decisions are kept only for the top 4 nodes." in opening
    assert blocks[-1] == root
    assert re.search(r"estimated errors\n +as a subtree +2.1101\n", blocks[0])


def test_an_earlier_file_says_what_it_lacks():
    text = export(load_model(FIXTURES / "model-format-1.json"), "steps")
    assert "saved without the class counts of each test's branches" in text
    assert "saved without its pruning decisions" in text
    assert "<- winner" in text


def test_an_unpruned_tree_has_no_decisions():
    assert "Pruning" not in export(textbook("tennis"), "steps")
    assert "it was not pruned" in export(learn_rows(["aN"], pruning="reduced_error"), "steps")


def test_a_folds_tree_keeps_nothing():
    X, y = parse(TRAINING)
    rows, options = examples(X.assign(y=y)), Options(pruning="pessimistic")
    model = pruning.pruned(grow(rows, options), options, rows, None)
    assert not (model.tree.steps or model.tree.branches or model.pruning_steps)


PRICED = {"A": {"B": 3}, "C": {"A": 3}}


def test_pessimistic_errors_are_priced():
    """A and C weigh 8/7 a row, and B 4/7. Taking A for C costs half of A's mean mistake."""
    model = learn_rows(["pA", "pB", "qC", "qC"], pruning="pessimistic", costs=PRICED)
    opening, (root,) = decisions(model)
    assert "An error also counts by its cost" in opening
    assert re.search(r"as a leaf -> C +4.0000 +1.1429 ", root)


def test_priced_validation_errors_are_not_taken_from_the_rows_that_are_right():
    rows = ["pA", "pB", "qC", "qC"] * 10
    opening, (root,) = decisions(learn_rows(rows, pruning="reduced_error", costs=PRICED))
    assert "when that lowers its errors" in opening
    assert re.search(r"weight +errors\n", root)


def test_pruning_for_ranking_is_by_log_loss():
    model = for_ranking(textbook("tennis", pruning="cost_complexity", alpha=0.1))
    opening, (*_, root) = decisions(model)
    assert "Cost = log loss + 1.4 * leaves" in opening
    loss = model.pruning_steps.decisions.if_pruned[0] - 1.4
    assert re.search(rf"(?s)log loss +leaves +cost.*as a leaf -> Yes +{loss:.4f} +1 ", root)
