"""Plays out a regular season's remaining games, many times at once.

A team's *tally* is one integer: its points, and below them eight bits for each kind of win that breaks ties.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from models.race.places import Places
from models.ratings.edges import Edges

POINT = 1 << 24
# How a game can end for its home team. For the visitor, they run the other way.
ENDINGS = ("win", "overtime win", "shootout win", "tie", "shootout loss", "overtime loss", "loss")
_LAST_TIE_BREAK = 1 << 8  # room for the order in which the teams stand today
_CELLS_AT_ONCE = 500_000


class Played(NamedTuple):
    strength: np.ndarray  # (N, T) as drawn for each season
    tally: np.ndarray  # (N, T) at its end
    endings: np.ndarray  # (N, k) of the first games, as places in ENDINGS


@dataclass(frozen=True, eq=False)
class RestOfSeason:
    """Teams are numbered as they stand today. Number T is an average team, for an unknown opponent."""

    tally: np.ndarray  # (T,) so far
    points_per: np.ndarray  # (T,) games that the points are divided by to rank a team; mostly 1
    teams: np.ndarray  # (G, 2) the visitor and the home team
    tired: np.ndarray  # (G, 2)
    gains: np.ndarray  # (7,) to a tally, for each of the ENDINGS
    close_games: np.ndarray  # (3,) the shares of all games that end in a tie, a shootout and overtime

    def play(
        self,
        strength: np.ndarray,
        doubt: np.ndarray,
        edges: Edges,
        n_seasons: int,
        random: np.random.Generator,
        kept_games: int = 0,
    ) -> Played:
        """Each season draws its own strengths, around these (T,) with these standard deviations."""
        drawn = (strength + doubt * random.standard_normal((n_seasons, len(strength)))).astype("f4")
        with_average = np.pad(drawn, [(0, 0), (0, 1)]).T
        away, home = self._incidence()
        gains = self.gains.astype(float)
        tallies = []
        kept = []
        for block in np.array_split(with_average, 1 + n_seasons * len(self.teams) // _CELLS_AT_ONCE, axis=1):
            endings = self._endings(block, edges, random)
            tallies.append((home @ gains[endings] + away @ gains[::-1][endings])[:-1].T)
            kept.append(endings[:kept_games].T)
        return Played(drawn, self.tally + np.vstack(tallies).astype(np.int64), np.vstack(kept))

    def _incidence(self) -> list[sparse.csr_array]:
        """(T + 1, G) for the visitors, and for the home teams."""
        games = np.arange(len(self.teams))
        shape = len(self.tally) + 1, len(games)
        return [sparse.csr_array((np.ones(len(games)), (side, games)), shape) for side in self.teams.T]

    def _endings(self, strength: np.ndarray, edges: Edges, random: np.random.Generator) -> np.ndarray:
        """(G, n) from strengths (T + 1, n). A draw near the chance of winning makes a close game."""
        away, home = self.teams.T
        tired = self.tired.T[:, :, None].astype("f4")
        chance = edges.win_probability(edges.home_margin(strength[away], strength[home], *tired))
        beyond = random.random(chance.shape, "f4") - chance
        # So that even a great underdog wins half of its wins in regulation.
        squeeze = np.maximum(self.close_games.sum() / np.minimum(chance, 1 - chance).clip(1e-6), 1)
        closeness = 2 * np.abs(beyond) * squeeze
        steps = sum((closeness >= share).astype("i1") for share in self.close_games.cumsum())
        return 3 + np.where(beyond < 0, -steps, steps)

    def merit(self, tally: np.ndarray) -> np.ndarray:
        """(N, T) ranks the teams. The order of today stands in for the last tie-breaks."""
        points, wins = np.divmod(tally, POINT)
        ranked = (points << 16) // self.points_per * POINT + wins
        return ranked * _LAST_TIE_BREAK + np.arange(len(self.tally))[::-1]

    def certainties(self, places: Places) -> tuple[np.ndarray, np.ndarray]:
        """(T,) twice: who has a place even if it loses out and all others win out, and who cannot get one."""
        n_teams = len(self.tally)
        left = np.bincount(self.teams.ravel(), minlength=n_teams + 1)[:-1]
        least = self.merit(self.tally + left * self.gains.min())
        most = self.merit(self.tally + left * self.gains.max())
        most += _LAST_TIE_BREAK - 1 if left.any() else 0
        is_own = np.eye(n_teams, dtype=bool)
        worst_case = np.where(is_own, least, most)
        best_case = np.where(is_own, most, least)
        return places.taken(worst_case).diagonal(), ~places.taken(best_case).diagonal()

    def stakes(self, played: Played, places: Places, team: int) -> np.ndarray:
        """(k, 2) a team's playoff chance if a kept game's visitor wins in regulation, and if it loses.

        Every season is replayed with that one result changed, so the difference has little noise.
        """
        chances = np.zeros((played.endings.shape[1], 2))
        tally = np.pad(played.tally, [(0, 0), (0, 1)])
        for game, endings in enumerate(played.endings.T):
            both = self.teams[game]
            own = tally[:, both]
            without = own - np.column_stack([self.gains[::-1][endings], self.gains[endings]])
            for winner, gained in enumerate((self.gains[[0, -1]], self.gains[[-1, 0]])):
                tally[:, both] = without + gained
                chances[game, winner] = places.has_one(self.merit(tally[:, :-1]), team).mean()
            tally[:, both] = own
        return chances


def short_of_certain(
    chances: np.ndarray, is_in: np.ndarray, is_out: np.ndarray, pool: np.ndarray, n_seasons: int
) -> np.ndarray:
    """Chances (T, rounds) that are 0 or 1 only where that is certain, and have the same sums.

    One more season is added, in which the teams that are in doubt share their pool's open places evenly.
    """
    in_doubt = ~is_in & ~is_out
    share = np.bincount(pool, chances[:, 0] * in_doubt) / np.bincount(pool, in_doubt).clip(1)
    extra = np.outer(np.where(in_doubt, share[pool], is_in), chances.sum(axis=0) / chances[:, 0].sum())
    return (n_seasons * chances + extra) / (n_seasons + 1)
