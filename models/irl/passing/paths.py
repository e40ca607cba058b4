"""How far the puck's paths under a policy are from those of held-out games."""

import numpy as np

from models.irl.passing import regions
from models.irl.passing.game import PassingGame
from models.irl.passing.plays import NOBODY, Plays
from models.irl.policy_scores import PATH_LENGTH, matched_starts, modified_hausdorff


class PathTest:
    """A path is ten choices in one episode. A step is a region, plus R where the first team is defending."""

    def __init__(self, plays: Plays, game: PassingGame, held_out: np.ndarray, seed: int) -> None:
        self._game = game
        self._seed = seed
        rows = np.flatnonzero(plays.is_choice & plays.regulation)
        episode = np.cumsum(np.roll(plays.ends_episode, 1))[rows]
        state = game.space.states(plays)[rows]
        whole = np.flatnonzero(episode[: max(len(rows) - PATH_LENGTH + 1, 0)] == episode[PATH_LENGTH - 1 :])
        is_tested = held_out[rows[whole]]
        starts, matches = matched_starts(state, whole[is_tested], whole[~is_tested], seed)

        def paths_from(first: np.ndarray) -> np.ndarray:
            steps = rows[first[:, None] + np.arange(PATH_LENGTH)]
            return plays.region[steps] + regions.COUNT * (plays.sign[steps] != plays.sign[steps[:, :1]])

        self._context = state[starts] // regions.COUNT
        self._real = paths_from(starts)
        self._matched = paths_from(matches)

    def floor(self) -> float:
        """The distance to real paths of the other games."""
        return self._distance_to(self._matched)

    def distance(self, policy: np.ndarray) -> float:
        """To paths drawn under `policy` (S, A) from the same first states, given that the episode goes on."""
        onwards = np.einsum("sa,san->sn", policy, self._game.next_choice)[:, :NOBODY].cumsum(axis=1)
        random = np.random.default_rng(self._seed)
        path = [self._real[:, 0]]
        for _ in range(PATH_LENGTH - 1):
            defending, region = np.divmod(path[-1], regions.COUNT)
            context = np.where(defending, self._game.space.opposite[self._context], self._context)
            totals = onwards[context * regions.COUNT + region]
            drawn = (totals < random.random((len(totals), 1)) * totals[:, -1:]).sum(axis=1)
            path.append((drawn + regions.COUNT * defending) % NOBODY)
        return self._distance_to(np.stack(path, axis=1))

    def _distance_to(self, paths: np.ndarray) -> float:
        if not len(paths):
            return np.nan
        spots = np.concatenate([regions.centres(), regions.centres() * [-1, 1]])
        return modified_hausdorff(spots[self._real], spots[paths])
