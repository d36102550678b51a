"""Exports that people read: the tree as text, and the calculation at each node."""
