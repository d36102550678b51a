"""Figures, and the page that holds a whole run. Apart, so that a new page redraws nothing."""
