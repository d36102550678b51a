"""From a file of any format to named columns of cells, with the source line of every row."""
