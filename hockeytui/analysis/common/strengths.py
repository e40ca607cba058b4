"""The strength at which a card opens, and how its sentences name one."""

from collections.abc import Iterable

from store.db.catalogue import SeasonEntry

AT_STRENGTH = {"all": "at all strengths", "5v5": "at 5v5", "pp": "on the power play", "sh": "short-handed"}


def usual_strength(entries: Iterable[SeasonEntry]) -> str:
    """Figures over all strengths mostly tell who plays on the power play, but may be all that there is."""
    return "5v5" if any(entry.games_with_ice_time for entry in entries) else "all"
