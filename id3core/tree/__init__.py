"""Flat node arrays, and the kernels that grow, prune and walk them."""
