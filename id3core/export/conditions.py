"""What a branch, or a whole path, asks of one attribute."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from id3core.ingest.parse.markers import is_numeral
from id3core.model.encoder import Attribute
from id3core.table.intervals import spell
from id3core.tree.nodes import ANY_NUMBER, NO_VALUE
from id3core.wording import listed, readable, readable_values

Interval = tuple[float, float]  # above the first number, and up to the second
ALL_NUMBERS = (-math.inf, math.inf)
SpellThreshold = Callable[[Attribute, float], str]  # a bin's edge is a threshold too


def exact_threshold(attribute: Attribute, threshold: float) -> str:
    return spell(threshold, attribute.kind)


@dataclass(eq=False)
class Subject:
    """An attribute with its readable names, and the conditions on it that have been made."""

    attribute: Attribute
    spell_threshold: SpellThreshold = exact_threshold
    _known: dict[tuple, "Condition"] = field(default_factory=dict, repr=False)

    @cached_property
    def name(self) -> str:
        return readable(self.attribute.name)

    @cached_property
    def value_names(self) -> list[str]:
        return readable_values(self.attribute.values)

    @cached_property
    def reads_by_order(self) -> bool:
        """Not if its categories are numbers in another order, since "<= 2" would then mislead."""
        if not self.attribute.is_ordered:
            return False
        numbers = [float(text) for text in map(str, self.attribute.values) if is_numeral(text)]
        return numbers == sorted(numbers)

    @property
    def order_note(self) -> str:
        return f"The order of {self.name} is {listed(self.value_names)}."

    def among(self, positions: tuple[int, ...]) -> str:
        """That the value is one of the categories at these rising positions."""
        names, first, last = self.value_names, positions[0], positions[-1]
        if first == last:
            return f"{self.name} = {names[first]}"
        is_run = len(positions) == last - first + 1
        if self.reads_by_order and is_run and len(positions) < len(names):
            low = first - 1 if first else -math.inf
            high = last if last < len(names) - 1 else math.inf
            return comparison(self.name, (low, high), lambda position: names[int(position)])
        return f"{self.name} in {{{', '.join(names[position] for position in positions)}}}"

    @cached_property
    def _bin_bounds(self) -> tuple[float, ...]:
        return (-math.inf, *(self.attribute.edges or ()), math.inf)

    def condition(self, keys: tuple[int, ...], threshold: float | None = None) -> "Condition":
        """The condition of the branch that these rising link keys take."""
        if (keys, threshold) not in self._known:
            self._known[keys, threshold] = self._make(keys, threshold)
        return self._known[keys, threshold]

    def _make(self, keys: tuple[int, ...], threshold: float | None) -> "Condition":
        positions, missing = tuple(key - 1 for key in keys if key != NO_VALUE), NO_VALUE in keys
        if self.attribute.kind == "categorical":
            return Condition(self, positions, (), missing)
        if threshold == ANY_NUMBER:
            threshold = math.inf
        bounds = self._bin_bounds if threshold is None else (-math.inf, threshold, math.inf)
        intervals: list[Interval] = []
        for position in positions:
            low, high = bounds[position : position + 2]
            if intervals and intervals[-1][1] == low:
                low, _ = intervals.pop()
            intervals.append((low, high))
        return Condition(self, (), tuple(intervals), missing)


@dataclass(eq=False)
class Condition:
    """A value meets it by being one of the categories, in one of the intervals, or missing."""

    subject: Subject
    positions: tuple[int, ...]
    intervals: tuple[Interval, ...]
    missing: bool

    @property
    def attribute(self) -> Attribute:
        return self.subject.attribute

    def __and__(self, other: "Condition") -> "Condition":
        overlaps = (
            (max(low, other_low), min(high, other_high))
            for low, high in self.intervals
            for other_low, other_high in other.intervals
        )
        return Condition(
            self.subject,
            tuple(sorted(set(self.positions).intersection(other.positions))),
            tuple((low, high) for low, high in overlaps if low < high),
            self.missing and other.missing,
        )

    @cached_property
    def alternatives(self) -> list[str]:
        name, literal = self.subject.name, partial(self.subject.spell_threshold, self.attribute)
        parts = [
            f"{name} is not missing"
            if interval == ALL_NUMBERS
            else comparison(name, interval, literal)
            for interval in self.intervals
        ]
        if self.positions:
            parts.append(self.subject.among(self.positions))
        if self.missing:
            parts.append(f"{name} is missing")
        return parts

    @cached_property
    def text(self) -> str:
        return " or ".join(self.alternatives)

    @cached_property
    def term(self) -> str:
        """The text as it must be written beside an "and"."""
        return any_of(self.alternatives, "or")


def comparison(name: str, interval: Interval, literal: Callable[[float], str]) -> str:
    """An interval with at least one end, as mathematics and Python write it."""
    low, high = interval
    if high == math.inf:
        return f"{name} > {literal(low)}"
    return (
        f"{name} <= {literal(high)}"
        if low == -math.inf
        else f"{literal(low)} < {name} <= {literal(high)}"
    )


def any_of(alternatives: Sequence[str], word: str) -> str:
    return alternatives[0] if len(alternatives) == 1 else f"({f' {word} '.join(alternatives)})"
