"""What `id3core fit` says of the tree itself: its rules, or why it has only one leaf."""

from dataclasses import replace
from typing import NamedTuple

from id3core.cli.flags import flag_of_option
from id3core.export.description import Description
from id3core.export.importance import importance_text
from id3core.export.rules import Rule, extreme_rules, rule_lines, top_rules
from id3core.model.growing import grow
from id3core.model.model import Model
from id3core.model.options import Options
from id3core.model.weighted import WeightedTable
from id3core.study.fitted import classes_for_rules, classes_of_leaves
from id3core.table.table import Table
from id3core.wording import counted

RULES_SHOWN = 10
ATTRIBUTES_SHOWN = 6
# The options that can bar every test, and the value of each that bars none.
NO_LIMITS = {
    "max_leaves": None,
    "min_samples_leaf": 1,
    "min_weight_fraction_leaf": 0.0,
    "min_gain": None,
    "many_values": "trusted",
}


class _TopRules(NamedTuple):
    heading: str
    rules: list[Rule]
    notes: list[str]


def tree_text(model: Model, table: Table) -> str:
    top = _highest_and_lowest(model) if model.is_regression else _most_used(model)
    lines = [f"  {line}" for line in rule_lines(top.rules)]
    if model.tree.n_leaves == 1:
        return "\n".join(["The tree is a single leaf:", *lines, *_why_one_leaf(model, table)])
    notes = [*Description(model).order_notes, *_size_notes(model), *top.notes]
    lines += [f"  {note}" for note in notes]
    size = f"{counted(model.tree.n_leaves, 'leaf', 'leaves')} and a depth of {model.tree.depth}"
    heading = f"The tree has {size}. {top.heading}, with their training rows:"
    return "\n".join([heading, *lines, "", importance_text(model, ATTRIBUTES_SHOWN)])


def _most_used(model: Model) -> _TopRules:
    shown, notes = classes_for_rules(model, RULES_SHOWN), []
    rules = top_rules(model, shown, per_class=RULES_SHOWN // len(shown))
    if left_out := len({*classes_of_leaves(model)} - {*shown}):
        classes = counted(left_out, "more class", "more classes")
        notes.append(f"`id3core show --as rules` has all rules, with those for {classes}.")
    return _TopRules("Each class's most used rules", rules, notes)


def _highest_and_lowest(model: Model) -> _TopRules:
    each, notes = RULES_SHOWN // 2, Description(model).summary_notes
    rules = extreme_rules(model, each)
    are_all = len(rules) < RULES_SHOWN or len(rules) == model.tree.n_leaves
    if are_all:
        return _TopRules("Its rules from the highest prediction down", rules, notes)
    notes.append("`id3core show --as rules` has all rules.")
    return _TopRules(f"The {each} highest and {each} lowest rules", rules, notes)


def _size_notes(model: Model) -> list[str]:
    """Why --max-leaves gave less than it seems to promise."""
    options, steps, n_leaves = model.options, model.pruning_steps, model.tree.n_leaves
    if options.max_leaves is None:
        return []
    if steps and n_leaves < steps.grown_leaves:
        kept = f"{n_leaves:,} of {steps.grown_leaves:,} leaves"
        return [f"Pruning kept {kept}. To keep all, add --pruning none."]
    has_one_class = not model.is_regression and len(classes_of_leaves(model)) == 1
    if options.splits == "multiway" and has_one_class:
        return [
            f"All leaves predict one class. A test with more than {options.max_leaves:,} branches "
            "does not fit, so try --splits binary."
        ]
    return []


def _why_one_leaf(model: Model, table: Table) -> tuple[str, str]:
    """The reason, and a remedy."""
    options = model.options
    if options.max_depth == 0 or options.max_leaves == 1:
        flag = "--max-depth 0" if options.max_depth == 0 else "--max-leaves 1"
        return f"{flag} allows no test.", "Raise it."
    if model.pruning_steps and model.pruning_steps.grown_leaves > 1:
        grown = f"{model.pruning_steps.grown_leaves:,}"
        reason = (
            f"It grew {grown} leaves, but pruning found that no test does enough better than none."
        )
        return reason, _remedy_for_pruning(options)
    return _why_no_test(table, options)


def _remedy_for_pruning(options: Options) -> str:
    remedies = []
    if not options.is_regression and options.tune_for != "log_loss":
        remedies.append("To rank the rows by their probabilities, try --tune-for log_loss.")
    if not options.is_regression and not options.costs:
        remedies.append("If some mistakes are worse than others, try --cost ACTUAL:PREDICTED=COST.")
    remedies.append("To see the best tests anyway, try --pruning none --max-leaves 8.")
    return "\n".join(remedies)


def _why_no_test(table: Table, options: Options) -> tuple[str, str]:
    """Lift the limits one after another, until the root has a test."""
    stump = replace(options, max_depth=1)
    for name, no_limit in NO_LIMITS.items():
        if (limit := getattr(options, name)) == no_limit:
            continue
        stump = replace(stump, **{name: no_limit})  # type: ignore[arg-type]
        if (branches := grow(WeightedTable(table), stump).tree.n_leaves) == 1:
            continue
        flag = flag_of_option(name)
        if name == "max_leaves":
            return (
                f"No test fits in {limit} leaves: each gives every value or bin a branch, and the "
                f"best has {branches}.",
                f"Add --splits binary, or raise {flag} to {branches}.",
            )
        remedy = (
            "Lower it, or choose a preset without it."
            if name != "many_values"
            else f"To test them anyway, add {flag} {no_limit}."
        )
        return f"No test of any attribute passes {flag} {limit}.", remedy
    if table.is_regression:
        if table.target.data.min() == table.target.data.max():
            return (
                "The target is the same in every row.",
                "Check that --target names the right column.",
            )
        return (
            "No attribute has a test that lowers the target's variance.",
            "Check the columns that were left out, or try --numeric threshold.",
        )
    return (
        "No attribute has a test that tells these rows' classes apart.",
        "Check the columns that were left out, or try --numeric threshold --criterion gini.",
    )
