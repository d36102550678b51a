"""If-then rules.

With `probabilities`, and always for a model that was tuned for log loss, each rule has its
probabilities, and leaves are merged only where those are the same.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from id3core.export.conditions import SpellThreshold, exact_threshold
from id3core.export.evidence.classes import ClassEvidence
from id3core.export.rule_book import Rule, RuleBook
from id3core.model.model import Model
from id3core.table.table import Column
from id3core.wording import counted

__all__ = ["Rule", "extreme_rules", "fired_rules", "list_rules", "rule_lines", "top_rules", "write"]


def list_rules(model: Model, limit: int | None = None, probabilities: bool = False) -> list[Rule]:
    """The numbered rules and then the fallbacks: the first that a row meets is its prediction.

    With `limit`, only that many numbered rules, which are those with the most support.
    """
    book = RuleBook(model, probabilities)
    numbered = book.numbered_rules(book.numbered[:limit])
    if limit is not None:
        return numbered
    return [*numbered, *book.fallback_rules(book.fallbacks).values()]


def top_rules(
    model: Model,
    classes: Sequence[int],
    per_class: int,
    spell_threshold: SpellThreshold = exact_threshold,
    probabilities: bool = False,
) -> list[Rule]:
    """For each of these positions in `model.classes`, its numbered rules with the most support.

    With the probabilities of two classes, too few leaves may predict the rarer one. The rules that
    raise its probability most then count as its own.
    """
    book = RuleBook(model, probabilities, spell_threshold)
    assert isinstance(book.evidence, ClassEvidence)
    predicted = book.predictions[book.numbered]
    chosen = {label: book.numbered[predicted == label] for label in classes}
    if (rarer := book.evidence.ranked_class) is not None:
        own, others = book.numbered[predicted == rarer], book.numbered[predicted != rarer]
        overall = model.probabilities(np.array([0]))[0, rarer]
        shares = model.probabilities(book.sources[others])[:, rarer]
        raising = others[np.argsort(-shares, kind="stable")][: np.count_nonzero(shares > overall)]
        chosen[rarer] = np.append(own, raising)[:per_class]
        chosen[1 - rarer] = others[~np.isin(others, chosen[rarer])]
    return book.numbered_rules(np.concatenate([chosen[label][:per_class] for label in classes]))


def extreme_rules(
    model: Model, each: int, spell_threshold: SpellThreshold = exact_threshold
) -> list[Rule]:
    """A regression tree's `each` highest and `each` lowest numbered rules, by falling prediction.

    Among rules that predict the same, those with the most support are chosen.
    """
    book = RuleBook(model, spell_threshold=spell_threshold)
    predicted = book.predictions[book.numbered]
    falling = np.argsort(-predicted, kind="stable")
    highest, others = falling[:each], falling[each:]
    lowest = others[np.argsort(predicted[others], kind="stable")][:each]
    return book.numbered_rules(book.numbered[[*highest, *others[np.isin(others, lowest)]]])


def fired_rules(
    model: Model,
    reached: np.ndarray,
    columns: Sequence[Column] | None = None,
    probabilities: bool = False,
) -> tuple[np.ndarray, list[str]]:
    """`texts[codes[row]]` is the rule that decides a row which stopped at `reached[row]`.

    Only the rows' `columns` can show that one took a default branch, and so met a fallback. Without
    them, it gets the numbered rule of the leaf that it reached.
    """
    book = RuleBook(model, probabilities)
    nodes = by_own_values = book.new_index[reached]
    if columns is not None and model.tree.default_branches is not None:
        stopping = replace(book.model, tree=replace(book.model.tree, default_branches=None))
        by_own_values = stopping.reach(columns, len(reached))
    is_numbered = book.is_leaf[by_own_values]

    leaves, leaf_codes = _distinct(nodes[is_numbered])
    fallbacks, fallback_codes = _distinct(book.fallback_of[nodes[~is_numbered]])
    codes = np.empty(len(reached), int)
    codes[~is_numbered], codes[is_numbered] = fallback_codes, len(fallbacks) + leaf_codes
    by_node = book.fallback_rules(fallbacks)
    rules = [*(by_node[node] for node in fallbacks.tolist()), *book.numbered_rules(leaves)]
    return codes, [rule.text for rule in rules]


def _distinct(nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What np.unique gives with return_inverse, without sorting every row."""
    occurs = np.bincount(nodes, minlength=1) > 0
    return np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[nodes]


def rule_lines(rules: Sequence[Rule]) -> list[str]:
    return [f"{rule.text}  [{rule.summary}]" if rule.summary else rule.text for rule in rules]


def write(model: Model, probabilities: bool = False) -> str:
    book = RuleBook(model, probabilities)
    leaves, n_rows = book.numbered, counted(int(model.tree.counts[0].sum()), "training row")
    lines = [f"{counted(len(leaves), 'rule')} from {n_rows}, the most used first."]
    if model.tree.weights is not None:
        lines.append(book.evidence.weights_note)
    lines += book.description.order_notes
    lines += book.evidence.notes(book.model.tree, leaves)
    lines += ["", *rule_lines(book.numbered_rules(leaves))]
    if fallbacks := list(book.fallback_rules(book.fallbacks).values()):
        lines += ["", "A row that meets none of these takes the first line below that fits it."]
        lines += rule_lines(fallbacks)
    return "\n".join(lines) + "\n"
