"""Exports that predict: SQL and Python."""
