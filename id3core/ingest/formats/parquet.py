"""Read a Parquet file. Its row numbers stand in for lines."""

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from id3core.errors import InputError
from id3core.ingest.formats.cells import Cells, Layout, Request, as_text, in_one_file, reader_of
from id3core.ingest.limits import check_columns, check_unpacked_bytes


def read_parquet(content: bytes, file: str, request: Request) -> Cells:
    pa.set_cpu_count(request.threads)
    try:
        parquet = pyarrow.parquet.ParquetFile(reader_of(content))
        about = parquet.metadata
        check_columns(about.num_columns, file)
        check_unpacked_bytes(about.num_rows * about.num_columns * 8, file)
        table = parquet.read(use_threads=request.threads > 1)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{file}: not readable as Parquet ({error}). Get a fresh copy.") from error
    index = [name for name in table.column_names if name.startswith("__index_level_")]
    notes = ["Left out the row index that pandas saved."] if index else []
    table = table.drop_columns(index)
    names = table.column_names
    columns = [_cells(*named, file) for named in zip(names, table.columns, strict=True)]
    declared = frozenset(
        at for at, type_ in enumerate(table.schema.types) if pa.types.is_dictionary(type_)
    )
    origin = in_one_file(np.arange(1, table.num_rows + 1))
    return Cells(
        [file],
        names,
        columns,
        origin,
        Layout("parquet"),
        notes,
        declared,
        has_stored_fractions=True,
    )


def _cells(name: str, column: pa.ChunkedArray, file: str) -> pa.ChunkedArray:
    if pa.types.is_integer(column.type) or column.type == pa.float64():
        return column
    try:
        # By way of text, a float32 0.1 becomes 0.1 rather than 0.10000000149.
        return as_text(column.cast(pa.string()))
    except pa.ArrowException as error:
        raise InputError(
            f'{file}: the column "{name}" is of type {column.type}, which is not text, numbers '
            "or dates. Save the file without it."
        ) from error
