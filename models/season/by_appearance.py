"""A season in which every appearance is a player of its own, so that sums by player are sums by game."""

from dataclasses import replace

import numpy as np
import pandas as pd

from models.season import Season
from models.season.on_ice import OnIce

IN_GOAL = ("away_in_goal", "home_in_goal")  # the stints' columns of players
ROLES = ("player", "other", "assist1", "assist2", "goalie", "receiver")  # the events' columns of players


def appearance_rows(season: Season) -> np.ndarray:
    """(G, P + 1) each player's row of `appearances` in each game, or -1. The player -1 gets -1 too."""
    dressed = season.appearances
    rows = np.full((len(season.games), len(season.players) + 1), -1, "i4")
    rows[dressed["game"], dressed["player"]] = np.arange(len(dressed))
    return rows


def by_appearance(on_ice: OnIce) -> Season:
    """Player a of the result is row a of `appearances`. Games, events and stints keep their numbers."""
    season = on_ice.season
    appearance = appearance_rows(season)
    game_of_event = season.events["game"].to_numpy()
    actors = {role: appearance[game_of_event, season.events[role].to_numpy()] for role in ROLES}

    # The same skaters in another game are now another unit.
    n_units = max(len(season.units), 1)
    keys, unit_of_side = np.unique(
        season.sides.game.astype("i8") * n_units + season.sides.unit, return_inverse=True
    )
    game, old_unit = np.divmod(keys, n_units)
    home_unit, away_unit = np.split(unit_of_side, 2)
    members = on_ice.players[:, old_unit].tocoo()
    unit_players = pd.DataFrame({"unit": members.col, "player": appearance[game[members.col], members.row]})

    game_of_stint = season.stints["game"].to_numpy()
    goalies = {name: appearance[game_of_stint, season.stints[name].to_numpy()] for name in IN_GOAL}
    return replace(
        season,
        players=season.players.iloc[season.appearances["player"].to_numpy()].reset_index(drop=True),
        appearances=season.appearances.assign(player=np.arange(len(season.appearances), dtype="i4")),
        events=season.events.assign(**actors),
        stints=season.stints.assign(home_unit=home_unit, away_unit=away_unit, **goalies),
        units=season.units.iloc[old_unit].reset_index(drop=True),
        unit_players=unit_players.sort_values(["unit", "player"], ignore_index=True),
    )


def scores_by_appearance(season: Season, scores: pd.DataFrame) -> pd.DataFrame:
    """A `Valuation.scores` frame, with `player` as in `by_appearance`."""
    return scores.assign(player=appearance_rows(season)[scores["game"], scores["player"]])
