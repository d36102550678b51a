"""The figures and tables for a paper, as PDF and LaTeX."""
