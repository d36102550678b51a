"""From columns to a table to learn from, or to rows to predict."""
