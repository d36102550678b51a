"""The figures, drawn from the findings alone."""
