"""What the page shows of each final tree: its branches, rules and attributes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from id3core.export.conditions import SpellThreshold
from id3core.export.description import Description
from id3core.export.importance import ranked_attributes
from id3core.export.picture.colours import Colours, colours_for
from id3core.export.rules import Rule, extreme_rules, top_rules
from id3core.model.model import Model
from id3core.report.page.branches import Branch, Room, busiest_branches
from id3core.report.page.results import DatasetResults
from id3core.report.page.thresholds import short_thresholds
from id3core.study.fitted import classes_for_rules, classes_of_leaves

# A node takes about 150 bytes. In a run with many trees, they share the page's nodes equally.
MOST_NODES_A_PAGE = 30_000
ON_SCREEN, ON_PAPER = Room(nodes=2_500, branches=200), Room(nodes=20, branches=12)
MOST_DEPTH = 24  # deeper lines would be indented off a phone's screen
MOST_NODES_AT_FIRST = 25
RULES_TO_SHARE, MOST_CLASSES_WITH_RULES = 6, 12
MOST_ATTRIBUTES = 5


class TopRules(NamedTuple):
    shown: list[Rule]
    classes_without_rules: Sequence[str] = ()
    n_classes_left_out: int = 0  # that have rules, but too few rows for one to be shown


@dataclass(frozen=True)
class TreeView:
    heading: str
    weights_note: str
    legend: list[str]  # how to read ordered cuts, lift and probabilities
    n_leaves: int
    has_thresholds: bool
    on_screen: Branch
    on_paper: Branch
    default_branches: np.ndarray | None  # by node; None if a value with no branch stops
    open_levels: int  # before the reader opens any
    colours: Colours  # as in the tree's picture
    rules: TopRules
    attributes: list[tuple[str, float]]
    n_attributes: int


def view_trees(dataset: DatasetResults, n_datasets: int) -> dict[str, TreeView]:
    """By learner. An outside learner has no tree to show."""
    learners = dataset.trees
    if not learners:
        return {}
    share = MOST_NODES_A_PAGE // (n_datasets * len(learners))
    nodes = min(share, ON_SCREEN.nodes)
    room = Room(nodes, branches=min(nodes - 1, ON_SCREEN.branches))
    spell_threshold = short_thresholds(dataset.read_table)
    return {name: view_tree(dataset.read_model(name), room, spell_threshold) for name in learners}


def view_tree(model: Model, room: Room, spell_threshold: SpellThreshold) -> TreeView:
    description = Description(model, MOST_DEPTH, spell_threshold)
    on_screen, attributes = busiest_branches(description.root, room), ranked_attributes(model)
    return TreeView(
        heading=description.heading,
        weights_note=" ".join(description.weights_notes),
        legend=[*description.order_notes, *description.summary_notes],
        n_leaves=model.tree.n_leaves,
        has_thresholds=any(attribute.kind != "categorical" for attribute in model.tested()),
        on_screen=on_screen,
        on_paper=busiest_branches(description.root, ON_PAPER),
        default_branches=model.tree.default_branches,
        open_levels=on_screen.levels_within(MOST_NODES_AT_FIRST),
        colours=colours_for(description),
        rules=_top_rules(description, spell_threshold),
        attributes=attributes[:MOST_ATTRIBUTES],
        n_attributes=len(attributes),
    )


def _top_rules(description: Description, spell_threshold: SpellThreshold) -> TopRules:
    model = description.model
    if model.is_regression:
        return TopRules(extreme_rules(model, RULES_TO_SHARE // 2, spell_threshold))
    predicted = classes_of_leaves(model)
    with_rules = classes_for_rules(model, MOST_CLASSES_WITH_RULES)
    per_class = max(RULES_TO_SHARE // len(with_rules), 1)
    return TopRules(
        top_rules(model, with_rules, per_class, spell_threshold),
        classes_without_rules=np.delete(description.class_names, predicted).tolist(),
        n_classes_left_out=len({*predicted} - {*with_rules}),
    )
