"""Read a column by the spec that training gave it. A cell that does not fit is an error."""

from dataclasses import replace
from typing import Literal

import pyarrow as pa

from id3core.ingest.parse.categories import lookups, respelling_notes, with_unseen
from id3core.ingest.parse.column import ColumnCells, Parsed
from id3core.ingest.parse.dates import read_dates, read_times
from id3core.ingest.parse.numbers import Numbers, Readings
from id3core.ingest.parse.values import OTHER_MARK, read_category
from id3core.table.spec import ColumnSpec

# The user gave the decimal mark for this file; or training had it; or training had it, but this
# file seems to come from another program.
Trust = Literal["given", "learned", "doubted"]


def read_column(cells: ColumnCells, spec: ColumnSpec, trust: Trust = "learned") -> Parsed:
    if spec.kind == "categorical":
        return _categories(cells, spec)
    if spec.kind == "numeric":
        return Parsed(cells.checked(_numbers(cells, spec, trust)))
    read = read_dates if spec.kind == "date" else read_times
    spec = replace(spec, date_format=cells.facts.date_format or spec.date_format)
    return Parsed(cells.checked(cells.by_spelling(lambda texts: read(texts, spec))))


def _categories(cells: ColumnCells, spec: ColumnSpec) -> Parsed:
    spellings, codes = cells.coded()
    texts, known = spellings.to_pylist(), lookups(spec)
    labels = [read_category(text, *known) for text in texts]
    return Parsed(with_unseen(spec, labels, codes), respelling_notes(spec.name, texts, labels))


def _numbers(cells: ColumnCells, spec: ColumnSpec, trust: Trust) -> Numbers:
    if cells.facts.has_stored_fractions:
        spec, trust = replace(spec, decimal="."), "given"
    mark, is_doubted = spec.decimal or ".", trust == "doubted" or spec.decimal is None
    point_is_usual = mark == "." and cells.point_is_usual

    def read(texts: pa.Array) -> Numbers:
        readings, other = Readings(texts, spec), OTHER_MARK[mark]
        if trust != "given" and not readings.evidence(mark):
            is_unmistakably_other = readings.evidence(other) and not readings.is_ambiguous
            if is_unmistakably_other:
                return readings.numbers(other)
            if is_doubted and readings.all_fit(mark):
                readings.refuse_ambiguous(point_is_usual)
        return readings.numbers(mark)

    point_is_sure = point_is_usual or (mark == "." and not is_doubted)
    return cells.plain_numbers(spec, point_is_sure) or cells.by_spelling(read)
