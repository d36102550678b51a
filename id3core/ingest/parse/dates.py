"""Read dates and times as seconds since 1970. A time with no zone is taken as UTC."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import product

import numpy as np
import pyarrow as pa

from id3core.ingest.parse import CellError
from id3core.ingest.parse.numbers import Numbers, are_missing, folded
from id3core.wording import quoted

ISO = "ISO 8601"
_DATES = (
    *(f"%Y{mark}%m{mark}%d" for mark in "-/."),
    *(
        mark.join([*order, year])
        for mark, order, year in product("/-.", (("%d", "%m"), ("%m", "%d")), ("%Y", "%y"))
        if (mark, order[0]) != (".", "%m") and (mark, year) != (".", "%y")
    ),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y"),
    "%Y-%m",
)
_TIMES = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
_MONTH = "(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*"
_SHAPE = re.compile(
    rf"(\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d\d?[ -]{_MONTH}[ -]\d+|{_MONTH} \d\d?,? \d{{4}}"
    r"|(19|20)\d\d-(0[1-9]|1[0-2])$)($|[ t]\d)",
    re.IGNORECASE,
)


def looks_like_date(text: str) -> bool:
    return bool(_SHAPE.match(text.strip()))


def read_dates(spellings: pa.Array, markers: Sequence[str], preferred: str | None) -> Numbers:
    """Read with the format that explains most values; it is returned as the style."""
    present = ~are_missing(folded(spellings), markers)
    texts = spellings.filter(present)
    seconds, style = _read_iso(texts) if preferred in (None, ISO) else None, ISO
    if seconds is None:
        seconds, style = _read_any(texts.to_pylist(), preferred, np.flatnonzero(present))
    values = np.full(len(spellings), np.nan)
    values[present] = seconds
    return Numbers(values, present & np.isnan(values), style)


def _read_iso(texts: pa.Array) -> np.ndarray | None:
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            texts.slice(0, 100).cast(pa.timestamp("us", zone))
            return texts.cast(pa.timestamp("us", zone)).cast(pa.int64()).to_numpy() / 1e6
    return None


def _read_any(texts: list[str], preferred: str | None, at: np.ndarray) -> tuple[np.ndarray, str]:
    texts = [" ".join(text.split()) for text in texts]
    if preferred and not np.isnan(seconds := _read_all(texts, preferred)).any():
        return seconds, preferred
    sample = [text for text in texts[:100] if looks_like_date(text)][:3]
    styles = dict.fromkeys([preferred or ISO, ISO, *_DATES])
    readings = {
        style: _read_all(texts, style)
        for style in styles
        if style == (preferred or ISO) or not np.isnan(_read_all(sample, style)).all()
    }
    best, *others = sorted(readings, key=lambda style: np.isnan(readings[style]).sum())
    for other in others:
        differ = readings[other] != readings[best]
        if differ.any() and not np.isnan(readings[other]).any():
            first = int(differ.argmax())
            raise CellError(
                int(at[first]),
                f"holds {quoted(texts[first])}, and no date in it shows which part is the day. "
                f'Set `date_format: "{best}"` or `date_format: "{other}"`.',
            )
    return readings[best], best


def _read_all(texts: list[str], style: str) -> np.ndarray:
    formats = [style + time for time in _TIMES] if style in _DATES else [style]
    return np.array([_seconds(text, formats) for text in texts], np.float64)


def _seconds(text: str, formats: list[str]) -> float:
    for at, form in enumerate(formats):
        with suppress(ValueError, re.error):
            moment = datetime.fromisoformat(text) if form == ISO else datetime.strptime(text, form)
            formats.insert(0, formats.pop(at))  # the next value is most likely of the same form
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return np.nan
