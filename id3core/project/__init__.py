"""A user's working folder: its config, and the shipped files that it starts from."""
