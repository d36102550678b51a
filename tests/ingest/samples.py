"""Build small files, and see tables as plain values."""

import io
import math
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from id3core.table.write import write_columns

CASES = Path(__file__).parents[1] / "fixtures/cases"


def values(column):
    if column.kind == "categorical":
        return [None if code < 0 else column.values[code] for code in column.data]
    return [None if math.isnan(number) else number for number in column.data.tolist()]


def contents(table):
    return {column.name: values(column) for column in (table.target, *table.attributes)}


def as_csv(columns):
    buffer = io.BytesIO()
    write_columns(buffer, columns)
    return buffer.getvalue().decode()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def one_column(cells, name="x"):
    """A table of these cells and a target, y."""
    return f"{name},y\n" + "".join(f'"{cell}",{"NY"[at % 2]}\n' for at, cell in enumerate(cells))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def parquet(columns):
    buffer = io.BytesIO()
    pq.write_table(pa.table(columns), buffer)
    return buffer.getvalue()


def open_document(rows):
    """An .ods workbook of one sheet, whose cells are all text."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = (f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    sheet = f'<table:table table:name="a">{"".join(lines)}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{sheet}</office:spreadsheet>",
        }
    )


def customers_by_month(spell):
    """300 customers in 8 months, each with a class that nothing predicts."""
    random, customer = np.random.default_rng(0), np.repeat(np.arange(300), 8)
    columns = {
        "customer_id": [*map(spell, customer)],
        "month": np.tile(np.arange(8), 300),
        "income": random.normal(size=300)[customer],
        "y": random.choice(["yes", "no"], 300)[customer],
    }
    return pd.DataFrame(columns)
