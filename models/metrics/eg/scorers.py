"""How each rink's scorer records attempts: how far from the net, and how many.

A team's home games are set against its road games, counting both sides' attempts. The team is the same in
both, so what differs is the scorer. No outcome is used, and so a good goalie cannot pass for a stingy rink.
"""

import numpy as np
import pandas as pd

from models.learning.terms import FeatureBlock, line

_FARTHEST = 65  # feet; longer attempts are mostly dumps, and are left as they are
_GAMES = _FARTHEST  # the column after the distances
_AVERAGE_GAMES = 10  # added to every tally, so that a few odd games move little
_NEAR_THE_NET = 5  # feet added to a distance before its logarithm is taken
NO_TALLIES = pd.DataFrame(
    index=pd.MultiIndex.from_arrays([[], []], names=["venue", "team"]), columns=range(_GAMES + 1), dtype=float
)


def rink_tallies(shots: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    """A row for each venue (home or away) and team: attempts by whole feet from the net, and then games.

    `shots` are the rows of a `shot_table` for these `games`, whose index is their number.
    """
    counted = _is_comparable(shots)
    game = games.index.get_indexer(pd.Index(shots["game"]))
    feet = shots["distance"].to_numpy(int)
    by_game = np.zeros((len(games), _GAMES + 1))
    np.add.at(by_game, (game[counted], feet[counted]), 1.0)
    by_game[:, _GAMES] = by_game.any(axis=1)
    sums = {venue: pd.DataFrame(by_game).groupby(games[venue].to_numpy()).sum() for venue in ("away", "home")}
    return pd.concat(sums, names=["venue", "team"])


def scorer_terms(shots: pd.DataFrame, games: pd.DataFrame, tallies: pd.DataFrame) -> list[FeatureBlock]:
    """Two terms for each attempt, both 0 at an ordinary rink or an unknown one.

    One is the log of the distance that other scorers would have given, over the recorded one: the distance
    with the same rank among the team's road games. The other is the log of attempts a game, home over road.
    """
    stretch = np.zeros(len(shots))
    volume = np.zeros(len(shots))
    total = tallies.to_numpy().sum(axis=0)
    if total[_GAMES]:
        game_rink, teams = pd.factorize(games["home"])
        rink = game_rink[games.index.get_indexer(pd.Index(shots["game"]))]
        # A trace in every foot keeps the ranks rising, and so invertible.
        average = _AVERAGE_GAMES * (total + 1e-6) / total[_GAMES]
        both = pd.MultiIndex.from_product([["home", "away"], teams])
        home, road = np.split(tallies.reindex(both, fill_value=0).to_numpy() + average, 2)
        volume = np.log(_attempts_a_game(home) / _attempts_a_game(road))[rink]
        distance = shots["distance"].to_numpy()
        comparable = _is_comparable(shots)
        for number in range(len(teams)):
            here = comparable & (rink == number)
            elsewhere = _same_rank(distance[here], home[number], road[number])
            stretch[here] = np.log((elsewhere + _NEAR_THE_NET) / (distance[here] + _NEAR_THE_NET))
    return [
        line("scorer's distance", stretch, 0.3, mean=-1.0),
        line("scorer's count", volume, 0.3, mean=-0.7),
    ]


def _is_comparable(shots: pd.DataFrame) -> np.ndarray:
    return (shots["distance"].to_numpy() < _FARTHEST) & ~shots["empty_net"].to_numpy()


def _attempts_a_game(tallies: np.ndarray) -> np.ndarray:
    return tallies[:, :_GAMES].sum(axis=1) / tallies[:, _GAMES]


def _same_rank(distance: np.ndarray, source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The distances that rank in the tally `target` as these (N,) do in `source`."""
    feet = np.arange(_FARTHEST + 1)
    return np.interp(np.interp(distance, feet, _shares_within(source)), _shares_within(target), feet)


def _shares_within(tally: np.ndarray) -> np.ndarray:
    running = np.append([0], np.cumsum(tally[:_GAMES]))
    return running / running[-1]
