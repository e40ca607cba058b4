"""What each team, skater and goalie did in one game."""

from typing import Any

import numpy as np
import pandas as pd

from hockeytui.analysis.games.one_game import AWAY, HOME, PlayedGame
from hockeytui.core.measures import on_ice_measures
from hockeytui.core.season_view import SeasonView
from models.season import (
    ATTEMPTS,
    FIVE_ON_FIVE,
    OTHER_STRENGTH,
    POWER_PLAY,
    SHORT_HANDED,
    STRENGTHS,
    UNBLOCKED,
)
from models.season.box_score import box_score, sum_by_player
from models.season.saves import SAVE_SUMS, attempts_faced, with_save_figures
from models.season.scope import Scope

Row = dict[str, Any]
_PARTS = {
    FIVE_ON_FIVE: "5v5",
    POWER_PLAY: "Power play",
    SHORT_HANDED: "Short-handed",
    OTHER_STRENGTH: "Other",
}
WHOLE_GAME = "Game"
_BOX_SCORE = ["goals", "assists", "shots", "attempts", "pim", "faceoffs_won", "faceoffs_lost"]


def team_totals(game: PlayedGame) -> pd.DataFrame:
    """A row for each team in the whole game, at each strength of its own, and in each period."""
    return game.labelled(pd.DataFrame(team_rows(game)))


def team_rows(game: PlayedGame) -> list[Row]:
    """`team_totals` without the cost of a frame, for the summary that opens a game."""
    return game.remember("team rows", lambda: _team_rows(game))


def _team_rows(game: PlayedGame) -> list[Row]:
    season = game.season
    events = season.events
    sides = season.sides
    counted = {
        "goals_for": season.is_type("goal"),
        "shots_for": season.is_shot_on_goal,
        "unblocked_for": season.is_type(*UNBLOCKED),
        "attempts_for": season.is_type(*ATTEMPTS),
        "faceoffs_won": season.is_type("faceoff"),
    }
    if season.records_passes:
        counted["passes_tried"] = season.is_type("pass")
        counted["passes_arrived"] = season.is_type("pass") & (events["completed"].to_numpy() == 1)
    # Each part of the game, as its plays (E,) and its sides (2S,).
    parts = {WHOLE_GAME: (season.is_action, np.ones(len(sides.unit), bool))}
    if (events["home_skaters"] >= 0).any():
        for strength, name in _PARTS.items():
            parts[name] = (season.event_strength == strength, sides.strength == strength)
    side_period = np.tile(season.stints["period"], 2)
    for number, period in enumerate(game.periods, 1):
        parts[period.title] = (events["period"].to_numpy() == number, side_period == number)
    home = events["home"].to_numpy()
    minutes = events["minutes"].to_numpy()
    rows = []
    for name, (plays, stints) in parts.items():
        for side, team in enumerate(game.teams):
            own = plays & season.is_action & (home == side)
            row: Row = {"game_part": name, "team": team}
            row["toi_seconds"] = (
                sides.seconds @ (stints & (sides.home == side)) if game.has_ice_time else np.nan
            )
            row |= {column: int((own & of_type).sum()) for column, of_type in counted.items()}
            row["xg_for"] = np.nan if game.xg is None else np.nansum(game.xg[own])
            empty_net = np.nan if game.xg is None else np.nansum(game.xg[own & game.at_an_empty_net])
            row |= {"xg_at_goalie": row["xg_for"] - empty_net, "xg_empty_net": empty_net}
            row["pim"] = int(np.nansum(minutes[own]))
            rows.append(row)
    return rows


def skater_totals(game: PlayedGame, strength: str) -> pd.DataFrame:
    """Each skater's own plays and on-ice results: by team, and then by ice time."""
    season = game.season
    scope = Scope(strength)
    who = pd.concat([_skaters(game, side) for side in (AWAY, HOME)])
    own = box_score(season, scope).loc[who.index, _BOX_SCORE]
    if game.xg is not None:
        own["ixg"] = sum_by_player(season, "player", game.xg * scope.events(season))[who.index]
    table = pd.concat([who, own], axis=1)
    if game.has_ice_time:
        on_ice = on_ice_measures(game.sums(game.on_ice[who.index] & scope.sides(season)))
        table = pd.concat([table, on_ice.set_index(who.index)], axis=1)
        table = table[(table["toi_seconds"] > 0) | (strength == "all")]
    table = table.sort_values("toi_seconds" if game.has_ice_time else "attempts", ascending=False)
    table = table.sort_values("team", key=lambda team: team == game.teams[HOME], kind="stable")
    return game.labelled(table.assign(strength=strength))


def skater_meetings(game: PlayedGame, side: int, strength: str) -> pd.DataFrame:
    """Each of a team's skaters against each opponent whom he met, the longest first."""
    game.require_ice_time()
    ours = _skaters(game, side)
    theirs = _skaters(game, 1 - side)
    own_sides = game.on_ice[ours.index] & Scope(strength).sides(game.season)
    shared = own_sides[:, None] & game.facing(game.on_ice[theirs.index])
    opponents = theirs[["player_id", "label", "team"]].set_axis(
        ["opponent_id", "opponent", "opponent_team"], axis=1
    )
    measures = on_ice_measures(game.sums(shared.reshape(-1, len(game.ledger))))
    table = pd.concat([ours.merge(opponents, "cross"), measures], axis=1).assign(strength=strength)
    table = table[table["toi_seconds"] > 0]
    return game.labelled(table.sort_values("toi_seconds", ascending=False, kind="stable"))


def goalie_totals(game: PlayedGame, strength: str = "all") -> pd.DataFrame:
    """The visitor's goalies first. Empty where the game does not name its goalies."""
    saves = goalie_saves(game, strength)
    who = game.view.players[["player_id", "label", "position"]].iloc[saves["player"]].reset_index(drop=True)
    table = pd.concat([who, saves.drop(columns=["player", "gsax_per100"])], axis=1).assign(strength=strength)
    return game.labelled(table.sort_values("team", key=lambda team: team == game.teams[HOME], kind="stable"))


def goalie_saves(game: PlayedGame, strength: str = "all") -> pd.DataFrame:
    """player, team and the figures of `with_save_figures`, in the order in which they first faced a shot."""
    faced = faced_by_goalies(game.view).loc[game.events.start : game.events.stop - 1]
    if strength != "all":
        faced = faced[faced["strength"] == STRENGTHS.index(strength)]
    sums = faced.groupby(["player", "team"], as_index=False, sort=False)[SAVE_SUMS].sum()
    return with_save_figures(sums.assign(xg_against=np.nan) if game.xg is None else sums)


def faced_by_goalies(view: SeasonView) -> pd.DataFrame:
    xg = np.zeros(len(view.season.events)) if view.xg is None else view.xg
    return view.remember("faced by goalies", lambda: attempts_faced(view.season, xg))


def _skaters(game: PlayedGame, side: int) -> pd.DataFrame:
    """Indexed by their rows of `view.players`."""
    who = game.view.players[["player_id", "label", "position"]].iloc[game.skaters(side)]
    return who.assign(team=game.teams[side])
