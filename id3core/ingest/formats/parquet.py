"""Read a Parquet file. Its row numbers stand in for lines."""

from base64 import b64decode
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet

from id3core.errors import InputError
from id3core.ingest.formats.cells import (
    Cells,
    Layout,
    Request,
    as_text,
    from_arrow,
    in_one_file,
    reader_of,
)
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
        if name in categorical and categorical[name].ordered:
            if pa.types.is_dictionary(typed.type) and _lacks_dictionary(about, name):
                notes.append(
                    f'The file does not hold the order of "{name}"; `ordered` can give it.'
                )
            else:
                known = replace(known, order=_order(typed))
        facts.append(replace(known, kind="categorical") if name in categorical else known)
    origin = in_one_file(np.arange(1, table.num_rows + 1))
    return Cells([file], names, columns, facts, origin, Layout("parquet"), notes)


def _categorical_columns(parquet: pyarrow.parquet.ParquetFile) -> dict[str, pa.DictionaryType]:
    """Arrow restores only the categoricals that hold text, but the schema that it saved has all."""
    saved = (parquet.metadata.metadata or {}).get(b"ARROW:schema")
    schema = pa.ipc.read_schema(pa.py_buffer(b64decode(saved))) if saved else parquet.schema_arrow
    return {field.name: field.type for field in schema if pa.types.is_dictionary(field.type)}


def _lacks_dictionary(about: pyarrow.parquet.FileMetaData, name: str) -> bool:
    """Without one in the file, Arrow lists the categories as the rows happen to come."""
    row_groups = map(about.row_group, range(about.num_row_groups))
    chunks = (group.column(at) for group in row_groups for at in range(group.num_columns))
    return any(each.path_in_schema == name and not each.has_dictionary_page for each in chunks)


def _order(column: pa.ChunkedArray) -> tuple[str, ...]:
    """The categories of an ordered categorical, from the lowest."""
    if pa.types.is_dictionary(column.type):
        categories = column.combine_chunks().dictionary
    else:  # Arrow cannot restore the order of numbers or dates, which have one of their own
        categories = column.unique().drop_null().sort()
    texts, _ = from_arrow(pa.chunked_array([categories]))
    return tuple(as_text(texts).to_pylist())
