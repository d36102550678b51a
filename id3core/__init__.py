"""Study and use a single decision tree."""
