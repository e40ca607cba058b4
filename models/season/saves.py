"""What goalies faced, and how much of it they stopped."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.season import OPPOSITE_STRENGTH, Season
from models.season.goaltending import goalie_facing
from models.season.shares import percent


class Danger(NamedTuple):
    name: str
    least_xg: float


DANGERS = (Danger("Low", 0.0), Danger("Medium", 0.08), Danger("High", 0.2))
HIGH_DANGER = len(DANGERS) - 1
SAVE_SUMS = ["unblocked_against", "shots_against", "saves", "goals_against", "xg_against"]


def high_danger(xg: np.ndarray | None) -> np.ndarray | None:
    """(E,) whether each play is a high-danger chance; None without expected goals."""
    return None if xg is None else xg >= DANGERS[HIGH_DANGER].least_xg


def attempts_faced(season: Season, xg: np.ndarray) -> pd.DataFrame:
    """A row for each unblocked attempt at a goalie, indexed by its event, with the SAVE_SUMS.

    Also player, game, team, strength (index into STRENGTHS, from his side) and danger (index into DANGERS).
    """
    goalie = goalie_facing(season)
    rows = np.flatnonzero(goalie >= 0)
    game = season.events["game"].to_numpy()[rows]
    at_home = 1 - season.events["home"].to_numpy()[rows]
    chance = np.nan_to_num(xg[rows])
    on_goal = season.is_shot_on_goal[rows]
    scored = season.is_type("goal")[rows]
    columns = {
        "player": goalie[rows],
        "game": game,
        "team": season.game_teams[game, at_home],
        "strength": OPPOSITE_STRENGTH.take(season.event_strength[rows]),
        "danger": np.digitize(chance, [danger.least_xg for danger in DANGERS[1:]]),
        "unblocked_against": 1,
        "shots_against": on_goal.astype(int),
        "saves": (on_goal & ~scored).astype(int),
        "goals_against": scored.astype(int),
        "xg_against": chance,
    }
    return pd.DataFrame(columns, index=rows)


def with_save_figures(sums: pd.DataFrame) -> pd.DataFrame:
    """Sv% = 100 × saves / shots, so that a goal which nobody shot leaves it alone. GSAx = xGA - GA."""
    saved = sums["xg_against"] - sums["goals_against"]
    return sums.assign(
        save_pct=percent(sums["saves"], sums["shots_against"]),
        gsax=saved,
        gsax_per100=percent(saved, sums["unblocked_against"]),
    )
