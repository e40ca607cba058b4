"""The table `teams`: the standings, with each team's shares, special teams and rating."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from hockeytui.analysis.common.rankings import ranking
from hockeytui.analysis.ratings.stored_ratings import STEP, game_model_of
from hockeytui.analysis.teams.standings import in_order, result_notes, standings, team_results
from hockeytui.analysis.teams.team_figures import game_sums, team_figures
from hockeytui.core.charts import Chart, Scatter, charts_from, has_values
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.library import Library
from hockeytui.core.measures import whole_numbers
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from hockeytui.core.table import CHOSEN_MODEL, Table
from models.season.scope import Scope
from models.season.shares import percent
from store.league_rules import rules_of

_RECENT_GAMES = 10


def team_ratings(view: SeasonView) -> pd.Series:
    """By team, goals a game over the league's average team; empty without ratings.

    A player counts once for each of the team's last games that he dressed for.
    """
    season = view.season
    if view.frame(STEP, "game_model_players") is None or not season.has_ice_time.any():
        return pd.Series(dtype=float)
    recent = Scope(last=_RECENT_GAMES).appearances(season)
    side, teams = pd.factorize(season.appearance_team[recent])
    players = season.appearances["player"].to_numpy()[recent]
    strength = game_model_of(view).strengths(side, players, teams.tolist()).sum(axis=1)
    return (strength - strength.mean()).set_axis(teams.tolist())


def teams_table(library: Library, filters: Filters) -> pd.DataFrame:
    return select_rows(library, all_teams(library, filters), filters)


def all_teams(library: Library, filters: Filters) -> pd.DataFrame:
    """Every team, first place first. Strength and score choose the plays, and leave the record whole."""
    steps = (filters.model, "xg", "ratings")
    return library.cached(filters, ("teams", filters.scope), lambda: _all_teams(library, filters), steps)


def _all_teams(library: Library, filters: Filters) -> pd.DataFrame:
    results = []
    sums = []
    ratings = pd.Series(dtype=float)
    for view in library.views(filters):
        results.append(team_results(library, view, filters.scope))
        sums.append(game_sums(view, filters.scope))
        ratings = team_ratings(view)
    rows = pd.concat(results, ignore_index=True)
    record = standings(rows)
    key = library.entries(filters)[-1].key
    record["goal_difference"] = record["goals_scored"] - record["goals_allowed"]
    table = record.apply(lambda column: pd.Series(whole_numbers(column.to_numpy()), record.index))
    table["points_pct"] = percent(record["points"], rules_of(key).points.win * record["games"])
    table = table.join(team_figures(pd.concat(sums, ignore_index=True)))
    table["rating"] = ratings.reindex(table.index)
    table = table.loc[in_order(record, rows, key)].reset_index()
    table.insert(1, "standing", np.arange(len(table)) + 1)
    return labelled(table, library.entries(filters), strength=filters.strength)


def standings_notes(library: Library, filters: Filters, team: str | None = None) -> list[str]:
    """Of the league's record, or of one team's."""
    scope = replace(filters.scope, team=team)

    def build() -> list[str]:
        return result_notes(
            pd.concat([team_results(library, view, scope) for view in library.views(filters)])
        )

    return library.cached(filters, ("standings notes", scope), build, steps=())


@charts_from("team", "standing")
def _charts(teams: pd.DataFrame) -> Iterator[Chart]:
    teams = teams.assign(label=teams["team"])
    yield from ranking("Teams by rating", teams, "rating", best=len(teams))
    if has_values(teams, "xg_for_per60", "xg_against_per60"):
        teams = teams.dropna(subset=["xg_for_per60", "xg_against_per60"])
        points = pd.DataFrame({"x": teams["xg_for_per60"], "y": teams["xg_against_per60"]})
        yield Scatter(
            "Chances made and allowed",
            "Expected goals per 60 minutes. Up and to the right is better.",
            points.assign(tip=teams["team"], label=teams["team"], square=False),
            x_title="xGF/60",
            y_title="xGA/60",
            y_down=True,
        )


TABLE = Table(
    "Teams",
    "The standings, with 2 points for a win and 1 for a tie or a loss in overtime or a shootout",
    teams_table,
    shown=(
        "standing", "team", "games", "wins", "losses", "overtime_losses", "ties", "points", "goal_difference",
        "cf_pct", "xgf_pct", "xgf_pct_adj", "gf_pct", "pdo", "pp_pct", "pk_pct", "rating",
    ),
    needs=(CHOSEN_MODEL, "xg", "ratings"),
    filters=(*SCOPE_FILTERS, "team", "search"),
    charts=_charts,
    warnings=standings_notes,
)  # fmt: skip
