"""What surrounds a run of the workflow: its config, its jobs and its folder."""
