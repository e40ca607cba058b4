"""The table `schedule`: the games still to be played, with their chances."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from hockeytui.analysis.games.games_table import SIDES, searched_games
from hockeytui.analysis.lineups.matchup_request import TeamRequest
from hockeytui.analysis.lineups.team_sheet import team_sheet
from hockeytui.analysis.race.outlook_table import NEEDS
from hockeytui.analysis.race.race_notes import idle_notes, unrecorded_notes
from hockeytui.analysis.race.schedule import schedule_of
from hockeytui.analysis.race.today import in_the_first_week
from hockeytui.analysis.ratings.stored_ratings import game_model_of
from hockeytui.analysis.teams.strengths import strengths_of
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.names import resolve_team
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.table import Table

_SIDES = list(SIDES)
_COLUMNS = [
    "game_id", "date", *_SIDES, "home_win_probability", "game_status", "away_tired", "home_tired",
    "playoff_round", "series_game",
]  # fmt: skip


def games_to_come(library: Library, filters: Filters) -> pd.DataFrame:
    """Of the regular season and the playoffs, in order. A game with an unknown team has no chance."""
    library = library.looking_ahead()

    def build() -> pd.DataFrame:
        schedule = schedule_of(library, filters)
        games = schedule.to_come
        strengths = strengths_of(library, filters, schedule.teams)
        strength = games[_SIDES].apply(lambda teams: teams.map(strengths.teams["strength"])).astype(float)
        if schedule.entry.has_line_ups:
            soon = games.loc[in_the_first_week(games), _SIDES]
            dressed = _as_last_dressed(library.view(filters), set(soon.to_numpy().ravel()))
            strength.update(soon.apply(lambda teams: teams.map(dressed)).dropna())
        away, home = strength.to_numpy().T
        margin = strengths.edges.home_margin(away, home, games["away_tired"], games["home_tired"])
        games["home_win_probability"] = strengths.edges.win_probability(margin.astype(float))
        table = labelled(games[_COLUMNS], [schedule.entry])
        return table.assign(playoffs=np.arange(len(table)) >= len(schedule.regular.to_come))

    return library.cached(filters, ("games to come", filters.as_of, library.stamp()), build)


def _as_last_dressed(view: SeasonView, teams: set[str]) -> dict[str, float]:
    """Each team's strength as its match-up has it: with its latest line-up and its likely goalie."""
    strengths = {}
    for team in teams.intersection(view.season.game_teams.ravel()):
        try:
            sheet = team_sheet(view, TeamRequest(team))
        except QueryError:  # none of its games has line-ups
            continue
        strengths[team] = game_model_of(view).strength(sheet.dressed).sum()
    return strengths


def of_team(games: pd.DataFrame, team: str) -> pd.DataFrame:
    return games[(games["away"] == team) | (games["home"] == team)]


def schedule_table(library: Library, filters: Filters) -> pd.DataFrame:
    games = games_to_come(library, filters)
    if filters.team:
        games = of_team(games, resolve_team(filters.team, schedule_of(library, filters).teams))
    if filters.playoffs:
        games = games[games["playoffs"]]
    if filters.start or filters.end:
        games = games[games["date"].between(filters.start or "0", filters.end or "9")]
    return searched_games(
        library.looking_ahead(), games.reset_index(drop=True), replace(filters, team=None)
    ).reset_index(drop=True)


def next_game(library: Library, filters: Filters, typed: str) -> pd.Series:
    """A team's, from the schedule alone, so that it needs no fit."""
    schedule = schedule_of(library, filters)
    team = resolve_team(typed, schedule.teams)
    games = of_team(schedule.to_come, team)
    if games.empty:
        raise QueryError(f"{team} has no known game to come; name both teams. {schedule.how_to_get_one}")
    if "" in games[_SIDES].iloc[0].tolist():
        raise QueryError(f"The next opponent of {team} is not known yet. Name both teams.")
    return games.iloc[0]


def _why_no_games(library: Library, filters: Filters) -> str:
    schedule = schedule_of(library, filters)
    advice = f"{schedule.how_to_get_one} With --as-of, a stored season's later games serve."
    if schedule.regular.is_listed:
        advice = "Fetch or import the playoffs' schedule, or the next season's."
    return f"No game of {schedule.entry.key} is known to be left. {advice}"


def _warnings(library: Library, filters: Filters) -> Iterator[str]:
    yield from unrecorded_notes(schedule_of(library, filters))
    if games_to_come(library, filters).empty:
        yield _why_no_games(library, filters)
    else:
        yield from idle_notes(library, filters)


TABLE = Table(
    "Schedule",
    "The games still to be played, with the home team's estimated chance",
    schedule_table,
    shown=("date", *_SIDES, "home_win_probability", "away_tired", "home_tired", "game_status"),
    needs=NEEDS,
    filters=("team", "search", "start", "end"),
    warnings=_warnings,
    looks_ahead=True,
)
