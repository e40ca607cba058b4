"""Errors whose message is a sentence for the user."""


class StoreError(Exception):
    """Data could not be read, downloaded or kept."""


class ReadError(StoreError):
    """A file is in a known format, but cannot be read."""


class UnrecognisedFile(StoreError):
    """A file holds no hockey data that we read. The message says what it is instead."""


class DatabaseError(StoreError):
    """The database cannot be opened or written."""


class LimitError(ReadError):
    """A file is far larger, or more deeply packed, than any real season."""


class DownloadError(StoreError):
    """A download cannot go on. What arrived before it stopped has been kept."""

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(f"{cause} {advice}".rstrip())
        self.cause = cause


class Unreachable(DownloadError):
    """No connection to the service can be made."""


class Offline(Unreachable):
    """The network does not lead to the service."""


class Untrusted(Unreachable):
    """The service's certificate is not one that this computer trusts."""


class Refused(DownloadError):
    """The service does not want our requests."""


class Unavailable(DownloadError):
    """The service answers, but fails to serve a page."""


class Absent(Unavailable):
    """The service does not have a page, or has nothing in it."""


class ChangedReply(DownloadError):
    """A reply is not in the shape that we know."""
