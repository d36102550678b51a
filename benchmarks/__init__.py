"""Measurements beside other single-tree learners, which the package itself never needs."""
