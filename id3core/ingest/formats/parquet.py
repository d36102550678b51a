"""Read a Parquet file. Its row numbers stand in for lines."""

from base64 import b64decode
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from id3core.errors import InputError
from id3core.ingest.formats.cells import Cells, Layout, Request, from_arrow, in_one_file, reader_of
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
    names, categorical = table.column_names, _categorical_columns(parquet)
    columns, facts = [], []
    for name, typed in zip(names, table.columns, strict=True):
        try:
            column, known = from_arrow(typed)
        except pa.ArrowException as error:
            raise InputError(
                f'{file}: the column "{name}" is of type {typed.type}, which is not text, numbers '
                "or dates. Save the file without it."
            ) from error
        columns.append(column)
        facts.append(replace(known, kind="categorical") if name in categorical else known)
    origin = in_one_file(np.arange(1, table.num_rows + 1))
    return Cells([file], names, columns, facts, origin, Layout("parquet"), notes)


def _categorical_columns(parquet: pyarrow.parquet.ParquetFile) -> set[str]:
    """Arrow restores only the categoricals that hold text, but the schema that it saved has all."""
    saved = (parquet.metadata.metadata or {}).get(b"ARROW:schema")
    schema = pa.ipc.read_schema(pa.py_buffer(b64decode(saved))) if saved else parquet.schema_arrow
    return {field.name for field in schema if pa.types.is_dictionary(field.type)}
