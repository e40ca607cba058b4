"""A player's rated seasons, his projection and his comparables.

A fit of the ratings keeps a profile of every player in every earlier season. So a whole career is read from
one fit, and no other season's plays are loaded.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from hockeytui.analysis.careers.gaps import gaps_in
from hockeytui.analysis.ratings.comparables_table import comparables_of
from hockeytui.analysis.ratings.projections_table import next_season
from hockeytui.analysis.ratings.stored_ratings import STEP, stored_frame
from hockeytui.core.columns import row_with
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.measures import whole_numbers
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled, matching_seasons
from store.db.catalogue import SeasonEntry

NOT_RATED = "No season is rated. A skater's rating needs ice time, and a goalie's needs shots."
_PROFILES = ("past_profiles", "rating_profiles")
_COUNTS = ("age", "games", "goals", "assists")
_ONLY_FOR_FITTING = ["year", "group", "even_hours", "pp_hours", "pk_hours", "starts", "value_goalie"]


@dataclass(frozen=True, eq=False)
class RatedSeason:
    """The one season that a card's ratings, value and projection belong to."""

    view: SeasonView
    row: int  # of `view.players`

    @cached_property
    def player(self) -> pd.Series:
        return self.view.players.iloc[self.row]

    @property
    def is_goalie(self) -> bool:
        return bool(self.player["position"] == "G")

    @property
    def rating(self) -> str:
        """The column of his main rating."""
        return "rating_goalie" if self.is_goalie else "rating_net"

    @cached_property
    def profile(self) -> pd.Series | None:
        """None if he is not rated."""
        profiles = self.view.frame(STEP, "rating_profiles")
        return None if profiles is None else row_with(profiles, "player_id", self.player["player_id"])

    def peers(self, profile: pd.Series) -> pd.DataFrame:
        """The season's profiles of those in his position, his own among them."""
        profiles = stored_frame(self.view, "rating_profiles")
        return profiles[profiles["group"] == profile["group"]]

    @cached_property
    def projection(self) -> pd.Series:
        return stored_frame(self.view, "rating_projections").iloc[self.row].astype(float)

    @property
    def next_season(self) -> str:
        return next_season(self.view.entry.key.season)


def rated_season(library: Library, filters: Filters, player_id: str) -> RatedSeason:
    """Where several seasons are pooled, the last of them that he played in."""
    for entry in reversed(library.entries(filters)):
        view = library.view_of(entry, filters.model)
        if (row := view.player_row(player_id)) is not None:
            return RatedSeason(view, row)
    raise QueryError("This player has no games in the chosen season. Choose another season.")


def in_season(filters: Filters, entry: SeasonEntry) -> Filters:
    return replace(filters, league=entry.key.league, season=entry.key.season, playoffs=entry.key.playoffs)


def career_table(library: Library, filters: Filters, player_id: str) -> pd.DataFrame:
    """His regular seasons, oldest first. If the card's season is his last, the projection follows."""
    rated = rated_season(library, filters, player_id)
    profiles = _league_profiles(library, filters, rated.view, [player_id])
    if profiles.empty:
        return pd.DataFrame()
    table = profiles.assign(is_projection=False, career_lacks=_lacks(library, filters, rated, profiles))
    if rated.profile is not None and table["season"].iloc[-1] == rated.view.entry.key.season:
        following = {
            **rated.projection.rename({"projected_games": "games"}),
            "player_id": player_id,
            "name": rated.player["name"],
            "season": rated.next_season,
            "is_projection": True,
        }
        if rated.is_goalie:  # projected games are those dressed for, and his others are those played
            following["games"] = float("nan")
        table = pd.concat([table, pd.DataFrame([following])], ignore_index=True).copy()
    table = _tidied(table, rated.rating)
    leading = ["season", "is_projection", "player_id", "name", "team"]
    table = table[[*leading, *table.columns.drop(leading)]]
    return table.assign(league=rated.view.entry.key.league, playoffs=False)


def _lacks(library: Library, filters: Filters, rated: RatedSeason, profiles: pd.DataFrame) -> pd.Series:
    """For each season of a career, in a few words; missing where it is whole."""
    regular = matching_seasons(library.seasons(), Filters(league=rated.view.entry.key.league))
    until = Filters(as_of=filters.as_of)
    gaps = {one.key.season: str(gaps_in(library, [one], rated.player["player_id"], until)) for one in regular}
    return profiles["season"].map(gaps).replace("", None).astype("str")


def comparables(library: Library, filters: Filters, player_id: str) -> pd.DataFrame:
    """His rows of the comparables table, each with the comparable's team, games, scoring and rating then."""
    rated = rated_season(library, filters, player_id)
    everyone = comparables_of(rated.view)
    table = everyone[everyone["player_id"] == player_id].drop(columns="player_id")
    if table.empty:
        return table
    profiles = _league_profiles(library, filters, rated.view, table["comparable_id"].tolist())
    then = _tidied(profiles, rated.rating).set_index(["player_id", "season"])
    figures = ["team", "games", rated.rating, *([] if rated.is_goalie else ["goals", "assists"])]
    return labelled(table.join(then[figures], on=["comparable_id", "comparable_season"]), [rated.view.entry])


def comparables_career(
    library: Library, filters: Filters, player_id: str, comparable_id: str
) -> pd.DataFrame:
    """As `career_table`, of a comparable who need not have played in the card's season."""
    rated = rated_season(library, filters, player_id)
    profiles = _league_profiles(library, filters, rated.view, [comparable_id])
    return _tidied(profiles, rated.rating).assign(is_projection=False)


def _league_profiles(library: Library, filters: Filters, view: SeasonView, ids: list[str]) -> pd.DataFrame:
    """These players' regular seasons: all that are fitted, or with `as_of` none after the view's."""
    league = view.entry.key.league
    later = [] if filters.as_of else _latest_profiles(library, view.entry)
    frames = later or [stored_frame(view, "past_profiles")]
    if not view.entry.key.playoffs:  # whose own regular season is in their past
        frames.append(stored_frame(view, "rating_profiles"))
    # A copy gathers the columns into a few blocks, on which all that follows is quicker.
    parts = [frame[frame["player_id"].isin(ids)].copy() for frame in frames if len(frame)]
    if not parts:
        return stored_frame(view, "rating_profiles").iloc[:0]
    profiles = pd.concat(parts).drop_duplicates(["player_id", "season"], keep="last")
    seasons = [entry.key.season for entry in library.seasons() if entry.key.league == league]
    places = {label: place for place, label in enumerate(seasons)}
    return profiles.sort_values("season", key=lambda labels: labels.map(places), ignore_index=True)


def _latest_profiles(library: Library, entry: SeasonEntry) -> list[pd.DataFrame]:
    """Of the league's latest regular season that has them, if that is a later one."""
    for other in reversed(library.seasons()):
        if other.key.league == entry.key.league and not other.key.playoffs and entry.precedes(other):
            frames = [library.stored(other, STEP, name) for name in _PROFILES]
            if found := [frame for frame in frames if frame is not None]:
                return found
    return []


def _tidied(profiles: pd.DataFrame, rating: str) -> pd.DataFrame:
    table = profiles.drop(columns=_ONLY_FOR_FITTING, errors="ignore")
    return table.assign(
        **{name: whole_numbers(table[name].to_numpy(float)) for name in _COUNTS},
        value_5v5=table["value_offence"] + table["value_defence"],
        rating_margin=table[f"{rating}_high"] - table[rating],
        value_margin=table["value_goals_high"] - table["value_goals"],
    )
