"""Write columns as CSV or Parquet.

CSV needs only numpy and orjson, so that a small job starts quickly. The cells of a column are
padded to one width, the columns are laid side by side, and the padding is taken out.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby, product
from pathlib import Path
from typing import BinaryIO

import numpy as np
import orjson

from id3core.files import StrPath, atomic
from id3core.table.formulas import guard
from id3core.table.intervals import SECONDS_A_DAY, spell
from id3core.table.table import MISSING, Column
from id3core.threads import blocks

# Neither byte occurs in UTF-8. A long cell is held back, so that it does not widen all the others.
_PADDING, _HELD_BACK = b"\xff", b"\xfe"
_WIDEST = 96
_CELLS_A_BATCH = 2**19
_NEEDS_QUOTES = re.compile(r'[",\r\n]')
_NEEDS_CARE = re.compile(r'[",\r\n]|(?:^|\0)[\s\']*(?:[=@]|[+-](?![\d.]+(?:\0|$)))')

# Gives the cells of some rows as fixed-width items, each with a comma in its last byte.
_Writer = Callable[[slice], np.ndarray]


def write_columns(
    destination: StrPath | BinaryIO, columns: Sequence[Column], threads: int = 2
) -> None:
    """Write CSV; or Parquet, to a path that ends in .parquet.

    A numeric column may hold floats, integers, or numerals as fixed-width bytes.
    """
    if not isinstance(destination, str | os.PathLike):
        destination.writelines(_csv_blocks(columns, threads))
        return
    with atomic(destination) as partial, partial.open("wb") as file:
        if Path(destination).suffix.lower() == ".parquet":
            _write_parquet(file, columns)
        else:
            file.writelines(_csv_blocks(columns, threads))


def _csv_blocks(columns: Sequence[Column], threads: int) -> Iterator[bytes]:
    yield b",".join(_encoded([column.name for column in columns])) + b"\n"
    rows = len(columns[0].data)
    if any(len(column.data) != rows for column in columns):
        raise ValueError("the columns differ in length")
    if not rows:
        return
    writers = _writers(columns, rows)
    step = max(2048, _CELLS_A_BATCH // len(columns))
    batches = blocks(rows, step)
    # Unlike `spread`, a pool goes on formatting while the caller writes what is ready.
    with ThreadPoolExecutor(threads) as pool:
        # A few batches at a time, so that a slow reader of a pipe does not fill the memory.
        for some in blocks(len(batches), 8 * threads):
            yield from pool.map(lambda b: _csv_rows(writers, b, len(columns)), batches[some])


class _Categories:
    """Formats neighbouring categorical columns at once, from a table of their combinations."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self._columns = columns
        choices = [[b"", *_encoded(_texts(column))] for column in columns]
        texts = list(map(b",".join, product(*choices)))
        self.long = {at: text for at, text in enumerate(texts) if len(text) > _WIDEST}
        for at in self.long:
            texts[at] = _HELD_BACK
        lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        self._cells = _padded(b"".join(texts), np.cumsum(lengths) - lengths, lengths)

    def codes(self, batch: slice) -> np.ndarray:
        codes = np.zeros(len(self._columns[0].data[batch]), np.int32)
        for column in self._columns:
            codes *= len(column.values) + 1
            codes += column.data[batch]
            codes -= MISSING
        return codes

    def __call__(self, batch: slice) -> np.ndarray:
        return self._cells.take(self.codes(batch))


def _writers(columns: Sequence[Column], rows: int) -> list[_Writer]:
    writers: list[_Writer] = []
    for categorical, run in groupby(columns, lambda column: column.kind == "categorical"):
        if categorical:
            writers += map(_Categories, _bundles(run, rows))
        else:
            writers += map(_ordered, run)
    return writers


