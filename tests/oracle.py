"""Decision trees the slow and obvious way. Nothing here imports id3core.

A row is (values, label, weight), with None for a missing value. Strings are categories and floats
are numbers, so a float as a label means regression. A test is a list of branches, each a function
that says whether a value takes it.
"""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise

TIE = 1e-10


@dataclass
class Node:
    rows: list
    ranking: list  # of the classes
    depth: int = 0
    attribute: int | None = None
    branches: list = field(default_factory=list)  # of (takes, child)

    @property
    def prediction(self):
        return mean(self.rows) if is_regression(self.rows) else self.ranking[0]

    def with_branches(self, branches):
        return replace(self, branches=branches)

    def leaves(self):
        return sum(child.leaves() for _, child in self.branches) or 1

    def height(self):
        return max((child.height() + 1 for _, child in self.branches), default=0)


def weight(rows):
    return sum(w for _, _, w in rows)


def by_class(rows):
    totals = Counter()
    for _, label, w in rows:
        totals[label] += w
    return totals


def is_regression(rows):
    return isinstance(rows[0][1], float)


def mean(rows, of=lambda y: y):
    return sum(w * of(y) for _, y, w in rows) / weight(rows)


def central_moment(rows, power):
    centre = mean(rows)
    return mean(rows, lambda y: (y - centre) ** power)


def entropy(weights):
    return -sum(w / sum(weights) * math.log2(w / sum(weights)) for w in weights)


def impurity(rows, criterion):
    if is_regression(rows):
        return central_moment(rows, 2)
    weights = list(by_class(rows).values())
    if criterion == "gini":
        return 1 - sum((w / sum(weights)) ** 2 for w in weights)
    return entropy(weights)


def unit(rows):
    """A gain in regression is a share of the variance."""
    return (central_moment(rows, 2) or 1) if is_regression(rows) else 1


def first_best(candidates, score):
    best = None
    for candidate in candidates:
        if best is None or score(candidate) > score(best) + TIE:
            best = candidate
    return best


def leaf(rows, parent=None):
    """Classes are ranked by their weight here, and tied ones stay in the parent's order."""
    totals = by_class(rows)
    inherited = parent.ranking if parent else sorted(totals)
    ranking = sorted(inherited, key=lambda label: -round(totals[label], 9))
    return Node(rows, ranking, parent.depth + 1 if parent else 0)


def taking(takes, rows, attribute):
    return [row for row in rows if takes(row[0][attribute])]


def predict(node, values, goes_on=False):
    for takes, child in node.branches:
        if takes(values[node.attribute]):
            return predict(child, values, goes_on)
    if goes_on and node.branches:
        largest = first_best([child for _, child in node.branches], lambda c: weight(c.rows))
        return predict(largest, values, goes_on)
    return node.prediction


# The tests that an attribute offers


def multiway(by_value, enough):
    own = [value for value, rows in by_value.items() if enough(rows)]
    rare = [value for value in by_value if value not in own]
    if rare and own and not enough([row for value in rare for row in by_value[value]]):
        rare.append(min(own, key=lambda value: len(by_value[value])))
    sets = [{value} for value in own if value not in rare] + ([set(rare)] if rare else [])
    return [[values.__contains__ for values in sets]]


def subsets(by_value, limited):
    values = list(by_value)
    classes = sorted(
        {row[1] for rows in by_value.values() for row in rows},
        key=lambda label: [-round(by_class(rows)[label], 9) for rows in by_value.values()],
    )
    is_numeric = is_regression(by_value[values[0]])
    if len(values) <= 10 and (limited or (len(classes) > 2 and not is_numeric)):
        masks = [move ^ move >> 1 for move in range(1, 2 ** (len(values) - 1))]
        sides = [{v for bit, v in enumerate(values) if mask >> bit & 1} for mask in masks]
    elif is_numeric:
        order = sorted(values, key=lambda value: round(mean(by_value[value]), 9))
        sides = [set(order[:size]) for size in range(1, len(values))]
    else:
        sides = []
        for label in classes[:1] if len(classes) == 2 else classes:
            share = {v: by_class(rows)[label] / weight(rows) for v, rows in by_value.items()}
            order = sorted(values, key=lambda value: round(share[value], 9))
            sides += [set(order[:size]) for size in range(1, len(values))]
    pairs = [(side, set(values) - side) for side in sides]
    return [
        [s.__contains__ for s in sorted(pair, key=lambda s: values[0] not in s)] for pair in pairs
    ]


