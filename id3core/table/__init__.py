"""A table in memory: its columns, their specs, its splits, and how it is written."""
