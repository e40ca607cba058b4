"""The parts of a brief that skaters and goalies share."""

import pandas as pd

from hockeytui.analysis.careers import career_layout as layout
from hockeytui.analysis.careers.career import RatedSeason, career_table, comparables
from hockeytui.analysis.ratings.stored_ratings import whole_season_notices
from hockeytui.core.brief import Figure, Listing
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library

_CAVEAT = (
    "Brackets and ± are 90% intervals. Ratings and values are estimates that remember earlier seasons. "
    "A projection keeps the present role."
)
_NO_AGE = "No birth date is known, so the projection has no ageing, and comparables are of any age."
# The page draws the intervals properly, so its table has no need of them in text.
_IN_TEXT_ONLY = "interval_picture"


def career_parts(library: Library, filters: Filters, rated: RatedSeason) -> list[Listing | Figure]:
    """Nothing where the ratings could not be fitted."""
    if rated.view.frame("ratings", "rating_profiles") is None:
        return []
    career = layout.with_pictures(career_table(library, filters, rated.player["player_id"]))
    if career.empty:
        return []
    on_screen = layout.GOALIE_COLUMNS if rated.is_goalie else layout.SKATER_COLUMNS
    columns = [name for name in on_screen if name != _IN_TEXT_ONLY]
    parts: list[Listing | Figure] = [Listing("career", "Career", career, columns, layout.HEADINGS)]
    parts += map(Figure, layout.season_rankings(career))
    if not rated.is_goalie:
        note = "goals over a replacement"
        parts.append(Listing("value", "Value by part", career, layout.VALUE_COLUMNS, layout.HEADINGS, note))
    return parts


def comparables_listings(library: Library, filters: Filters, rated: RatedSeason) -> list[Listing]:
    if rated.profile is None:
        return []
    table = comparables(library, filters, rated.player["player_id"])
    note = "most alike at the same age" if pd.notna(rated.profile["age"]) else "most alike"
    return [
        Listing("comparables", "Comparables", table, layout.COMPARABLE_COLUMNS[:-1], layout.HEADINGS, note)
    ]


def career_caveats(filters: Filters, rated: RatedSeason) -> list[str]:
    if rated.profile is None:
        return []
    unknown_age = [_NO_AGE] if pd.isna(rated.profile["age"]) else []
    return [_CAVEAT, *unknown_age, *whole_season_notices(filters)]
