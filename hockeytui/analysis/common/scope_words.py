"""Which games, plays and strength a card counts, and how its words name them."""

from collections.abc import Iterable

from hockeytui.core.filters import FILTERS, SCOPE_FILTERS, Filters
from hockeytui.core.library import Library
from hockeytui.core.seasons import describe_seasons
from models.metrics import get_metric
from store.db.catalogue import SeasonEntry

AT_STRENGTH = {
    "all": "at all strengths",
    "5v5": "at 5v5",
    "pp": "on the power play",
    "sh": "short-handed",
    "ev": "at even strength",
}
STRENGTH_NAMES = {
    "all": "all strengths",
    "5v5": "5v5",
    "pp": "power play",
    "sh": "short-handed",
    "ev": "even strength",
}


def usual_strength(entries: Iterable[SeasonEntry]) -> str:
    """Figures over all strengths mostly tell who plays on the power play, but may be all that there is."""
    return "5v5" if any(entry.games_with_ice_time for entry in entries) else "all"


def scope_details(library: Library, filters: Filters, with_model: bool = True) -> list[str]:
    """The seasons, the model and the strength, and then every filter that narrows the figures."""
    details = [describe_seasons(library.entries(filters))]
    if with_model:
        details.append(get_metric(filters.model).label)
    details.append(STRENGTH_NAMES[filters.strength])
    for name, value in filters.given().items():
        if name in (*SCOPE_FILTERS, "as_of") and FILTERS[name].badge:
            details.append(FILTERS[name].badge.format(value))
    return details
