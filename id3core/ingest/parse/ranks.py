"""Put a column's categories in the order of rank that the user or the file gives."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from id3core.errors import did_you_mean, setting
from id3core.ingest.parse.categories import category_key, recoded
from id3core.ingest.parse.column import ColumnCells, Parsed
from id3core.ingest.parse.markers import category_markers
from id3core.ingest.parse.values import tidy
from id3core.wording import all_quoted


def ranked(parsed: Parsed, order: Sequence[str], cells: ColumnCells) -> Parsed:
    """Categories keep the file's spelling. Those that no row has keep their place in the order."""
    column, spec = parsed.column, parsed.column.spec
    markers = {category_key(text, spec.case) for text in category_markers(spec, spec.values)}
    by_key = {category_key(text, spec.case): tidy(text) for text in order}
    found = {category_key(value, spec.case): value for value in column.values}
    if unlisted := [value for key, value in found.items() if key not in by_key]:
        value = unlisted[0]
        raise cells.fault(
            int(np.argmax(column.data == column.values.index(value))),
            f"holds {all_quoted(unlisted, 5)}, but its order has only {all_quoted(order)}."
            f"{did_you_mean(value, order)} List every value under `ordered`; or, if it means no "
            f"value, set {setting('missing', [value])}.",
        )
    values = [
        found.get(key, text) for key, text in by_key.items() if key in found or key not in markers
    ]
    note = f'Read "{spec.name}" as ordered, from the lowest: {all_quoted(values)}.'
    if absent := [value for value in values if value not in column.values]:
        note += f" No row has {all_quoted(absent, 5)}."
    in_order = recoded(replace(spec, is_ordered=True), column.values, column.data, values)
    return Parsed(in_order, [*parsed.notes, note])
