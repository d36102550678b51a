"""The one self-contained page that holds a whole run."""
