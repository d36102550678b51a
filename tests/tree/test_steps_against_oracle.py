"""The branch counts and the pruning decisions that a model keeps are the oracle's."""

from collections import Counter
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from id3core.model.options import REDUCED_ERROR
from id3core.tree.nodes import KEEP
from tests import oracle
from tests.tree.test_against_oracle import fit, options, random_rows, seeds

# The estimator scales up weights that average under 1, and these tests compare amounts.
weights = st.sampled_from([[1], [1, 2, 5], [1.3, 1.7, 2.25]])


def breadth_first(root, rows=()):
    """Each node with its parent, and those of `rows` that reach it."""
    found = [(root, None, rows)]
    for node, _, reaching in found:
        found += [
            (child, node, oracle.taking(takes, reaching, node.attribute))
            for takes, child in node.branches
        ]
    return found


@settings(max_examples=200)
@given(seeds, options, weights, st.sampled_from([256, 3]))
def test_branch_counts(seed, options, weights, byte_keys):
    rows, _ = random_rows(seed, weights=weights)
    with patch("id3core.tree.grow.keys.BYTE_KEYS", byte_keys):
        model = fit(rows, **options).model_
    learner = oracle.Learner(**options)
    nodes = [node for node, _, _ in breadth_first(learner.grow(rows))]
    assert model.tree.branches.keys() == {i for i, node in enumerate(nodes) if node.branches}
    for index, counts in model.tree.branches.items():
        kept_rows, kept_weights, expected_rows, expected_weights = (Counter() for _ in range(4))
        for attribute, _, branch, label, n_rows, weight, _ in counts.tolist():
            kept_rows[attribute, branch, model.classes[label]] += n_rows
            kept_weights[attribute, branch, model.classes[label]] += weight
        for attribute, gain in enumerate(model.tree.steps[index]["gain"]):
            parts = learner.best_test(nodes[index].rows, attribute)["parts"] if gain >= 0 else []
            for branch, part in enumerate(parts):
                for _, label, weight in part:
                    expected_rows[attribute, branch, label] += 1
                    expected_weights[attribute, branch, label] += weight
        assert kept_rows == expected_rows
        assert dict(kept_weights) == pytest.approx(dict(expected_weights))


def wrong(node, rows):
    return oracle.weight(rows) - oracle.right(node, rows)


def with_pruned_children(node, prune):
    return node.with_branches([(takes, prune(takes, child)) for takes, child in node.branches])


@pytest.mark.parametrize("rule", REDUCED_ERROR)
@settings(max_examples=50)
@given(seed=seeds, options=options, weights=weights)
def test_reduced_error_decisions(rule, seed, options, weights):
    rows, validation = random_rows(seed, weights=weights)
    validation = [row for row in validation if row[1] in oracle.by_class(rows)] or rows
    steps = fit(rows, validation=validation, pruning=rule, **options).model_.pruning_steps
    grown = oracle.Learner(**options).grow(rows)
    assert steps.grown_leaves == steps.top.n_leaves == grown.leaves()
    for index, (node, parent, reaching) in enumerate(breadth_first(grown, validation)):
        if rule == "reduced_error_branch":
            kept = oracle.prune_reduced_error(node, reaching, rule)
            replacement = (parent or node).with_branches([])
        else:
            kept = with_pruned_children(
                node,
                lambda takes, child, rows=reaching, attribute=node.attribute: (
                    oracle.prune_reduced_error(child, oracle.taking(takes, rows, attribute), rule)
                ),
            )
            replacement = node.with_branches([])
        assert steps.judged[index] == pytest.approx(oracle.weight(reaching))
        assert steps.leaves[index] == kept.leaves()
        assert steps.decisions.if_kept[index] == pytest.approx(wrong(kept, reaching))
        if parent or rule != "reduced_error_branch":  # the root has no branch to remove
            assert steps.decisions.if_pruned[index] == pytest.approx(wrong(replacement, reaching))


@given(seeds, options)
def test_pessimistic_decisions(seed, options):
    rows, _ = random_rows(seed, weights=[1, 1, 1, 4])
    decisions = fit(rows, pruning="pessimistic", **options).model_.pruning_steps.decisions
    for index, (node, _, _) in enumerate(breadth_first(oracle.Learner(**options).grow(rows))):
        _, as_leaf = oracle.prune_pessimistic(node.with_branches([]))
        assert decisions.if_pruned[index] == pytest.approx(as_leaf)
        if node.branches:
            as_subtree = sum(oracle.prune_pessimistic(child)[1] for _, child in node.branches)
            assert decisions.if_kept[index] == pytest.approx(as_subtree)
            is_kept = bool(oracle.prune_pessimistic(node)[0].branches)
            assert (decisions.actions[index] == KEEP) == is_kept


@given(seeds, weights, st.sampled_from([0, 0.01, 0.04, 0.1]))
def test_cost_complexity_decisions(seed, weights, alpha):
    rows, _ = random_rows(seed, sizes=(5, 16), weights=weights)
    steps = fit(rows, pruning="cost_complexity", alpha=alpha).model_.pruning_steps

    def cost(tree):
        errors = wrong(tree, tree.rows)
        return round(errors + alpha * oracle.weight(rows) * tree.leaves(), 8), tree.leaves()

    for index, (node, _, _) in enumerate(breadth_first(oracle.Learner().grow(rows))):
        as_leaf, *as_subtrees = map(cost, oracle.all_prunings(node))
        assert steps.decisions.if_pruned[index] == pytest.approx(as_leaf[0], abs=1e-7)
        kept = steps.decisions.if_kept[index], steps.leaves[index]
        assert kept == pytest.approx(min(as_subtrees, default=as_leaf), abs=1e-7)
