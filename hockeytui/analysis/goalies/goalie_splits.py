"""One goalie's figures, by game, by danger and by strength. Each split adds up to his row of `goalies`."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from hockeytui.analysis.goalies.goalie_record import games_in_net
from hockeytui.analysis.goalies.goalies_table import all_faced, faced_in
from hockeytui.core.charts import Curve, Curves
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from models.season import STRENGTHS
from models.season.saves import DANGERS, SAVE_SUMS, with_save_figures

_STRENGTH_NAMES = {"5v5": "5v5", "sh": "Penalty kill", "pp": "Power play"}
_EXTRA_TIME = {"overtime": " OT", "shootout": " SO"}


def goalie_games(library: Library, filters: Filters, player_id: str) -> pd.DataFrame:
    """A row for each game that he played, oldest first."""
    games = pd.concat(
        [_games(view, filters, player_id) for view in library.views(filters)], ignore_index=True
    )
    return games.assign(running_gsax=games["gsax"].cumsum())


def _games(view: SeasonView, filters: Filters, player_id: str) -> pd.DataFrame:
    faced = faced_in(view, filters)
    played = games_in_net(view, filters.scope)
    played = played.loc[played["player"] == view.player_row(player_id), ["game", "team"]]
    sums = faced[faced["player_id"] == player_id].groupby("game")[SAVE_SUMS].sum()
    sums = sums.reindex(played["game"], fill_value=0).reset_index().assign(team=played["team"].to_numpy())
    games = view.season.games.iloc[sums["game"]].reset_index(drop=True)
    at_home = games["home"] == sums["team"]
    venue = pd.Series(np.where(at_home, "home", "away"), dtype="str")
    outcome = pd.Series(np.where(games["winner"] == venue, "W", "L"), dtype="str")
    outcome += games["decided_in"].map(_EXTRA_TIME).astype("str").fillna("")
    table = games[["game_id", "date"]].assign(
        team=sums["team"],
        opponent=games["away"].where(at_home, games["home"]),
        venue=venue,
        team_outcome=outcome.where(games["winner"] != ""),
        started=_started(view, player_id, sums["game"]),
    )
    return labelled(pd.concat([table, with_save_figures(sums[SAVE_SUMS])], axis=1), [view.entry])


def _started(view: SeasonView, player_id: str, games: pd.Series) -> pd.Series:
    """Unknown for a game that names no starters."""
    starts = view.season.appearances.query("starter")
    own = starts[starts["player"] == view.player_row(player_id)]
    return games.isin(own["game"]).astype("boolean").where(games.isin(starts["game"]))


def saves_by_danger(library: Library, filters: Filters, player_id: str) -> pd.DataFrame:
    return _split(library, filters, player_id, "danger", [danger.name for danger in DANGERS])


def saves_by_strength(library: Library, filters: Filters, player_id: str) -> pd.DataFrame:
    names = [_STRENGTH_NAMES.get(strength, "Other") for strength in STRENGTHS]
    table = _split(library, filters, player_id, "strength", names)
    return table.sort_values("unblocked_against", ascending=False, kind="stable", ignore_index=True)


def _split(library: Library, filters: Filters, player_id: str, by: str, names: Sequence[str]) -> pd.DataFrame:
    """A row for each kind of attempt that he faced, with what all goalies did against that kind."""
    faced = all_faced(library, filters)
    league = with_save_figures(faced.groupby(by)[SAVE_SUMS].sum())
    table = with_save_figures(faced[faced["player_id"] == player_id].groupby(by)[SAVE_SUMS].sum())
    table.insert(0, "attempt_kind", [names[kind] for kind in table.index])
    table["league_save_pct"] = league["save_pct"].reindex(table.index)
    return labelled(table, library.entries(filters), strength=filters.strength)


def running_gsax_charts(games: pd.DataFrame) -> list[Curves]:
    if len(games) < 2:
        return []
    title = "Goals saved above expected so far"
    number = pd.Series(range(1, len(games) + 1))
    return [Curves(title, "", [Curve("GSAx", number, games["running_gsax"])], "game", "goals", whole_x=True)]
