"""Why this number? A total by game, a game by event, and a player's impact by action."""

import numpy as np
import pandas as pd

from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.measures import on_ice_measures
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.subjects import Subject
from models.season import STRENGTHS
from models.season.rink import ZONES, event_locations, zone_of

_BIGGEST_PLAYS = 50


def games_table(library: Library, filters: Filters, subject: Subject) -> pd.DataFrame:
    """A row for each game that they dressed for. The columns add up to their row of players or pairs."""
    table = pd.concat([_games(view, filters, subject) for view in library.views(filters)], ignore_index=True)
    net = table["impact_net"]
    since_first_known = net.notna().cummax()
    return table.assign(running_net=net.fillna(0).cumsum().where(since_first_known))


def _games(view: SeasonView, filters: Filters, subject: Subject) -> pd.DataFrame:
    season = view.season
    scope = filters.scope
    played = np.flatnonzero(subject.dressed(view) & scope.team_games(season).ravel())
    sums = view.on_ice.by_team_game(view.ledger, subject.on_ice(view) & scope.sides(season))
    games = season.games.iloc[played // 2].reset_index(drop=True)
    home = played % 2 == 1
    sums = view.blank_unfitted(sums.iloc[played].reset_index(drop=True))
    sums.loc[games["toi_source"] == ""] = np.nan
    table = games[["game_id", "date"]].assign(
        team=games["home"].where(home, games["away"]),
        opponent=games["away"].where(home, games["home"]),
        venue=np.where(home, "home", "away"),
        direct_impact=_direct_by_game(view, filters, subject)[played // 2],
    )
    return labelled(pd.concat([table, on_ice_measures(sums)], axis=1), [view.entry], model=view.model)


def _direct_by_game(view: SeasonView, filters: Filters, subject: Subject) -> np.ndarray:
    season = view.season
    scores = view.frame(view.model, "scores")
    if view.impact is not None:
        own = subject.own_events(view) & filters.scope.events(season)
        return np.bincount(season.events["game"][own], np.nan_to_num(view.impact[own]), len(season.games))
    if scores is None or len(subject.ids) > 1 or filters.score != "all":
        return np.full(len(season.games), np.nan)
    rows = scores[scores["player"].isin(subject.rows(view)) & filters.scope.scores(season, scores)]
    return np.bincount(rows["game"], rows["score"], len(season.games))


def _describe(view: SeasonView, rows: np.ndarray, sign: np.ndarray) -> pd.DataFrame:
    """Events as people read them. `sign` is +1 where the reader's team is at home, -1 where it is away."""
    season = view.season
    events = season.events.iloc[rows].reset_index(drop=True)
    games = season.games.iloc[events["game"]].reset_index(drop=True)
    labels = np.append(view.players["label"].to_numpy(object), "")
    seconds = events["second"].astype(int)
    ours = season.actor_sign[rows] * sign
    impact = np.nan if view.impact is None else view.impact[rows]
    table = games[["game_id", "date"]].assign(
        period=events["period"],
        clock=[f"{second // 60:02d}:{second % 60:02d}" for second in seconds],
        team=games["home"].where(events["home"] == 1, games["away"]),
        opponent=games["away"].where(events["home"] == 1, games["home"]),
        play=events["type"].astype("str").str.replace("_", " "),
        label=labels[events["player"]],
        other=labels[events["other"]],
        zone=np.where(events["x"].isna(), "", np.array(ZONES)[zone_of(events["x"].to_numpy())]),
        manpower=np.where(events["home_skaters"] < 0, "", np.array(STRENGTHS)[season.event_strength[rows]]),
        lead=events["home_lead"] * sign,
        impact=impact,
        net_impact=impact * ours,
        xg=np.nan if view.xg is None else view.xg[rows],
    )
    return labelled(table, [view.entry], model=view.model)


def events_table(
    library: Library, filters: Filters, game_id: str, subject: Subject | None, part: str
) -> pd.DataFrame:
    """One game's actions: `all`, the subject's `own`, or those with the subject `on ice`.

    Net impact is from the subject's side, or else the home team's.
    """
    view = library.view(filters)
    season = view.season
    scope = filters.scope
    game = np.flatnonzero(season.games["game_id"] == game_id)
    if not len(game):
        raise QueryError(f"Game {game_id} has no plays in this fit.")
    sign = -1 if subject and subject.dressed(view)[2 * game[0]] else 1
    chosen = season.is_action & (season.events["game"].to_numpy() == game[0])
    if subject and part != "all":
        chosen &= np.where(
            season.actor_sign == sign, scope.events(season), scope.events(season, opponent=True)
        )
        on_ice = np.append(subject.on_ice(view).reshape(2, -1).any(axis=0), False)
        chosen &= subject.own_events(view) if part == "own" else on_ice[season.events["stint"]]
    return _describe(view, np.flatnonzero(chosen), np.array(sign))


def _own_valued(view: SeasonView, filters: Filters, subject: Subject) -> tuple[np.ndarray, np.ndarray]:
    """The rows and impacts of the subject's own actions."""
    if view.impact is None:
        raise QueryError(f"{view.model} scores players, not plays. Choose another model.")
    rows = np.flatnonzero(
        subject.own_events(view) & filters.scope.events(view.season) & ~np.isnan(view.impact)
    )
    return rows, view.impact[rows]


def biggest_plays(library: Library, filters: Filters, subject: Subject) -> pd.DataFrame:
    """Their own actions that moved the game most, either way."""
    parts = []
    for view in library.views(filters):
        rows, impact = _own_valued(view, filters, subject)
        rows = rows[np.argsort(-np.abs(impact), kind="stable")[:_BIGGEST_PLAYS]]
        parts.append(_describe(view, rows, view.season.actor_sign[rows]))
    return (
        pd.concat(parts).sort_values("impact", key=abs, ascending=False, kind="stable").head(_BIGGEST_PLAYS)
    )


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


def game_title(library: Library, filters: Filters, game_id: str, subject: Subject | None) -> list[str]:
    """The teams, the date, and whose plays are being looked at."""
    view = library.view(filters)
    games = view.season.games[view.season.games["game_id"] == game_id]
    names = " + ".join(view.players["short"].iloc[subject.rows(view)]) if subject else ""
    return [*(games["away"] + " at " + games["home"]), *games["date"], names]
