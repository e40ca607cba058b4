"""The home team's chance of winning after each play."""

from typing import NamedTuple

import numpy as np

from models.season import Season
from models.win_probability.clock import Overtime
from models.win_probability.outlook import Outlook
from models.win_probability.rates import fit_rates, spells_between
from models.win_probability.states import states_around_plays

HOME_ICE = 0.54  # the chance before a game, where nothing is known of the teams
_FOLDS = 3
_EDGE_PER_CHANCE = 1.1  # roughly; it keeps the strength of leading teams out of the effect of a lead


class WinChances(NamedTuple):
    """All for the home team."""

    after: np.ndarray  # (E,) each game's last play has its result: 1 or 0
    swing: np.ndarray  # (E,) what the play itself changed, without the running of the clock or the result
    pregame: np.ndarray  # (G,) at the opening faceoff


def win_chances(season: Season, overtime: Overtime, pregame: np.ndarray | None = None) -> WinChances:
    """`pregame` (G,) is the home team's chance before each game, or NaN.

    A game is valued at scoring rates that were learned from other games.
    """
    n_games = len(season.games)
    pregame = np.full(n_games, HOME_ICE) if pregame is None else np.nan_to_num(pregame, nan=HOME_ICE)
    before, after = states_around_plays(season)
    spells = spells_between(before, after, _EDGE_PER_CHANCE * (pregame - 0.5))
    eventful = season.is_type("goal", "penalty")
    chance = np.zeros(len(after.game))
    swing = np.zeros(len(after.game))
    for fold in range(min(_FOLDS, n_games)):
        outlook = Outlook(fit_rates(spells, spells.game % _FOLDS != fold, overtime), overtime)
        edge = outlook.edge_for(pregame)[after.game]
        rows = after.game % _FOLDS == fold
        chance[rows] = outlook.chance(after.take(rows), edge[rows])
        rows &= eventful
        swing[rows] = chance[rows] - outlook.chance(before.take(rows), edge[rows])
    return WinChances(_with_results(season, chance), swing, pregame)


def _with_results(season: Season, chance: np.ndarray) -> np.ndarray:
    """A shootout has no plays, so its winner shows only on the last one. A game without a winner is left."""
    game = season.events["game"].to_numpy()
    winner = season.games["winner"].to_numpy()[game]
    closes_game = np.diff(game, append=-1) != 0
    return np.where(closes_game & (winner != ""), winner == "home", chance)
