"""A club's own sheets."""
