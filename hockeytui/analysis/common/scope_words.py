"""Which games and plays a card counts, for the line under its title."""

from hockeytui.core.filters import FILTERS, SCOPE_FILTERS, Filters
from hockeytui.core.library import Library
from hockeytui.core.seasons import describe_seasons
from models.metrics import get_metric


def scope_details(library: Library, filters: Filters, with_model: bool = True) -> list[str]:
    """The seasons, the model and the strength, and then every filter that narrows the figures."""
    details = [describe_seasons(library.entries(filters))]
    if with_model:
        details.append(get_metric(filters.model).label)
    details.append("all strengths" if filters.strength == "all" else filters.strength)
    for name, value in filters.given().items():
        if name in (*SCOPE_FILTERS, "as_of") and FILTERS[name].badge:
            details.append(FILTERS[name].badge.format(value))
    return details
