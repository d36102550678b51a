"""The best test of one categorical or binned attribute: a branch a value, or two subsets.

Both searches take the values that occur at the node, give each a branch in `links`, and return
(the branches' summed impurity, Σ W·log2(W) over their weights, the number of branches).
"""

import numpy as np

from id3core.tree.entries import pack, row_of, sort_entries
from id3core.tree.grow.workspace import Group, Least, both_are_enough, is_enough
from id3core.tree.impurity import Measure, impurity, term, x_log_x
from id3core.tree.jit import inline
from id3core.tree.nodes import TIE

EXHAUSTIVE_VALUES = 10


@inline
def _smallest_own_branch(values: np.ndarray, least: Least) -> int:
    """The value that must join the rare ones for their branch to be large enough, or −1."""
    rows, weight, smallest = 0.0, 0.0, -1
    for v in range(len(values)):
        if not is_enough(least, values[v]["rows"], values[v]["weight"]):
            rows, weight = rows + values[v]["rows"], weight + values[v]["weight"]
        elif smallest < 0 or values[v]["rows"] < values[smallest]["rows"]:
            smallest = v
    return smallest if rows and not is_enough(least, rows, weight) else -1


@inline
def split_multiway(
    values: np.ndarray,
    table: np.ndarray,
    classes: np.ndarray,
    measure: Measure,
    least: Least,
    links: np.ndarray,
) -> tuple[float, float, int]:
    """A branch for each value. Values too rare for one of their own share the last one."""
    joins = _smallest_own_branch(values, least) if not is_enough(least, 1, 0) else -1
    remaining = spread = pooled = 0.0
    n_branches = 0
    for v in range(len(values)):
        value = values[v]
        if v == joins or not is_enough(least, value["rows"], value["weight"]):
            links[v]["branch"] = -1
            pooled += value["weight"]
            continue
        terms = 0.0
        for weight in table[value["cell"] : value["cell"] + len(classes)]:
            terms += term(measure, weight)
        remaining += impurity(measure, value["weight"], terms)
        spread += x_log_x(measure, value["weight"])
        links[v]["branch"] = n_branches
        n_branches += 1
    if pooled == 0:
        return remaining, spread, n_branches

    terms = 0.0
    for rank in range(len(classes)):
        weight = 0.0
        for v in range(len(values)):
            if links[v]["branch"] < 0:
                weight += table[values[v]["cell"] + rank]
        terms += term(measure, weight)
    for link in links[: len(values)]:
        if link["branch"] < 0:
            link["branch"] = n_branches
    remaining += impurity(measure, pooled, terms)
    return remaining, spread + x_log_x(measure, pooled), n_branches + 1


@inline
def _order_by_share(values: np.ndarray, table: np.ndarray, rank: int, order: np.ndarray) -> None:
    for v in range(len(values)):
        share = table[values[v]["cell"] + rank] / values[v]["weight"]
        order[v] = pack(int(share * 2**30 + 0.5), v)
    sort_entries(order[: len(values)])


@inline
def split_subsets(
    values: np.ndarray,
    table: np.ndarray,
    classes: np.ndarray,
    group: Group,
    measure: Measure,
    least: Least,
    links: np.ndarray,
    order: np.ndarray,
) -> tuple[float, float, int]:
    """Two branches, reached by moving one value at a time from one side to the other.

    With two classes, the best subset is a prefix of the values sorted by their share of one class
    (Breiman and others, 1984). Otherwise few values are tried in every way, in Gray code order,
    and many are sorted by their share of each class in turn, which is a heuristic.
    """
    n_values = len(values)
    exhaustive = n_values <= EXHAUSTIVE_VALUES and (len(classes) > 2 or not is_enough(least, 1, 0))
    n_walks = 1 if exhaustive or len(classes) == 2 else len(classes)
    n_moves = 2 ** (n_values - 1) - 1 if exhaustive else n_values - 1
    lowest, best_weight = np.inf, 0.0
    for walk in range(n_walks):
        if not exhaustive:
            _order_by_share(values, table, walk, order)
        for present in classes:
            present["low"] = 0.0
        weight = rows = 0.0
        best_move = 0
        for move in range(1, n_moves + 1):
            v, sign = 0, 1.0
            if exhaustive:
                while not move >> v & 1:
                    v += 1
                sign = 1.0 if (move ^ move >> 1) >> v & 1 else -1.0
            else:
                v = row_of(order[move - 1])
            weight += sign * values[v]["weight"]
            rows += sign * values[v]["rows"]
            low_terms = high_terms = 0.0
            for rank in range(len(classes)):
                present = classes[rank]
                present["low"] += sign * table[values[v]["cell"] + rank]
                low_terms += term(measure, present["low"])
                high_terms += term(measure, present["weight"] - present["low"])
            remaining = impurity(measure, weight, low_terms)
            remaining += impurity(measure, group.weight - weight, high_terms)
            fits = both_are_enough(least, group, rows, weight)
            if fits and remaining < lowest - TIE * group.weight:
                lowest, best_weight, best_move = remaining, weight, move
        for i in range(n_values if best_move else 0):
            if exhaustive:
                links[i]["branch"] = (best_move ^ best_move >> 1) >> i & 1
            else:
                links[row_of(order[i])]["branch"] = i < best_move
    if lowest == np.inf:
        return 0.0, 0.0, 0
    first = links[0]["branch"]
    for link in links[:n_values]:
        link["branch"] ^= first  # the first value's side is the first branch
    return lowest, x_log_x(measure, best_weight) + x_log_x(measure, group.weight - best_weight), 2