def thresholds(by_value, may_part=lambda low, high: True):
    """Returns the tests, and how many of the first ones send missing values low."""

    def test(cut, missing_side):
        return [
            lambda v: missing_side == "low" if v is None else v <= cut,
            lambda v: missing_side == "high" if v is None else v > cut,
        ]

    neighbours = pairwise(v for v in by_value if v is not None)
    cuts = [(a + b) / 2 for a, b in neighbours if may_part(a, b)]
    if None not in by_value:
        return [test(cut, None) for cut in cuts], len(cuts)
    low = [test(math.inf, "high")] + [test(cut, "low") for cut in cuts]
    return low + [test(cut, "high") for cut in cuts], len(low)


def bin_edges(numbers, n_bins):
    """Quantiles of the numbers, none of which counts for more than a bin's share."""
    counts, n_edges = Counter(numbers), n_bins - 1
    if len(counts) <= n_edges:
        return sorted(counts)
    share = math.ceil(len(numbers) / n_edges)
    rising = [number for number in sorted(counts) for _ in range(min(counts[number], share))]
    return sorted({rising[math.ceil(len(rising) * k / n_edges) - 1] for k in range(1, n_bins)})


def chance_share(by_value):
    """The R² that chance reaches within three standard deviations, over the attribute's own."""
    rows = [row for own in by_value.values() for row in own]
    n, k = weight(rows), len(by_value)
    if n <= k:
        return 1
    left = sum(weight(own) * impurity(own, "gini") for own in by_value.values())
    r_squared, usual = 1 - left / (n * impurity(rows, "gini")), (k - 1) / (n - 1)
    if is_regression(rows):
        kurtosis = max(central_moment(rows, 4) / central_moment(rows, 2) ** 2 - 3, 0)
    else:
        kurtosis = max(2 / impurity(rows, "gini") - 6, 0)
    unevenness = max(sum(1 / max(weight(own), 1) for own in by_value.values()) - k**2 / n, 0)
    variance = 2 * usual * (1 - usual) / (n + 1) + kurtosis * unevenness / n**2
    by_chance = usual + 3 * math.sqrt(variance)
    return by_chance / max(r_squared, by_chance)


@dataclass
class Learner:
    criterion: str = "gain_ratio"
    splits: str = "multiway"
    max_depth: float = math.inf
    max_leaves: float = math.inf
    min_samples_leaf: int = 1
    min_weight_fraction_leaf: float = 0
    min_gain: float = -math.inf
    many_values: str = "trusted"
    threshold_bins: int | None = None

    def enough(self, rows):
        least = self.min_weight_fraction_leaf * self.total - TIE
        return len(rows) >= self.min_samples_leaf and weight(rows) >= least

    def bin_of(self, attribute, number):
        return sum(edge < number for edge in self.edges[attribute])

    def competing_test(self, rows, attribute):
        """With bins, it parts two of them if it can."""

        def in_two_bins(low, high):
            return self.bin_of(attribute, low) != self.bin_of(attribute, high)

        by_edge = self.threshold_bins and self.best_test(rows, attribute, in_two_bins)
        return by_edge or self.best_test(rows, attribute)

    def refined(self, rows, best):
        """The best test within the two bins on either side of this one."""
        attribute = best["attribute"]
        low, high = (
            [row[0][attribute] for row in part if isinstance(row[0][attribute], float)]
            for part in best["parts"][:2]
        )
        if not (self.threshold_bins and low and high):
            return best
        bins = {self.bin_of(attribute, max(low)), self.bin_of(attribute, min(high))}

        def within(*numbers):
            return {self.bin_of(attribute, number) for number in numbers} <= bins

        return self.best_test(rows, attribute, within)

    def best_test(self, rows, attribute, may_part=lambda low, high: True):
        """The attribute's test with the highest gain, as a dict of its numbers, or None."""
        values = sorted({row[0][attribute] for row in rows}, key=lambda v: (v is not None, v))
        by_value = {v: [row for row in rows if row[0][attribute] == v] for v in values}
        n_counted = 0
        if isinstance(values[-1], float):
            tests, n_counted = thresholds(by_value, may_part)
        elif self.splits == "binary":
            tests = subsets(by_value, self.min_samples_leaf > 1 or self.min_weight_fraction_leaf)
        else:
            tests = multiway(by_value, self.enough)
        scored = []
        for number, test in enumerate(tests):
            parts = [taking(takes, rows, attribute) for takes in test]
            if len(parts) > 1 and all(map(self.enough, parts)):
                after = sum(weight(part) * impurity(part, self.criterion) for part in parts)
                gain = (impurity(rows, self.criterion) - after / weight(rows)) / unit(rows)
                scored.append({"test": test, "parts": parts, "gain": gain, "number": number})
        if best := first_best(scored, lambda test: test["gain"]):
            n_cuts = sum(test["number"] < n_counted for test in scored)
            guarded = self.criterion == "guarded_gain_ratio" and n_cuts
            best["net"] = best["gain"] - (math.log2(n_cuts) / weight(rows) if guarded else 0)
            if self.many_values == "discounted" and self.n_categories[attribute] > 10:
                share = chance_share(by_value)
                best["net"] = best["gain"] * (1 - share) if share < 1 else -math.inf
            split_information = entropy([weight(part) for part in best["parts"]])
            best["merit"] = best["net"] / (split_information if "ratio" in self.criterion else 1)
            best["attribute"] = attribute
        return best

    def choose(self, node, max_branches):
        if len(by_class(node.rows)) == 1 or node.depth >= self.max_depth:
            return None
        tests = [self.competing_test(node.rows, a) for a in range(len(node.rows[0][0]))]
        tests = [t for t in tests if t and len(t["parts"]) <= max_branches]
        tests = [t for t in tests if t["net"] > self.min_gain + TIE]
        if tests and self.criterion == "guarded_gain_ratio":
            average = sum(t["net"] for t in tests) / len(tests)
            tests = [t for t in tests if t["net"] >= average - 0.001]
        return first_best(tests, lambda test: test["merit"])

    def grow(self, rows):
        """Split the open leaf that promises most, until none is open. Order matters only under
        max_leaves, where a leaf whose test no longer fits waits again with its next best."""
        self.total = weight(rows)
        columns = list(zip(*(values for values, _, _ in rows), strict=True))
        if self.threshold_bins:
            numbers = ([v for v in each if isinstance(v, float)] for each in columns)
            self.edges = [bin_edges(each, self.threshold_bins) for each in numbers]
        self.n_categories = [len({v for v in each if isinstance(v, str)}) for each in columns]
        root, n_leaves = leaf(rows), 1
        waiting = [[math.inf, root]]
        while waiting:
            entry = first_best(waiting, lambda entry: entry[0])
            promised, node = entry
            best = self.choose(node, self.max_leaves - n_leaves + 1)
            worth = best["gain"] * weight(node.rows) / self.total if best else 0
            worth *= unit(node.rows) / unit(rows)
            if best and self.max_leaves < math.inf and worth < promised - TIE:
                entry[0] = worth
                continue
            waiting = [other for other in waiting if other is not entry]
            if best:
                best = self.refined(node.rows, best)
                children = [leaf(part, node) for part in best["parts"]]
                node.attribute = best["attribute"]
                node.branches = list(zip(best["test"], children, strict=True))
                waiting += [[math.inf, child] for child in children]
                n_leaves += len(children) - 1
        return root


