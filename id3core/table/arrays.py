"""Move values between numpy and Arrow by their buffers.

`pyarrow.array`, `pyarrow.scalar` and `Array.to_numpy` all import pandas, which takes longer than
reading a small table.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

_DTYPES = {pa.float64(): np.float64, pa.int64(): np.int64, pa.int32(): np.int32}


def from_texts(texts: Sequence[str]) -> pa.Array:
    encoded = list(map(str.encode, texts))
    offsets = np.zeros(len(encoded) + 1, np.int64)
    np.cumsum(np.fromiter(map(len, encoded), np.int64, len(encoded)), out=offsets[1:])
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(encoded), buffers).cast(pa.string())


def from_numpy(values: np.ndarray, valid: np.ndarray | None = None) -> pa.Array:
    data = _bits(values) if values.dtype == bool else pa.py_buffer(np.ascontiguousarray(values))
    buffers = [None if valid is None else _bits(valid), data]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def to_numpy(array: pa.Array | pa.ChunkedArray, null: float = 0) -> np.ndarray:
    """Booleans, float64, int64 or int32, read-only, with `null` where there is no value."""
    if isinstance(array, pa.ChunkedArray):
        chunks = array.chunks or [pa.nulls(0, array.type)]
        array = chunks[0] if len(chunks) == 1 else pa.concat_arrays(chunks)
    data = array.buffers()[1] or b""
    values: np.ndarray
    if array.type == pa.bool_():
        values = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").view(bool)
    else:
        values = np.frombuffer(data, _DTYPES[array.type], array.offset + len(array))
    values = values[array.offset : array.offset + len(array)]
    if array.null_count:
        return np.where(to_numpy(array.is_valid()), values, values.dtype.type(null))
    return values


def reader_of(content: bytes) -> pa.BufferReader:
    """A reader of a copy in Arrow's own memory.

    Arrow's threads let go of their input after a read has returned. If Python owns it and is
    exiting by then, the process aborts.
    """
    buffer = pa.allocate_buffer(len(content))
    np.frombuffer(buffer, np.uint8)[:] = np.frombuffer(content, np.uint8)
    return pa.BufferReader(buffer)


def _bits(flags: np.ndarray) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))
