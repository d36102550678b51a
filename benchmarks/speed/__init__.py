"""The speed benchmark: every feature, through every interface, beside its peers."""
