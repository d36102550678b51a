"""What the columns that are used show of how their file writes numbers and missing values."""

import math
from dataclasses import dataclass, replace

import pyarrow as pa

from id3core.ingest.formats.cells import TEXT_CODES, Cells, as_text, equals
from id3core.ingest.names import name_key
from id3core.ingest.parse.column import ColumnCells
from id3core.ingest.parse.date_styles import looks_like_date
from id3core.ingest.parse.guess import ColumnGuesser
from id3core.ingest.parse.markers import NOT_AVAILABLE_SPELLINGS, ordered_markers
from id3core.ingest.parse.numbers import looks_like_number, unit_in
from id3core.ingest.parse.values import fold, parse_number, unit_as_written
from id3core.ingest.prepare.roles import Roles
from id3core.ingest.settings import ReadSettings

CELLS_SAMPLED = 20_000
MOST_ROWS_SAMPLED = 1_000
MOST_VOTES = 100  # of a column, on the decimal mark


@dataclass(frozen=True)
class Habits:
    settings: ReadSettings
    decimal: str | None
    markers: tuple[str, ...]  # such as NA, if it stands among numbers as well as among categories

    def guesser(self, cells: Cells, at: int) -> ColumnGuesser:
        facts, spec = cells.facts[at], self.settings.spec_for(cells.names[at])
        categorical = [*self.settings.categorical, *(self.settings.ordered or ())]
        is_listed = name_key(spec.name) in map(name_key, categorical)
        markers = () if is_listed else self.markers
        if facts.markers is not None:
            markers = facts.markers
        spec = replace(
            spec,
            case=spec.case or facts.case,
            date_format=facts.date_format or spec.date_format,
            written_name=facts.written_name,
            spellings=tuple((marker, None) for marker in markers),
        )
        return ColumnGuesser(ColumnCells(cells, at, spec.name), spec, self.decimal)


def find_habits(cells: Cells, roles: Roles, settings: ReadSettings) -> Habits:
    n_rows = min(max(20, CELLS_SAMPLED // len(cells.columns)), MOST_ROWS_SAMPLED)
    ordered, words, samples = [], [], []
    for at, column in enumerate(cells.columns):
        if at in roles.dropped or at == roles.group or column.type not in (TEXT_CODES, pa.string()):
            continue
        markers = map(fold, ordered_markers(settings.spec_for(cells.names[at])))
        sample = set(map(fold, set(as_text(column[:n_rows]).to_pylist()))).difference(markers)
        may_be_ordered = bool(sample) and roles.kinds.get(at) != "categorical"
        if may_be_ordered and all(map(looks_like_date, sample)):
            ordered.append(column)
        elif may_be_ordered and all(map(looks_like_number, sample)):
            ordered.append(column)
            samples.append(sample)
        else:
            words.append(column)
    among_words = {
        text.strip()
        for column in words
        for text in column.filter(equals(column, *NOT_AVAILABLE_SPELLINGS)).unique().to_pylist()
    }
    shown = [
        marker
        for marker in sorted(among_words)
        if any(equals(column, marker).any() for column in ordered)
    ]
    return Habits(settings, _decimal_mark(samples), tuple(shown))


def _decimal_mark(samples: list[set[str]]) -> str | None:
    """The mark, if some columns can be read only with it, and none only with the other."""
    needed = set()
    for sample in samples:
        marked = sorted(text for text in sample if "." in text or "," in text)
        marked = marked[:: max(1, len(marked) // MOST_VOTES)]
        unit = unit_as_written(unit_in(marked[0])) if marked else ""
        fitting = [
            mark
            for mark in ".,"
            if not any(math.isnan(parse_number(text, mark, unit)) for text in marked)
        ]
        if len(fitting) == 1:
            needed.add(fitting[0])
    return needed.pop() if len(needed) == 1 else None
