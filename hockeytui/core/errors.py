"""Errors whose message is a sentence for the user."""

from models.errors import ModelError
from store.errors import StoreError

HOW_TO_GET_GAMES = "Try `hockeytui fetch 2025-26`, `hockeytui import PATH` or --demo."


class QueryError(ValueError):
    """What was asked for is not in the database, or cannot be written."""


class NotFitted(QueryError):
    """A result is needed that the engine has not produced yet."""

    def __init__(self, step: str, season: str) -> None:
        super().__init__(f"{step} has not been fitted for {season}.")
        self.step = step
        self.season = season


class UsageError(ValueError):
    """The command was called wrongly."""


EXPECTED_ERRORS = (QueryError, UsageError, ModelError, StoreError)
