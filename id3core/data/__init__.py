"""From a source to a table: download, read, prepare, bin and split."""
