"""Why this number? A total by game, the biggest plays, and a player's impact by action."""

import numpy as np
import pandas as pd

from hockeytui.analysis.games.game_plays import describe_plays
from hockeytui.core.caching import ResultCache
from hockeytui.core.charts import Curve, Curves
from hockeytui.core.columns import columns_of, take
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.measures import measure_columns
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled, labelled_columns
from hockeytui.core.subjects import Subject
from models.season.on_ice import sum_rows
from models.season.rink import ZONES, event_locations, zone_of

_BIGGEST_PLAYS = 25  # of each kind


def running_total_charts(games: pd.DataFrame) -> list[Curves]:
    """Net impact so far; direct impact where the games do not say who was on the ice."""
    if games["running_net"].notna().any():
        title = "Net impact so far"
        total = games["running_net"]
    else:
        title = "Direct impact so far"
        total = games["direct_impact"].cumsum()
    number = pd.Series(range(1, len(games) + 1))
    return [Curves(title, "", [Curve(title, number, total)], "game", "goals", whole_x=True)]


def games_of(library: Library, filters: Filters, subject: Subject) -> pd.DataFrame:
    """A row for each game that they dressed for. The columns add up to their row of players or pairs."""
    table = pd.concat([_games(view, filters, subject) for view in library.views(filters)], ignore_index=True)
    net = table["impact_net"]
    since_first_known = net.notna().cummax()
    return table.assign(running_net=net.fillna(0).cumsum().where(since_first_known))


def _games(view: SeasonView, filters: Filters, subject: Subject) -> pd.DataFrame:
    """The latest is kept, since a card and the table under it both ask for it."""
    latest = view.remember("games of a subject", lambda: ResultCache(1))
    return latest.get_or_compute((filters.scope, subject), lambda: _sum_by_game(view, filters, subject))


def _sum_by_game(view: SeasonView, filters: Filters, subject: Subject) -> pd.DataFrame:
    season = view.season
    scope = filters.scope
    played = np.flatnonzero(subject.dressed(view) & scope.team_games(season).ravel())
    chosen = subject.cells(view) & view.cells.within(season, scope)
    by_team_game = sum_rows(view.cell_ledger, view.cells.team_game, 2 * len(season.games), chosen)
    games = take(columns_of(season.games[["game_id", "date"]]), played // 2)
    sums = view.blank_unfitted(by_team_game.iloc[played])
    timed = np.where(season.has_ice_time[played // 2], sums.to_numpy().T, np.nan)
    teams = season.game_teams.ravel()
    columns = {
        **games,
        "team": pd.array(teams[played], dtype="str"),
        "opponent": pd.array(teams[played ^ 1], dtype="str"),
        "venue": np.where(played % 2, "home", "away"),
        "direct_impact": _direct_by_game(view, filters, subject)[played // 2],
        **measure_columns(dict(zip(sums.columns, timed, strict=True))),
    }
    return labelled_columns(columns, [view.entry], model=view.model)


def _direct_by_game(view: SeasonView, filters: Filters, subject: Subject) -> np.ndarray:
    season = view.season
    scores = view.frame(view.model, "scores")
    if view.impact is not None:
        own = subject.own_events(view) & filters.scope.events(season)
        return np.bincount(
            season.events["game"].to_numpy()[own], np.nan_to_num(view.impact[own]), len(season.games)
        )
    if scores is None or len(subject.ids) > 1 or filters.score != "all":
        return np.full(len(season.games), np.nan)
    rows = scores[scores["player"].isin(subject.rows(view)) & filters.scope.scores(season, scores)]
    return np.bincount(rows["game"], rows["score"], len(season.games))


def _own_valued(view: SeasonView, filters: Filters, subject: Subject) -> tuple[np.ndarray, np.ndarray]:
    """The rows and impacts of the subject's own actions."""
    if view.impact is None:
        raise QueryError(f"{view.model} scores players, not plays. Choose another model.")
    rows = np.flatnonzero(
        subject.own_events(view) & filters.scope.events(view.season) & ~np.isnan(view.impact)
    )
    return rows, view.impact[rows]


def biggest_plays(library: Library, filters: Filters, subject: Subject) -> pd.DataFrame:
    """Their goals and penalties that most changed the chance of winning, then their largest impacts.

    Impacts alone would hold no goals, as most models value a shot and not its outcome.
    """
    parts = []
    for view in library.views(filters):
        own = np.flatnonzero(subject.own_events(view) & filters.scope.events(view.season))
        parts.append(describe_plays(view, own))
    plays = pd.concat(parts, ignore_index=True)
    swings = plays["swing_pct"].dropna().abs().nlargest(_BIGGEST_PLAYS).index
    impacts = plays["impact"].drop(swings).dropna().abs().nlargest(_BIGGEST_PLAYS).index
    return plays.loc[[*swings, *impacts]].reset_index(drop=True)


def impact_by_action(library: Library, filters: Filters, subject: Subject) -> pd.DataFrame:
    """Their direct impact: a row for each action, a column for each zone."""
    parts = []
    for view in library.views(filters):
        rows, impact = _own_valued(view, filters, subject)
        events = view.frame(view.model, "events")
        zone = zone_of(event_locations(view.season)[0][rows])
        assert events is not None  # the model values actions
        part = pd.DataFrame(
            {"action": events["action"].iloc[rows].astype("str"), "count": 1, "direct_impact": impact}
        )
        parts.append(
            part.assign(**{f"{name}_zone": impact * (zone == index) for index, name in enumerate(ZONES)})
        )
    table = (
        pd.concat(parts).groupby("action", as_index=False).sum().sort_values("direct_impact", ascending=False)
    )
    return labelled(table, library.entries(filters), model=filters.model, strength=filters.strength)
