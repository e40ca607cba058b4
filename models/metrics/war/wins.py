"""Wins above replacement (WAR): `value_wins`, shared out over a skater's games and strengths."""

import numpy as np

from models.metrics import Valuation
from models.ratings.season_value import season_values
from models.season import FIVE_ON_FIVE, POWER_PLAY, SHORT_HANDED, Season
from models.season.on_ice import OnIce
from models.season.player_scores import require_lineups, sum_by_player_game

# The strength at which each part is earned; None for all of them.
_EARNED_AT = {
    "value_offence": FIVE_ON_FIVE,
    "value_defence": FIVE_ON_FIVE,
    "value_pp": POWER_PLAY,
    "value_pk": SHORT_HANDED,
    "value_penalties": None,
    "value_finishing": None,
}


def wins_above_replacement(season: Season) -> Valuation:
    """Each part of a skater's value is spread evenly over the time in which it was earned."""
    require_lineups(season, "WAR")
    figures, goals_per_win, _ = season_values(OnIce(season))
    rows = sum_by_player_game(season, seconds=season.sides.seconds)
    player = rows["player"].to_numpy()
    goals = np.zeros(len(rows))
    for column, strength in _EARNED_AT.items():
        seconds = rows["seconds"].to_numpy()
        if strength is not None:
            seconds = seconds * (rows["strength"].to_numpy() == strength)
        share = seconds / np.maximum(np.bincount(player, seconds)[player], 1e-9)
        goals += share * np.nan_to_num(figures[column].to_numpy())[player]
    scores = rows.drop(columns="seconds").assign(score=goals / goals_per_win)
    return Valuation(scores=scores, summary={"goals_per_win": goals_per_win})
