"""A game to come: both teams' lines, special teams and goalies, and the chance of winning."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from hockeytui.analysis.lines.ice_time import ABSENT_AFTER
from hockeytui.analysis.lines.special_teams import special_teams
from hockeytui.analysis.lineups.deployment import deployment
from hockeytui.analysis.lineups.line_matching import matching_table, meetings
from hockeytui.analysis.lineups.matchup_request import MatchupRequest, TeamRequest
from hockeytui.analysis.lineups.team_sheet import TeamSheet, team_sheet
from hockeytui.analysis.ratings.stored_ratings import game_model_of
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from models.ratings.game_chance import GameForecast

SPECIAL_TEAMS_GAMES = 20
_EDGES = {
    "even": "Even strength",
    "pp": "Power play",
    "pk": "Penalty kill",
    "penalties": "Penalties",
    "finishing": "Finishing",
    "goalie": "Goalie",
    "team": "Team form",
}


@dataclass(frozen=True, eq=False)
class Side:
    """One team's part of a match-up. Its tables are worked out when they are first asked for."""

    view: SeasonView
    venue: str  # away or home
    sheet: TeamSheet
    opponent: TeamSheet
    margin: float  # the goals by which it is expected to win
    strength: float  # its goals a game over an average team's

    @property
    def chance(self) -> float:
        """Of winning, overtime and shootout included."""
        return float(game_model_of(self.view).edges.win_probability(self.margin))

    @cached_property
    def matching(self) -> pd.DataFrame:
        return matching_table(self.view, self.sheet, self.opponent)

    @cached_property
    def deployment(self) -> pd.DataFrame:
        return deployment(self.view, self.sheet)

    @cached_property
    def goalies(self) -> pd.DataFrame:
        """The sheet's, with chance_if_starting."""
        margins = self.margin - self.strength + _strength_by_goalie(self.view, self.sheet)
        return self.sheet.goalies.assign(
            chance_if_starting=100 * game_model_of(self.view).edges.win_probability(margins)
        )


@dataclass(frozen=True, eq=False)
class Matchup:
    away: Side
    home: Side
    edges: pd.DataFrame  # edge_source, away_edge and home_edge, in goals a game
    unchanged_home_chance: float | None  # without the request's changes, if it has any
    meetings: int  # this season

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.away, self.home


def matchup_of(library: Library, filters: Filters, request: MatchupRequest) -> Matchup:
    return library.cached(filters, ("matchup", request), lambda: build_matchup(library, filters, request))


def build_matchup(library: Library, filters: Filters, request: MatchupRequest) -> Matchup:
    """For the latest of the chosen seasons."""
    view = library.view(filters)
    if request.away.team == request.home.team:
        raise QueryError(f"{request.home.team} cannot play itself. Choose two teams.")
    away = team_sheet(view, _without_those_in(request.away, request.home, view))
    home = team_sheet(view, _without_those_in(request.home, request.away, view))
    forecast = _forecast(view, away, home)
    visitor = Side(view, "away", away, home, -forecast.home_margin, forecast.away.sum())
    host = Side(view, "home", home, away, forecast.home_margin, forecast.home.sum())

    unchanged = None
    plain = MatchupRequest(TeamRequest(away.team), TeamRequest(home.team))
    if request != plain:
        unchanged = _forecast(view, *(team_sheet(view, one) for one in plain)).home_win_probability
    met = len(meetings(view, away.team, home.team))
    return Matchup(visitor, host, _edges(forecast), unchanged, met)


def special_teams_of(library: Library, filters: Filters, side: Side) -> pd.DataFrame:
    """The last games' units, with who of each does not dress. They are slow to find, so only on request."""
    sheet = side.sheet
    scratched = sheet.roster.drop(sheet.skaters, errors="ignore")
    long_gone = frozenset(scratched["player_id"][scratched["games_missed"] >= ABSENT_AFTER])
    recent = replace(filters, last=SPECIAL_TEAMS_GAMES)
    key = "special teams of a match-up", sheet.team, long_gone
    units = library.cached(filters, key, lambda: special_teams(library, recent, sheet.team, long_gone))

    members = units.filter(regex=r"player\d_id").to_numpy()
    missing = [", ".join(scratched["short"][scratched["player_id"].isin(unit)]) or None for unit in members]
    return units.assign(unit_missing=pd.array(missing, dtype="str"))


def _without_those_in(ours: TeamRequest, theirs: TeamRequest, view: SeasonView) -> TeamRequest:
    """Whoever is put on the other team cannot play for this one too."""
    own = set(view.players["player_id"][view.players["latest_team"] == ours.team])
    moved = [player for player in (*theirs.added, theirs.goalie) if player and player in own]
    return replace(ours, injured=(*ours.injured, *moved))


def _strength_by_goalie(view: SeasonView, sheet: TeamSheet) -> np.ndarray:
    """The team's goals a game over an average team's, with each of its goalies in net."""
    teams = np.array([[*sheet.skaters, goalie] for goalie in sheet.goalies.index], int)
    number = np.repeat(np.arange(len(teams)), len(sheet.skaters) + 1)
    strengths = game_model_of(view).strengths(number, teams.ravel(), [sheet.team] * len(teams))
    return strengths.sum(axis=1).to_numpy(float)


def _forecast(view: SeasonView, away: TeamSheet, home: TeamSheet) -> GameForecast:
    return game_model_of(view).forecast(away.dressed, home.dressed)


def _edges(forecast: GameForecast) -> pd.DataFrame:
    circumstances = forecast.home_margin - (forecast.home.sum() - forecast.away.sum())
    rows = [(label, forecast.away[part], forecast.home[part]) for part, label in _EDGES.items()]
    rows.append(("Home ice and rest", 0.0, circumstances))
    rows.append(("In all", forecast.away.sum(), forecast.home.sum() + circumstances))
    return pd.DataFrame(rows, columns=["edge_source", "away_edge", "home_edge"])
