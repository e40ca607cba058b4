"""Each player's nearest comparables at the same age, and what they did next."""

import pandas as pd

from hockeytui.analysis.ratings.stored_ratings import stored_frame
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.measures import whole_numbers
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from hockeytui.core.table import BY_NAME, CHOSEN_MODEL, Table


def comparables_of(view: SeasonView) -> pd.DataFrame:
    """Up to five rows for each player_id of the season, nearest first."""

    def compute() -> pd.DataFrame:
        from models.ratings.comparables import nearest_comparables

        earlier = stored_frame(view, "past_profiles")
        # Playoffs are too short to compare, so their players are compared by their regular season.
        if view.entry.key.playoffs and len(earlier):
            own = earlier["season"] == view.entry.key.season
            found = nearest_comparables(earlier[own], earlier[~own])
        else:
            found = nearest_comparables(stored_frame(view, "rating_profiles"), earlier)
        return pd.DataFrame(
            {
                "player_id": found["of_player"].astype("str"),
                "comparable_rank": found["rank"],
                "comparable_id": found["player_id"],
                "comparable": found["name"],
                "comparable_season": found["season"],
                "comparable_age": whole_numbers(found["age"].to_numpy()),
                "comparable_distance": found["distance"],
                "comparable_value_goals": found["value_goals"],
                "comparable_next_value_goals": found["next_value_goals"],
            }
        )

    return view.remember("comparables", compute)


def comparables_table(library: Library, filters: Filters) -> pd.DataFrame:
    view = library.view(filters)
    who = view.players[["player_id", "name", "label", "latest_team", "position", "group"]]
    table = who.rename(columns={"latest_team": "team"}).merge(comparables_of(view), on="player_id")
    table = table.sort_values(["label", "player_id", "comparable_rank"])
    return select_rows(library, labelled(table, [view.entry]), filters)


_TERMS = {
    "comparable_rank": Term("No.", "count", "1 for the nearest comparable."),
    "comparable_id": Term("Id", "text", "The comparable's id in the source data."),
    "comparable": Term("Comparable", "text", "A player of the same position who was alike at the same age."),
    "comparable_season": Term("In", "text", "The season in which the comparable was alike."),
    "comparable_age": Term(
        "Aged", "count", "The comparable's age then, which is within a year of the player's."
    ),
    "comparable_distance": Term(
        "Distance", ".2f", "The typical difference in ratings, ice time and scoring, in standard deviations."
    ),
    "comparable_value_goals": Term("Value then", "+.1f", "The comparable's goals above replacement then."),
    "comparable_next_value_goals": Term(
        "A year on",
        "+.1f",
        "The comparable's goals above replacement a year later, if that season is stored.",
    ),
}

TABLE = Table(
    "Comparables",
    "The five players who were most like each player at the same age",
    comparables_table,
    shown=(
        "label",
        "team",
        "comparable",
        "comparable_season",
        "comparable_age",
        "comparable_distance",
        "comparable_value_goals",
        "comparable_next_value_goals",
    ),
    needs=(CHOSEN_MODEL, "ratings"),
    filters=(*BY_NAME, "kind", "watched"),
    terms=_TERMS,
)
