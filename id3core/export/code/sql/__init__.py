"""The tree as one SQL expression."""
