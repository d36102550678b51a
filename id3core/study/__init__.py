"""Learning curves, their statistics, and the files that record them."""
