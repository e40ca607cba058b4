"""How strong each team is today, in goals a game over the league's average team."""

from typing import NamedTuple

import pandas as pd

from hockeytui.analysis.common.earlier import earlier_seasons
from hockeytui.analysis.ratings.stored_ratings import STEP, game_model_of
from hockeytui.analysis.ratings.team_form import team_form
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from models.ratings.edges import Edges
from models.ratings.team_form import TeamForm, unknown_team_doubt
from models.season.scope import Scope
from store.nhl_teams import club_of

_RECENT_GAMES = 10


class Strengths(NamedTuple):
    teams: pd.DataFrame  # by team: strength, its doubt, and whether it has_a_past in this season or another
    edges: Edges


def ratings_by_players(view: SeasonView) -> pd.Series:
    """By team; empty without line-ups or ratings.

    A player counts once for each of the team's last games that he dressed for.
    """
    season = view.season
    if view.frame(STEP, "game_model_players") is None or not view.entry.has_line_ups:
        return pd.Series(dtype=float)
    recent = Scope(last=_RECENT_GAMES).appearances(season)
    side, teams = pd.factorize(season.appearance_team[recent])
    players = season.appearances["player"].to_numpy()[recent]
    strength = game_model_of(view).strengths(side, players, teams.tolist()).sum(axis=1)
    return (strength - strength.mean()).set_axis(teams.tolist())


def team_ratings(library: Library, filters: Filters, teams: list[str]) -> pd.Series:
    """Of the latest chosen season."""
    if library.entries(filters)[-1].has_line_ups:
        return ratings_by_players(library.view(filters)).reindex(teams)
    return strengths_of(library, filters, teams).teams["strength"]


def strengths_of(library: Library, filters: Filters, teams: list[str]) -> Strengths:
    """By their players if line-ups are known. Otherwise, and before a team's first game, by its results."""
    entry = library.entries(filters)[-1]

    def follow() -> TeamForm:
        with library.open() as db:
            return team_form(db, entry, earlier_seasons(entry, library.seasons()))

    revisions = tuple(one.revision for one in library.seasons())
    form = library.cached(filters, ("team form", revisions), follow, steps=())
    table = form.teams.reindex([club_of(team, entry.key.league) for team in teams]).set_axis(teams)
    table = table.assign(has_a_past=table["strength"].notna())
    table = table.fillna({"strength": 0.0, "doubt": unknown_team_doubt()})
    by_players = ratings_by_players(library.view(filters)) if entry.has_line_ups else pd.Series()
    if by_players.empty:
        return Strengths(table, form.edges)
    # Early on, the teams that have played need not be average as a whole.
    level = table["strength"].reindex(by_players.index).mean() - table["strength"].mean()
    table["strength"] = (by_players + level).reindex(teams).fillna(table["strength"])
    return Strengths(table, game_model_of(library.view(filters)).edges)
