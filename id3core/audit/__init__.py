"""Make a run's files again, each from those before it, and say where they disagree."""
