"""From a source to a table: `fetch`, then `formats`, `parse` and `prepare`."""