def _bundles(columns: Iterable[Column], rows: int) -> Iterator[list[Column]]:
    """Runs of columns with few enough combinations of values to format them all beforehand."""
    bundle: list[Column] = []
    combinations, width = 1, 0
    for column in columns:
        size, widest = len(column.values) + 1, max(map(len, _texts(column)), default=0) + 1
        if bundle and (combinations * size > rows // 100 or width + widest > _WIDEST):
            yield bundle
            bundle, combinations, width = [], 1, 0
        bundle.append(column)
        combinations, width = combinations * size, width + widest
    yield bundle


def _ordered(column: Column) -> _Writer:
    data = column.data
    if data.dtype.kind == "S":
        return lambda batch: _numerals(data[batch])
    if column.kind == "date":
        unit = _date_unit(data)
        return lambda batch: _dates(data[batch], unit)
    if (span := _small_whole_span(data)) is None:
        return lambda batch: _numbers(data[batch])
    cells = _numbers(np.append(np.arange(span.start, span.stop), np.nan))
    start, gap = np.float64(span.start), len(span)
    return lambda batch: cells.take(np.fmin(data[batch] - start, gap).astype(np.intp))


def _csv_rows(writers: Sequence[_Writer], batch: slice, width: int) -> bytes:
    cells = [writer(batch) for writer in writers]
    rows = np.empty(len(cells[0]), [("", column.dtype) for column in cells])
    for name, column in zip(rows.dtype.names or (), cells, strict=True):
        rows[name] = column
    grid = rows.view(np.uint8).reshape(len(rows), -1)
    grid[:, -1] = ord("\n")
    padded = grid.ravel()
    text = padded[padded != ord(_PADDING)].tobytes()  # unlike bytes.translate, this frees the GIL
    if width == 1:  # a row with no text at all would be taken for a blank line
        text = re.sub(rb'("[^"]*")|(?<![^\n])\n', lambda found: found[1] or b'""\n', text)
    if _HELD_BACK not in text:
        return text
    holders = [writer for writer in writers if isinstance(writer, _Categories) and writer.long]
    codes = zip(*(writer.codes(batch).tolist() for writer in holders), strict=True)
    held = (
        writer.long[code]
        for row in codes
        for writer, code in zip(holders, row, strict=True)
        if code in writer.long
    )
    return re.sub(_HELD_BACK, lambda _: next(held), text)


def _texts(column: Column) -> list[str]:
    return [
        spell(value, "numeric") if isinstance(value, float) else str(value)
        for value in column.values
    ]


def _encoded(texts: Sequence[str]) -> list[bytes]:
    if _NEEDS_CARE.search("\0".join(texts)):
        texts = [
            '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
            for text in map(guard, texts)
        ]
    return list(map(str.encode, texts))


def _padded(text: bytes, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Copy a fixed number of bytes from each start, and pad over what is not the cell's own."""
    width = int(lengths.max()) + 1
    windows: np.ndarray = np.ndarray(len(text) + 1, f"V{width}", text + bytes(width), strides=1)
    cells = windows[starts]
    grid = cells.view(np.uint8).reshape(-1, width)
    grid |= np.triu(np.full((width, width), ord(_PADDING), np.uint8)).take(lengths, axis=0)
    grid[:, -1] = ord(",")
    return cells


def _small_whole_span(data: np.ndarray) -> range | None:
    """The range of a long column of whole numbers, if formatting each of them once is quicker."""
    if len(data) < 1000 or np.any(data[:100] > np.floor(data[:100])):
        return None
    low, high = float(np.fmin.reduce(data)), float(np.fmax.reduce(data))
    if not high - low < len(data) / 4 or max(-low, high) > 2**52:
        return None
    if data.dtype.kind == "f" and np.any(data > np.floor(data)):
        return None
    return range(int(low), int(high) + 1)


def _numbers(data: np.ndarray) -> np.ndarray:
    data = data + 0.0 if data.dtype.kind == "f" else data + 0  # contiguous, and with no -0
    text = orjson.dumps(data, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1] + b","
    if data.dtype.kind == "f":
        if np.isinf(data).any():  # orjson writes null for these, as for NaN
            names = iter([b"" if np.isnan(x) else b"%f" % x for x in data[~np.isfinite(data)]])
            text = re.sub(b"null", lambda _: next(names), text)
        if b"n" in text:
            text = text.replace(b"null", b"")
        if np.any(data == np.floor(data)):
            text = text.replace(b".0,", b",")
    return _split(text)


def _numerals(data: np.ndarray) -> np.ndarray:
    starts = np.arange(len(data)) * data.itemsize
    return _padded(data.tobytes(), starts, np.strings.str_len(data))


def _date_unit(seconds: np.ndarray) -> str:
    present = seconds[~np.isnan(seconds)]
    return "us" if np.any(present % 1) else "s" if np.any(present % SECONDS_A_DAY) else "D"


def _microseconds(seconds: np.ndarray) -> np.ndarray:
    return np.round(np.nan_to_num(seconds) * 1e6).astype(np.int64)


def _dates(seconds: np.ndarray, unit: str) -> np.ndarray:
    moments = _microseconds(seconds).view("datetime64[us]").astype(f"datetime64[{unit}]")
    texts = np.where(np.isnan(seconds), "", np.datetime_as_string(moments))
    return _split(",".join(texts.tolist()).encode() + b",")


def _split(text: bytes) -> np.ndarray:
    """Padded cells from values that each end in a comma."""
    ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord(","))
    lengths = np.diff(ends, prepend=-1) - 1
    return _padded(text, ends - lengths, lengths)


def _write_parquet(file: BinaryIO, columns: Sequence[Column]) -> None:
    import pyarrow as pa
    import pyarrow.parquet

    from id3core.table.arrays import from_numpy, from_texts

    def array(column: Column) -> pa.Array:
        if column.kind == "categorical":
            codes = from_numpy(column.data.astype(np.int32), column.data != MISSING)
            return pa.DictionaryArray.from_arrays(codes, from_texts(_texts(column)))
        if column.data.dtype.kind == "S":
            return from_texts(column.data.astype(str).tolist())
        present = ~np.isnan(column.data)
        if column.kind == "date":
            return from_numpy(_microseconds(column.data), present).cast(pa.timestamp("us"))
        return from_numpy(column.data, present)

    table = pa.Table.from_arrays([*map(array, columns)], [column.name for column in columns])
    # Without Arrow's own schema, readers see plain text where this has dictionaries.
    pyarrow.parquet.write_table(table, file, compression="zstd", store_schema=False)
