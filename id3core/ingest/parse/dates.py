"""Read a column of dates as seconds since 1970, or of times as seconds since midnight."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow as pa

from id3core.errors import setting
from id3core.ingest.parse import CellError
from id3core.ingest.parse.date_styles import STYLES, UNMISTAKABLE, formats_of, looks_like_date
from id3core.ingest.parse.numbers import Numbers, are_missing, folded
from id3core.ingest.parse.values import ISO, fold, parse_date, parse_time
from id3core.table.spec import ColumnSpec
from id3core.wording import quoted


def read_times(spellings: pa.Array, spec: ColumnSpec) -> Numbers:
    present = ~are_missing(folded(spellings), spec)
    seconds = [parse_time(fold(text)) for text in spellings.filter(present).to_pylist()]
    return _numbers(present, replace(spec, date_format=None), np.array(seconds))


def read_dates(spellings: pa.Array, spec: ColumnSpec) -> Numbers:
    """By the spec's format. Only if no date fits it may all be in another that is unmistakable."""
    present = ~are_missing(folded(spellings), spec)
    texts, style = spellings.filter(present), spec.date_format or ISO
    seconds = _read_all(texts, style)
    if len(texts) and np.isnan(seconds).all() and looks_like_date(texts[0].as_py()):
        for other in _styles_that_fit(texts[:1], (ISO, *UNMISTAKABLE)):
            if not np.isnan(in_other := _read_all(texts, other)).any():
                seconds, style = in_other, other
                break
    return _numbers(present, replace(spec, date_format=style), seconds)


def guess_dates(spellings: pa.Array, spec: ColumnSpec) -> Numbers:
    """By the format that explains most dates."""
    present = ~are_missing(folded(spellings), spec)
    texts = spellings.filter(present)
    if (seconds := _read_iso(texts)) is not None:
        return _numbers(present, replace(spec, date_format=ISO), seconds)
    sample = pa.array([*filter(looks_like_date, texts[:100].to_pylist())][:3], pa.string())
    readings = {
        style: _read_all(texts, style) for style in (ISO, *_styles_that_fit(sample, STYLES))
    }
    best, *others = sorted(readings, key=lambda style: np.isnan(readings[style]).sum())
    for other in others:
        differ = readings[other] != readings[best]
        if differ.any() and not np.isnan(readings[other]).any():
            first = int(differ.argmax())
            raise CellError(
                int(np.flatnonzero(present)[first]),
                f"holds {quoted(texts[first].as_py().strip())}, and no date in it shows which "
                f"part is the day. Set {setting('date_format', best)} or "
                f"{setting('date_format', other)}.",
            )
    return _numbers(present, replace(spec, date_format=best), readings[best])


def _styles_that_fit(sample: pa.Array, styles: tuple[str, ...]) -> list[str]:
    return [style for style in styles if not np.isnan(_read_all(sample, style)).all()]


def _numbers(present: np.ndarray, spec: ColumnSpec, seconds: np.ndarray) -> Numbers:
    values = np.full(len(present), np.nan)
    values[present] = seconds
    return Numbers(spec, values, present & np.isnan(values))


def _read_iso(texts: pa.Array) -> np.ndarray | None:
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            texts.slice(0, 100).cast(pa.timestamp("us", zone))
            return texts.cast(pa.timestamp("us", zone)).cast(pa.int64()).to_numpy() / 1e6
    return None


def _read_all(texts: pa.Array, style: str) -> np.ndarray:
    if style == ISO and (seconds := _read_iso(texts)) is not None:
        return seconds
    formats, first = formats_of(style), texts[0].as_py() if len(texts) else ""
    formats.sort(key=lambda form: bool(np.isnan(parse_date(first, [form]))))  # the likeliest first
    return np.array([parse_date(text, formats) for text in texts.to_pylist()], np.float64)
