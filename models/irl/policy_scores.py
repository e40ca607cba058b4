"""How well a policy imitates held-out play: negative log-likelihood and modified Hausdorff distance."""

import numpy as np

from models.irl.game import MarkovGame
from models.irl.states import Decisions

PATH_LENGTH = 10
_PATHS = 2000


def negative_log_likelihood(
    game: MarkovGame, policy: np.ndarray, state: np.ndarray, action: np.ndarray
) -> float:
    """Nats per decision under `policy` (S, A), smoothed as (nₛ·π + 1/|A|) / (nₛ + 1)."""
    visits = game.visits[state]
    smoothed = (visits * policy[state, action] + 1 / game.n_actions) / (visits + 1)
    return float(-np.log(smoothed).mean())


def modified_hausdorff(paths: np.ndarray, others: np.ndarray) -> float:
    """max(h(A, B), h(B, A)), h(A, B) = meanₐ min_b ‖a - b‖ (Luo and Schulte, eq. 8).

    Paths have shape (n, steps, 2), in feet; ‖a - b‖ is the mean distance between their matching steps.
    """
    # Paths visit few distinct points, so all distances come from one product with a small table.
    as_complex = np.concatenate([paths, others]) @ [1, 1j]  # x + iy, so that |a - b| is a distance
    points, index = np.unique(as_complex, return_inverse=True)
    path_points, other_points = np.split(index.reshape(-1, paths.shape[1]), [len(paths)])
    between_points = np.abs(points[:, None] - points)
    # Both have a column for each step and point: a path's distance to it, and whether another is there.
    to_every_point = between_points[path_points].reshape(len(paths), -1)
    visited = np.eye(len(points))[other_points].reshape(len(others), -1)
    distance = to_every_point @ visited.T / paths.shape[1]
    return float(max(distance.min(axis=1).mean(), distance.min(axis=0).mean()))


def path_starts(decisions: Decisions, use: np.ndarray) -> np.ndarray:
    """The decisions, among those where `use` (N,) holds, that begin a whole path within one episode."""
    episode = np.cumsum(decisions.opens_episode)
    at_last_step = episode[PATH_LENGTH - 1 :]
    whole = episode[: len(at_last_step)] == at_last_step
    return np.flatnonzero(whole & use[: len(whole)])


def matched_starts(
    state: np.ndarray, tested: np.ndarray, known: np.ndarray, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """A sample of the `tested` starts, and for each a `known` start in the same state. All index `state`."""
    random = np.random.default_rng(seed)
    known = known[np.argsort(state[known], kind="stable")]
    known_states = state[known]
    starts = random.permutation(tested[np.isin(state[tested], known_states)])[:_PATHS]
    low = np.searchsorted(known_states, state[starts], side="left")
    high = np.searchsorted(known_states, state[starts], side="right")
    return starts, known[random.integers(low, high)]


def real_paths(decisions: Decisions, starts: np.ndarray) -> np.ndarray:
    """(n, PATH_LENGTH) states."""
    return decisions.state[starts[:, None] + np.arange(PATH_LENGTH)]


def simulate_paths(game: MarkovGame, policy: np.ndarray, first: np.ndarray, seed: int) -> np.ndarray:
    """(n, PATH_LENGTH) states from `first` (n,) under `policy` (K,), given that the episode goes on."""
    steps = game.state_transitions(policy).tocsr()
    steps.eliminate_zeros()
    # Every row's chances are laid end to end, so that one search draws for all paths.
    ends = np.append([0], np.cumsum(steps.data))
    targets = np.append(steps.indices, [0])
    random = np.random.default_rng(seed)
    path = [first]
    for _ in range(PATH_LENGTH - 1):
        low = steps.indptr[path[-1]]
        high = steps.indptr[path[-1] + 1]
        drawn = ends[low] + random.random(len(first)) * (ends[high] - ends[low])
        entry = np.minimum(np.searchsorted(ends, drawn, side="right"), high) - 1
        path.append(np.where(high > low, targets[entry], path[-1]))  # a state with no known way on stays put
    return np.stack(path, axis=1)
