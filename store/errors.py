"""Errors whose message is a sentence for the user."""


class StoreError(Exception):
    """Data could not be read, downloaded or kept."""


class ReadError(StoreError):
    """A file is in a known format, but cannot be read."""


class UnrecognisedFile(StoreError):
    """A file holds no hockey data that we read. The message says what it is instead."""


class DatabaseError(StoreError):
    """The database cannot be opened or written."""