# Pruning


def right(node, rows):
    """The weight of the rows that are predicted right, or minus their squared error."""
    if is_regression(node.rows):
        return -sum(w * (y - predict(node, values)) ** 2 for values, y, w in rows)
    return weight([row for row in rows if predict(node, row[0]) == row[1]])


def prune_reduced_error(node, rows, rule):
    stump, branches = node.with_branches([]), []
    for takes, child in node.branches:
        reaching = taking(takes, rows, node.attribute)
        child = prune_reduced_error(child, reaching, rule)
        if rule != "reduced_error_branch" or right(child, reaching) >= right(stump, reaching) - TIE:
            branches.append((takes, child))
    kept = node.with_branches(branches)
    lead = right(stump, rows) - right(kept, rows)
    wins = {"reduced_error": lead > TIE, "reduced_error_smallest": lead > -TIE}
    return stump if wins.get(rule) or not branches else kept


def all_prunings(node):
    yield node.with_branches([])
    choices = [[]]
    for takes, child in node.branches:
        choices = [[*chosen, (takes, p)] for chosen in choices for p in all_prunings(child)]
    for branches in choices if node.branches else []:
        yield node.with_branches(branches)


def estimated_errors(n, errors):
    """C4.5's upper limit at a confidence of 25%, for whole numbers of errors."""
    if errors == 0:
        return n * (1 - 0.25 ** (1 / n))
    z, f = 0.6744897501960817, (errors + 0.5) / n
    root = math.sqrt(f / n - f * f / n + z * z / (4 * n * n))
    return n * (f + z * z / (2 * n) + z * root) / (1 + z * z / n)


def prune_pessimistic(node):
    """Returns the pruned node and its estimated errors."""
    stump = node.with_branches([])
    as_leaf = estimated_errors(weight(node.rows), weight(node.rows) - right(stump, node.rows))
    pruned = [(takes, *prune_pessimistic(child)) for takes, child in node.branches]
    as_tree = sum(errors for _, _, errors in pruned)
    if not pruned or as_leaf <= as_tree + 0.1:
        return stump, as_leaf
    branches = [(takes, child) for takes, child, _ in pruned]
    return node.with_branches(branches), as_tree
