"""If-then rules.

Each leaf of the simplified tree is a numbered rule, and no row meets two of them. A row that meets
none stopped at an inner node. The fallbacks cover those rows: one for the root, and one for each
inner node whose majority is not its parent's.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from id3core.export.conditions import SpellThreshold, exact_threshold
from id3core.export.description import WEIGHTS_NOTE, Description, levels
from id3core.export.simplify import simplify
from id3core.model.model import Model
from id3core.table.spec import Value
from id3core.wording import counted, percent


@dataclass(frozen=True, slots=True)
class Rule:
    number: int | None  # from 1, by falling support; a fallback has none
    conditions: tuple[str, ...]  # all must hold; one an attribute
    prediction: Value
    outcome: str  # "target = class"
    support: int  # the real training rows that it decides
    hits: int  # those of them that are of its class

    @property
    def hit_rate(self) -> float | None:
        """None for a fallback that no training row needed."""
        return self.hits / self.support if self.support else None

    @property
    def text(self) -> str:
        test = " and ".join(self.conditions)
        if self.number is None:
            return (
                f"Otherwise, if {test} then {self.outcome}" if test else f"Otherwise {self.outcome}"
            )
        sentence = f"if {test} then" if test else "always"
        return f"Rule {self.number}: {sentence} {self.outcome}"


class _RuleBook:
    """Which nodes of the simplified tree have a rule, worked out without wording any."""

    def __init__(self, model: Model) -> None:
        self.model, new_index = simplify(model)
        tree = self.model.tree
        self.parent, self.depths = tree.parents(), levels(tree.nodes)
        majority, is_leaf = tree.nodes["majority"], tree.nodes["n_children"] == 0
        owner = np.arange(len(majority))  # the node whose rule decides a row that stops here
        inherits = ~is_leaf & (majority == majority[self.parent])
        for level in self.depths:
            owner[level] = np.where(inherits[level], owner[self.parent[level]], owner[level])
        self.rule_of_node = owner[new_index]

        rows, index = tree.counts.sum(axis=1), np.arange(len(owner))
        hits, hits_of_parent = (
            tree.counts[index, majority],
            tree.counts[index, majority[self.parent]],
        )
        self.support = self._decided(owner, rows, rows)
        self.hits = self._decided(owner, hits, hits_of_parent)

        leaves = np.flatnonzero(is_leaf)
        self.numbered = leaves[np.argsort(-rows[leaves], kind="stable")]
        self.fallbacks = np.flatnonzero(~is_leaf & (owner == index))[::-1]  # deepest first
        self.number = np.zeros(len(owner), int)
        self.number[self.numbered] = np.arange(1, len(leaves) + 1)

    def _decided(self, owner: np.ndarray, arriving: np.ndarray, taken: np.ndarray) -> np.ndarray:
        """By rule, the rows that arrive at its nodes, less those that their children take."""
        stopping = arriving - np.bincount(self.parent[1:], taken[1:], len(owner))
        return np.bincount(owner, stopping, len(owner)).astype(int)

    def worded(
        self, nodes: np.ndarray, spell_threshold: SpellThreshold = exact_threshold
    ) -> list[Rule]:
        """The rules of these nodes. Only the paths to them are walked."""
        on_the_way = np.zeros(len(self.parent), bool)
        on_the_way[nodes] = True
        for level in reversed(self.depths):
            on_the_way[self.parent[level][on_the_way[level]]] = True
        description = Description(self.model, spell_threshold=spell_threshold)
        facts = np.column_stack([self.number[nodes], self.support[nodes], self.hits[nodes]])
        asked = dict(zip(nodes.tolist(), facts.tolist(), strict=True))
        rules = {}
        for node, path in description.paths(lambda node: on_the_way.item(node.index)):
            if node.index in asked:
                number, support, hits = asked[node.index]
                conditions = tuple([condition.term for condition in path])
                outcome = f"{description.target} = {node.class_name}"
                rules[node.index] = Rule(
                    number or None, conditions, node.prediction, outcome, support, hits
                )
        return [rules[index] for index in asked]


def list_rules(model: Model, limit: int | None = None) -> list[Rule]:
    """The numbered rules and then the fallbacks: the first that a row meets is its prediction.

    With `limit`, only that many numbered rules, which are those with the most support.
    """
    book = _RuleBook(model)
    every = np.append(book.numbered, book.fallbacks)
    return book.worded(every if limit is None else book.numbered[:limit])


def top_rules(
    model: Model,
    classes: Sequence[int],
    per_class: int,
    spell_threshold: SpellThreshold = exact_threshold,
) -> list[Rule]:
    """For each of these positions in `model.classes`, its numbered rules with the most support."""
    book = _RuleBook(model)
    predicted = book.model.tree.nodes["majority"][book.numbered]
    chosen = [book.numbered[predicted == position][:per_class] for position in classes]
    return book.worded(np.concatenate(chosen), spell_threshold)


def fired_rules(model: Model, reached: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """`texts[codes[row]]` is the rule that decides a row which stopped at `reached[row]`."""
    book = _RuleBook(model)
    nodes = book.rule_of_node[reached]
    fired = np.bincount(nodes, minlength=1) > 0
    texts = [rule.text for rule in book.worded(np.flatnonzero(fired))]
    return (np.cumsum(fired) - 1)[nodes], texts


def rule_lines(rules: Sequence[Rule]) -> list[str]:
    return [
        f"{rule.text}  [{counted(rule.support, 'row')}, {percent(rule.hit_rate, decimals=0)} right]"
        if rule.hit_rate is not None
        else rule.text
        for rule in rules
    ]


def write(model: Model) -> str:
    rules = list_rules(model)
    n_numbered = sum(rule.number is not None for rule in rules)
    n_rows = counted(int(model.tree.counts[0].sum()), "training row")
    lines = [f"{counted(n_numbered, 'rule')} from {n_rows}, the most used first."]
    if model.tree.weights is not None:
        lines.append(WEIGHTS_NOTE)
    lines += ["", *rule_lines(rules[:n_numbered])]
    if fallbacks := rules[n_numbered:]:
        lines += ["", "A row that meets none of these takes the first line below that fits it."]
        lines += rule_lines(fallbacks)
    return "\n".join(lines) + "\n"
