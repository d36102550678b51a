import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from id3core import ID3Classifier


def has_tie(X, y, weights, n_classes):
    """Whether more than one cut, in any column, has the least Gini impurity."""
    impurities = []
    for column in X.T:
        order = np.argsort(column)
        low = np.cumsum(np.eye(n_classes)[y[order]] * weights[order, None], axis=0)
        cuts = np.flatnonzero(np.diff(column[order]))
        sides = (low[cuts], low[-1] - low[cuts])
        impurities.extend(sum(s.sum(1) - (s**2).sum(1) / s.sum(1) for s in sides) / weights.sum())
    return np.count_nonzero(np.array(impurities) < min(impurities) + 1e-9) > 1


@pytest.mark.parametrize(("seed", "levels", "weighted"), [(0, 4096, 0), (1, 40, 0), (2, 4096, 1)])
def test_unpruned_cart_equals_scikit_learn_down_to_ties(seed, levels, weighted):
    draw = np.random.default_rng(seed)
    X = draw.integers(0, levels, (6000, 5)) / 8
    y = (X[:, 0] * X[:, 1] > X[:, 2] * X.mean()) + (draw.random(len(X)) < 0.3).astype(int)
    weights = draw.integers(1, 9, len(X)) / 4 if weighted else np.ones(len(X))
    given = weights if weighted else None
    theirs = DecisionTreeClassifier(random_state=0).fit(X, y, given).tree_
    ours = ID3Classifier(preset="cart", pruning="none").fit(X, y, given).model_.tree

    compared, pairs = 0, [(0, 0, np.arange(len(X)))]
    while pairs:
        our, their, rows = pairs.pop()
        node = ours.nodes[our]
        assert ours.counts[our].sum() == theirs.n_node_samples[their] == len(rows)
        assert ours.mass[our] / ours.mass[our].sum() == pytest.approx(theirs.value[their, 0])
        assert (node["n_children"] == 0) == (theirs.children_left[their] == -1)
        if node["n_children"] and not has_tie(X[rows], y[rows], weights[rows], 3):
            compared += 1
            assert node["attribute"] == theirs.feature[their]
            low = X[rows, node["attribute"]] <= theirs.threshold[their]
            gap = X[rows[~low], node["attribute"]].min() - X[rows[low], node["attribute"]].max()
            assert node["threshold"] == pytest.approx(theirs.threshold[their], abs=gap / 1000)
            pairs.append((node["first_child"], theirs.children_left[their], rows[low]))
            pairs.append((node["first_child"] + 1, theirs.children_right[their], rows[~low]))
    assert compared > 300
