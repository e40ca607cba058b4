"""The race as it stands after the stored games."""

from dataclasses import replace
from datetime import date, timedelta

import pandas as pd

from hockeytui.analysis.race.race import Race
from hockeytui.analysis.race.schedule import Schedule, schedule_of
from hockeytui.analysis.teams.standings import no_results, team_results
from hockeytui.analysis.teams.strengths import strengths_of
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from models.season.scope import Scope
from store.league_facts import SCHEDULED

_ENOUGH_TO_COMPARE = 10  # games of the team that has played most
_FEW_MISSING = 20  # results, such as those of the last two nights
_A_WEEK = timedelta(days=6)


def race_of(library: Library, filters: Filters) -> Race:
    """Raises QueryError where the stored games cannot show the standings."""
    library = library.looking_ahead()

    def build() -> Race:
        schedule = schedule_of(library, filters)
        entry = schedule.entry
        results = team_results(library, library.view(filters), Scope()) if entry.games else no_results()
        playoffs = schedule.playoffs.games.dropna(subset="playoff_round")
        playoffs = playoffs[(playoffs["away"] != "") & (playoffs["home"] != "")]
        strengths = strengths_of(library, filters, schedule.teams)
        left = schedule.regular.left
        is_near = (left["game_status"] == SCHEDULED) & in_the_first_week(left)
        kept_games = int(is_near.to_numpy().nonzero()[0].max(initial=-1)) + 1
        race = Race(
            entry, results, left, strengths, playoffs, _end_is_known(schedule, library), kept_games=kept_games
        )
        _check(race, schedule)
        return race

    return library.cached(filters, ("race", filters.as_of, library.stamp()), build)


def in_the_first_week(games: pd.DataFrame) -> pd.Series:
    """Of games to come."""
    days = games["date"][(games["game_status"] == SCHEDULED) & (games["date"] != "")]
    if days.empty:
        return pd.Series(False, games.index)
    return games["date"].between(days.min(), (date.fromisoformat(days.min()) + _A_WEEK).isoformat())


def _check(race: Race, schedule: Schedule) -> None:
    key = race.entry.key
    games = race.record["games"]
    missing = schedule.regular.n_unrecorded
    if missing > max(_FEW_MISSING, len(schedule.regular.played) / 4):
        raise QueryError(f"{missing:,} finished games of {key} lack a stored result. Fetch or import them.")
    if games.max() >= _ENOUGH_TO_COMPARE and games.median() < games.max() / 2:
        raise QueryError(
            f"A race needs every team's results, but {key} has {games.max():.0f} games of {games.idxmax()} "
            f"and {games.median():.0f} of a typical team. Fetch or import the whole league's."
        )


def _end_is_known(schedule: Schedule, library: Library) -> bool:
    """By the league's rules or its schedule, or because the season is over."""
    entry = schedule.entry
    is_past = any(
        entry.precedes(other) for other in library.seasons() if other.key.league == entry.key.league
    )
    is_listed = schedule.regular.is_listed or len(schedule.regular.left) or len(schedule.playoffs.played)
    return bool(entry.rules.games or is_listed or is_past)


def with_strengths_changed(race: Race, gains: pd.Series) -> Race:
    """By so many goals a game, by team."""
    teams = race.strengths.teams
    changed = teams.assign(strength=teams["strength"] + gains.reindex(teams.index, fill_value=0.0))
    return replace(race, strengths=race.strengths._replace(teams=changed))
