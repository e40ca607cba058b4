"""How much a player can be expected to play in a game, and what that says of him."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from models.ratings.league import League
from models.season.positions import GROUPS, group_numbers

GOALIES = len(GROUPS)  # their group comes after those of the skaters
COLUMNS = ["hours", "even_hours", "pp_hours", "pk_hours", "attack_hours", "xg", "even_xg", "pp_xg", "starts"]
NEWCOMER = 0.7  # the share of the usual ice time that an unknown player is expected to get
_LITTLE_POWER_PLAY = 0.005  # hours a game
_PRIOR_GAMES = 4  # what earlier seasons count for, as roles change over a summer


class Roster(NamedTuple):
    """Arrays over all P players of a season."""

    group: np.ndarray  # index into `positions.GROUPS`, or GOALIES
    usage: pd.DataFrame  # the COLUMNS to expect of one game
    usual: pd.DataFrame  # those of an average player of his group
    teams: np.ndarray  # (P, T) the share of his games that he played for each team

    @property
    def members(self) -> np.ndarray:
        """(P, 4) 1 in the column of each player's group."""
        return np.eye(GOALIES + 1)[self.group]

    def role(self, column: str) -> np.ndarray:
        """(P,) usage over the usual, less 1. Coaches see more than the feed records."""
        usual = self.usual[column].to_numpy()
        return np.where(usual > 0, self.usage[column].to_numpy() / np.maximum(usual, 1e-9) - 1, 0)

    @property
    def xg_per60(self) -> np.ndarray:
        """(P,) a skater's own expected goals."""
        return self._per60("xg", "hours")

    @property
    def even_xg_per60(self) -> np.ndarray:
        return self._per60("even_xg", "even_hours")

    @property
    def pp_xg_per60(self) -> np.ndarray:
        """(P,) on the power play. His rate at 5v5 stands in for what a short time there cannot show."""
        usage = self.usage
        hours = usage["pp_hours"].to_numpy() + _LITTLE_POWER_PLAY
        return (usage["pp_xg"].to_numpy() + _LITTLE_POWER_PLAY * self.even_xg_per60) / hours

    def _per60(self, amount: str, hours: str) -> np.ndarray:
        time = self.usage[hours].to_numpy()
        return np.divide(self.usage[amount].to_numpy(), time, out=np.zeros_like(time), where=time > 0)

    def levels(self, values: np.ndarray, weight: np.ndarray) -> np.ndarray:
        """(4, ...) the mean of `values` (P, ...) in each group, by `weight` (P,); 0 without any weight."""
        weights = self.members.T * weight
        averaging = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
        return averaging @ values

    def group_mean(self, values: np.ndarray, weight: np.ndarray) -> np.ndarray:
        """(P, ...) the level of each player's group."""
        return self.levels(values, weight)[self.group]

    def centred(self, values: np.ndarray, weight: np.ndarray) -> np.ndarray:
        return values - self.group_mean(values, weight)


def groups_with_goalies(positions: pd.Series) -> np.ndarray:
    return np.where(positions == "G", GOALIES, group_numbers(positions))


def usual_usage(league: League) -> pd.DataFrame:
    """A row for each group: the COLUMNS of an average forward, defenceman, skater and goalie in one game."""
    per_game = league.per_game
    dressed = np.array([12, 6, 18, 2])

    def shared(total: float, forwards: float, defence: float) -> np.ndarray:
        return total * np.array([forwards, defence, forwards + defence, 0]) / dressed

    usual = pd.DataFrame(
        {
            "hours": shared(per_game["hours"], 3, 2),
            "even_hours": shared(per_game["even_hours"], 3, 2),
            "pp_hours": shared(per_game["pp_hours"], 3.5, 1.5),
            "pk_hours": shared(per_game["pp_hours"], 2, 2),
            "xg": shared(per_game["guarded_xg"], 0.85, 0.15),
            "even_xg": shared(per_game["even_xg"], 0.85, 0.15),
            "pp_xg": shared(per_game["pp_xg"], 0.85, 0.15),
            "starts": np.array([0, 0, 0, 1]) / dressed,
        }
    )
    return usual.assign(attack_hours=usual["even_hours"] + usual["pp_hours"])[COLUMNS]


def roster_of(
    group: np.ndarray,
    games: pd.DataFrame,
    remembered: pd.DataFrame,
    league: League,
    half_life: float = np.inf,
) -> Roster:
    """Each player's mean over his `games` and his `remembered` usage (P rows; NaN for a newcomer).

    A game's weight halves with every `half_life` games that he has played since.
    """
    usual = usual_usage(league).iloc[group].reset_index(drop=True)
    prior = remembered[COLUMNS].fillna(NEWCOMER * usual)
    timed = games[games["timed"]]
    player = timed["player"].to_numpy()
    weight = 0.5 ** (timed.groupby("player").cumcount(ascending=False).to_numpy() / half_life)
    prior_weight = _PRIOR_GAMES * 0.5 ** (np.bincount(player, minlength=len(group)) / half_life)
    total_weight = np.bincount(player, weight, len(group)) + prior_weight
    usage = {
        name: (np.bincount(player, weight * timed[name], len(group)) + prior_weight * prior[name])
        / total_weight
        for name in COLUMNS
    }
    teams = np.zeros((len(group), games["team"].to_numpy().max(initial=-1) + 1))
    np.add.at(teams, (player, timed["team"].to_numpy()), weight)
    teams /= np.maximum(teams.sum(axis=1, keepdims=True), 1e-9)
    return Roster(group, pd.DataFrame(usage), usual, teams)
