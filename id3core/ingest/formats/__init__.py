"""From bytes to cells: delimited text, workbooks, Parquet and ARFF."""
