"""Which nodes of the simplified tree have a rule, and how it is worded.

Each leaf is a numbered rule, and no row meets two of them. A row that meets none has a value with
no branch, and takes the first fallback that it meets.

- In a tree whose rows stop, an inner node has a fallback unless its outcome is its parent's.
- With default branches, the fallbacks are the tree again with each default branch as an "else": it
  comes after its siblings, and has no condition. A fallback belongs to the node of its last
  condition, and has the outcome to which the default branches lead from there.
"""

from dataclasses import dataclass, field

import numpy as np

from id3core.export.conditions import SpellThreshold, exact_threshold
from id3core.export.description import Description, default_children, levels
from id3core.export.evidence import evidence_for
from id3core.export.evidence.rows import Rows, rows_at
from id3core.export.simplify import outcomes_with_probabilities, simplify
from id3core.model.model import Model
from id3core.table.spec import Value
from id3core.tree.nodes import HIGH, LOW, NO_VALUE


@dataclass(frozen=True, slots=True)
class Rule:
    number: int | None  # from 1, by falling support; a fallback has none
    conditions: tuple[str, ...]  # all must hold; one an attribute
    prediction: Value
    outcome: str  # "target = prediction"
    support: int  # the real training rows that it decides
    summary: str  # those of its figures that a reader needs; empty if there are none

    # Of a rule that predicts a class:
    hits: int | None = None  # its rows that are of its class
    rated_class: Value | None = None  # its class or, with the probabilities of two, the rarer one
    rate: float | None = None  # that class's share of its rows, if it has any
    lift: float | None = None  # the rate, over that class's share of all training rows
    probabilities: dict[Value, float] | None = field(default=None, hash=False)  # if they are shown

    # Of the targets of a numbered rule's rows, in regression:
    mean: float | None = None  # its prediction too, unless that is smoothed
    sd: float | None = None

    @property
    def hit_rate(self) -> float | None:
        """None in regression, and for a fallback that no training row needed."""
        return self.hits / self.support if self.hits is not None and self.support else None

    @property
    def text(self) -> str:
        test = " and ".join(self.conditions)
        if self.number is None:
            return (
                f"Otherwise, if {test} then {self.outcome}" if test else f"Otherwise {self.outcome}"
            )
        sentence = f"if {test} then" if test else "always"
        return f"Rule {self.number}: {sentence} {self.outcome}"


class RuleBook:
    """Its arrays are by node of the simplified tree. A rule is worded only when it is asked for."""

    def __init__(
        self,
        model: Model,
        probabilities: bool = False,
        spell_threshold: SpellThreshold = exact_threshold,
    ) -> None:
        self.evidence = evidence_for(model, probabilities)
        outcomes = outcomes_with_probabilities(model) if self.evidence.has_probabilities else None
        self.model, self.new_index, self.sources, self._outcomes = simplify(model, outcomes)
        self.description = Description(self.model, spell_threshold=spell_threshold)
        tree = self.model.tree
        self._parent, self._depths = tree.parents, levels(tree.nodes)
        self.is_leaf = tree.nodes["n_children"] == 0

        leaves = np.flatnonzero(self.is_leaf)
        self.numbered = leaves[np.argsort(-tree.counts.totals[leaves], kind="stable")]
        self.predictions = model.predictions(self.sources)
        self._number = np.zeros(len(tree.nodes), int)
        self._number[self.numbered] = np.arange(1, len(leaves) + 1)

        # By the node at which a row ends without meeting a numbered rule, the node of its fallback.
        self.fallback_of = np.arange(len(tree.nodes))
        inherits = self._shares_parents_fallback()
        for level in self._depths:
            parents = self.fallback_of[self._parent[level]]
            self.fallback_of[level] = np.where(inherits[level], parents, self.fallback_of[level])

    def _shares_parents_fallback(self) -> np.ndarray:
        agrees = self._outcomes == self._outcomes[self._parent]
        if self.model.tree.default_branches is None:
            return agrees
        default_sibling = default_children(self.model.tree)[self._parent]
        is_default = default_sibling == np.arange(len(agrees))
        return is_default | (agrees & self.is_leaf[default_sibling])

    @property
    def fallbacks(self) -> np.ndarray:
        """The nodes of those that some row could need."""
        tree = self.model.tree
        if tree.default_branches is None:
            return np.unique(self.fallback_of[~self.is_leaf])
        has_every_key = tree.nodes["n_links"] == len((NO_VALUE, LOW, HIGH))
        takes_any_value = has_every_key & ~np.isnan(tree.nodes["threshold"])
        gets_strays = np.zeros(len(tree.nodes), bool)
        gets_strays[default_children(tree)[~self.is_leaf & ~takes_any_value]] = True
        for level in self._depths:
            gets_strays[level] |= gets_strays[self._parent[level]]
        return np.unique(self.fallback_of[gets_strays & self.is_leaf])

    def numbered_rules(self, leaves: np.ndarray) -> list[Rule]:
        paths, tree = self._conditions(leaves, are_fallbacks=False), self.model.tree
        return [
            self._rule(self._number.item(leaf), leaf, paths[leaf], rows_at(tree, leaf))
            for leaf in leaves.tolist()
        ]

    def fallback_rules(self, nodes: np.ndarray) -> dict[int, Rule]:
        """By node, in the order in which a row must try them."""
        paths, tree = self._conditions(nodes, are_fallbacks=True), self.model.tree
        order = sorted(paths) if tree.default_branches is None else list(paths)
        # Training rows stop at an inner node if pruning removed their branch.
        inner = np.flatnonzero(~self.is_leaf)
        stopping = tree.stopped(tree.counts).take(inner)
        counts = stopping.merged(self.fallback_of[inner], len(tree.nodes))
        return {
            node: self._rule(None, node, paths[node], Rows(counts[node].tolist()))
            for node in reversed(order)
        }

    def _conditions(self, nodes: np.ndarray, are_fallbacks: bool) -> dict[int, tuple[str, ...]]:
        """By node, in the order of a walk that goes only where these nodes are."""
        on_the_way = np.zeros(len(self._parent), bool)
        on_the_way[nodes] = True
        for level in reversed(self._depths):
            on_the_way[self._parent[level][on_the_way[level]]] = True
        asked = set(nodes.tolist())
        paths = self.description.paths(lambda node: on_the_way.item(node.index), are_fallbacks)
        return {
            node.index: tuple([condition.term for condition in path])
            for node, path in paths
            if node.index in asked
        }

    def _rule(self, number: int | None, node: int, conditions: tuple[str, ...], rows: Rows) -> Rule:
        evidence, source = self.evidence, self.sources.item(node)
        return Rule(
            number,
            conditions,
            prediction=evidence.prediction(source),
            outcome=f"{self.description.target} = {evidence.prediction_name(source)}",
            support=sum(rows.counts),
            summary=", ".join(evidence.of_rows(source, rows) + evidence.of_probabilities(source)),
            **evidence.rule_fields(source, rows),
        )
