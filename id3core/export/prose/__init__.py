"""Exports that people read: the tree as text, and the calculation that grew and pruned it."""
