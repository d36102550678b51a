"""The grower. `schedule.grow_tree` is the way in, and docs/architecture.md explains it."""
