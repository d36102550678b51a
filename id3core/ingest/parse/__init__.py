"""From cells to columns of categories, numbers and dates."""
