"""Find the attributes that alone give the target away."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from id3core.errors import setting
from id3core.ingest.prepare.attributes import Candidate
from id3core.ingest.prepare.identifiers import MOST_PLAIN_VALUES
from id3core.ingest.prepare.leak_rules import ClassRule, NumberRule
from id3core.table.read import has_value
from id3core.table.table import MISSING, Column, Table
from id3core.wording import all_quoted

FEWEST_ROWS = 50
FEWEST_UNCOMMON_ROWS = 10  # with another target than the commonest
# A leak's errors are within both of these shares: of the rule's scale, and of the baseline's.
# Only the second applies to a column that may be an id, as a little noise does not make that safe.
MOST_OF_SCALE = 0.03
MOST_OF_BASELINE = 0.2
# A rule is tried on all rows only if its errors are within this share of a sample's scale.
MOST_OF_SAMPLE = 0.2
MOST_NOTES = 5

Rule = ClassRule | NumberRule
# From a column and the targets, a whole number from 0 for each row. Rows that share it are alike.
Keys = Callable[[Column, np.ndarray], np.ndarray]


class Leak(NamedTuple):
    attribute: Candidate
    keys: Keys
    errors: float
    may_be_id: bool


def leak_notes(table: Table, candidates: Sequence[Candidate]) -> list[str]:
    rule = NumberRule(table.target) if table.is_regression else ClassRule(table.target)
    leaks = sorted(_find_leaks(table, candidates, rule), key=lambda leak: leak.errors)
    notes = [_note(leak, table, rule) for leak in leaks[:MOST_NOTES]]
    if others := [leak.attribute.name for leak in leaks[MOST_NOTES:]]:
        notes.append(f"The {rule.noun} is also given away by {all_quoted(others)}.")
    return notes


def _find_leaks(table: Table, candidates: Sequence[Candidate], rule: Rule) -> list[Leak]:
    if len(table) < FEWEST_ROWS or np.count_nonzero(~rule.is_commonest) < FEWEST_UNCOMMON_ROWS:
        return []
    targets, baseline_errors = rule.targets, rule.baseline_errors.sum()
    sample, sample_scale = rule.sample()
    groups = np.arange(len(table)) if table.groups is None else table.groups

    def leak_in(attribute: Candidate, column: Column) -> Leak | None:
        for keys in _ways_to_tell(attribute, len(table), rule):
            sampled = keys(column.take(sample), targets[sample])
            if rule.errors(sampled, targets[sample]) > MOST_OF_SAMPLE * sample_scale:
                continue
            of_rows = keys(column, targets)
            # What one row or group alone teaches is learned by heart, so it gets the baseline.
            shared = _is_shared(of_rows, groups)
            errors = rule.errors(of_rows[shared], targets[shared])
            errors += float(rule.baseline_errors[~shared].sum())
            may_be_id = keys is _by_value and _may_be_id(column, attribute.distinct, table, rule)
            is_exact_enough = errors <= MOST_OF_SCALE * rule.scale or may_be_id
            if is_exact_enough and errors <= MOST_OF_BASELINE * baseline_errors:
                return Leak(attribute, keys, errors, may_be_id)
        return None

    found = (leak_in(each, each.parsed.column) for each in candidates if each.parsed)
    return [leak for leak in found if leak]


def _may_be_id(column: Column, distinct: int, table: Table, rule: Rule) -> bool:
    many = max(MOST_PLAIN_VALUES, 2 * len(table.target.values))
    return distinct > many and not rule.is_measurement(column)


def _ways_to_tell(attribute: Candidate, n_rows: int, rule: Rule) -> list[Keys]:
    ways: list[Keys] = [_by_presence] if attribute.missing else []
    if attribute.kind != "categorical":
        ways.append(rule.by_interval)
    if 2 * attribute.distinct <= n_rows:
        ways.append(_by_value)
    return ways


def _by_presence(column: Column, targets: np.ndarray) -> np.ndarray:
    return has_value(column).astype(np.int64)


def _by_value(column: Column, targets: np.ndarray) -> np.ndarray:
    if column.kind == "categorical":
        return column.data.astype(np.int64) - MISSING
    return np.unique(column.data, return_inverse=True)[1]


def _is_shared(keys: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each row, whether another group has its key too."""
    one_group = np.empty(keys.max() + 1, groups.dtype)
    one_group[keys] = groups
    rows_of_other_groups = np.bincount(keys, groups != one_group[keys])
    return rows_of_other_groups[keys] > 0


def _note(leak: Leak, table: Table, rule: Rule) -> str:
    name, n_values = leak.attribute.name, leak.attribute.distinct
    subject = f'Whether "{name}" has a value' if leak.keys is _by_presence else f'"{name}" alone'
    note = (
        f"{subject} gives the {rule.noun} away, {rule.extent(leak.errors)}. If it is not "
        f"known before the {rule.noun} is, set {setting('drop', [name])}."
    )
    if leak.may_be_id and table.times is None:
        note += (
            f" If its {n_values:,} values stand for people or things that new rows will not "
            f"share, set {setting('group', name)}."
        )
    return note
