"""Errors whose message is a sentence for the user."""


class ModelError(Exception):
    """A model cannot be fitted to these games, or with these settings."""
