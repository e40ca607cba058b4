"""Next season's scoring, ratings and value for every player."""

import pandas as pd

from hockeytui.analysis.ratings import stored_ratings as stored
from hockeytui.analysis.ratings.comparables_table import comparables_of
from hockeytui.analysis.ratings.value_terms import terms_with_bounds
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.measures import whole_numbers
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from hockeytui.core.table import BY_NAME, CHOSEN_MODEL, Table

_SCORING = [
    f"projected_{name}{bound}" for name in ("goals", "assists", "points") for bound in ("", "_low", "_high")
]
_FIGURES = [
    "projected_games",
    *stored.TOTAL_VALUE_COLUMNS,
    *stored.PLAYER_COLUMNS,
    *stored.OTHER_RATING_COLUMNS,
    *stored.GOALIE_COLUMNS,
    *stored.VALUE_PARTS,
]
_NAMED_COMPARABLES = 3


def projections_of(view: SeasonView) -> pd.DataFrame:
    """A row for each row of `view.players`."""
    projected = stored.stored_frame(view, "rating_projections")
    return projected[_FIGURES + _SCORING].assign(age=whole_numbers(projected["age"].to_numpy()))


def projections_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Every skater and goalie who played in the latest chosen season, most valuable first."""
    view = library.view(filters)
    return select_rows(library, view.remember("projections", lambda: _projections(view)), filters)


def _projections(view: SeasonView) -> pd.DataFrame:
    who = view.players[["player_id", "name", "label", "latest_team", "position", "group"]]
    figures = projections_of(view)
    nearest = comparables_of(view).query(f"comparable_rank <= {_NAMED_COMPARABLES}")
    described = nearest["comparable"] + " " + nearest["comparable_season"]
    table = pd.concat([who.rename(columns={"latest_team": "team"}), figures.pop("age"), figures], axis=1)
    table["last_value_goals"] = stored.player_columns(view, ["value_goals"])["value_goals"]
    table["comparables"] = table["player_id"].map(described.groupby(nearest["player_id"]).agg("; ".join))
    table = table.dropna(subset="value_goals").sort_values(
        ["value_goals", "player_id"], ascending=[False, True]
    )
    table = table.assign(comparables=table["comparables"].astype("str").fillna(""))
    table = labelled(table, [view.entry], projected_season=next_season(view.entry.key.season))
    return table[[*table.columns.drop(_SCORING), *_SCORING]]  # after those that exports have always had


def next_season(label: str) -> str:
    """2013-14 -> 2014-15, and 2021 -> 2022."""
    years = label.split("-")
    if not all(year.isdecimal() for year in years):
        return f"after {label}"
    return "-".join(f"{int(year) + 1:0{len(year)}d}"[-len(year) :] for year in years)


def _scoring_terms(name: str, letter: str) -> dict[str, Term]:
    of_teams = " For a team, those at the end of the season, by simulation." if name == "points" else ""
    meaning = f"The {name} to expect of a skater, in the projected games.{of_teams}"
    term = Term(f"Proj {letter}", "count", meaning)
    return terms_with_bounds(f"projected_{name}", term, f"the projected {name}, injuries and luck included")


_TERMS = {
    "projected_season": Term(
        "Season ahead", "text", "The season that the age, ratings and values are projected for."
    ),
    "projected_games": Term(
        "Proj GP", "count", "The games that a player who plays at all can be expected to dress for."
    ),
    **_scoring_terms("goals", "G"),
    **_scoring_terms("assists", "A"),
    **_scoring_terms("points", "P"),
    "last_value_goals": Term("Last value", "+.1f", "Goals above replacement in the season just played."),
    "comparables": Term(
        "Comparables", "text", "The three players who were most alike at the same age, and when."
    ),
}

TABLE = Table(
    "Projections",
    "Next season's scoring, ratings and value for every player, in the present role",
    projections_table,
    shown=(
        "label",
        "team",
        "position",
        "age",
        "projected_games",
        "projected_goals",
        "projected_assists",
        "projected_points",
        "projected_points_low",
        "projected_points_high",
        "value_goals",
        "value_goals_low",
        "value_goals_high",
        "last_value_goals",
        "rating_net",
        "rating_pp",
        "rating_goalie",
        "comparables",
    ),
    needs=(CHOSEN_MODEL, "ratings"),
    filters=(*BY_NAME, "kind", "watched"),
    terms=_TERMS,
)
