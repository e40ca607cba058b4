"""Scoring impact (SI): Routley and Schulte's graph of contexts and play sequences.

A node is a context (goal difference, manpower difference, period) with the last few plays of the
current sequence. Its Q is the undiscounted chance that the home team gets the next reward, minus the
visitor's. Arrays of shape (N,) follow the steps of the walk through a season.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from models.learning.folds import held_out_games
from models.metrics.si.walk import Walk, next_reward
from models.season import Season

_LONGEST_AUTO_HISTORY = 4


class Graph(NamedTuple):
    node: np.ndarray  # (N,)
    edges: scipy.sparse.csr_array  # (nodes, nodes) how often one followed the other
    visits: np.ndarray  # (nodes,)
    q: np.ndarray  # (nodes,) from the home team's side


def nodes_of(walk: Walk, history: int | None) -> np.ndarray:
    """(N,) a number for each distinct context with its last `history` plays; None keeps them all."""
    # The context is in signed bytes. Moved to 0-255, its three parts are the digits of one number.
    lead, advantage, period = (walk.context.astype("i8") + 128).T
    context = (lead * 256 + advantage) * 256 + period
    n_plays = len(walk.plays)
    node, distinct = pd.factorize((context * 3 + walk.reward) * n_plays + walk.play)
    n_numbers = len(distinct)
    # Each pass splits the nodes by the play one step further back, where the sequence is that long.
    rows = np.flatnonzero(walk.position > 0)
    back = 1
    while len(rows) and (history is None or back < history):
        refined, distinct = pd.factorize(node[rows] * n_plays + walk.play[rows - back])
        node[rows] = n_numbers + refined
        n_numbers += len(distinct)
        back += 1
        rows = rows[walk.position[rows] >= back]
    return pd.factorize(node)[0]


def solve_graph(walk: Walk, node: np.ndarray, use: np.ndarray) -> Graph:
    """Q(s) = R(s) + Σ Occ(s, s′) / Occ(s)·Q(s′) over the steps where `use` (N,) holds; NaN if unseen."""
    from scipy.sparse.linalg import bicgstab  # slow to load, and the app reads this metric as it starts

    size = node.max() + 1
    visits = np.bincount(node[use], minlength=size)
    goes_on = np.flatnonzero(use[:-1] & (walk.reward[:-1] == 0) & (walk.game[1:] == walk.game[:-1]))
    edges = scipy.sparse.csr_array((np.ones(len(goes_on)), (node[goes_on], node[goes_on + 1])), (size, size))
    share = 1 / np.maximum(visits, 1)
    reward = np.bincount(node[use], walk.reward[use], size) * share
    step = scipy.sparse.diags_array(share) @ edges
    q, _ = bicgstab(scipy.sparse.eye_array(size) - step, reward, rtol=1e-10, maxiter=500)
    # The quick solver can break down; value iteration from where it stopped cannot.
    q = np.clip(np.nan_to_num(q), -1, 1)
    backup = reward + step @ q
    while np.abs(backup - q).max() > 1e-8:
        q = backup
        backup = reward + step @ q
    return Graph(node, edges, visits, np.where(visits > 0, backup, np.nan))


def best_history(walk: Walk) -> tuple[int, dict[int, float]]:
    """The length whose Q best predicts the next reward in held-out games, and each one's squared error.

    Lengths are tried upwards until one is no better. An unseen node falls back on its shorter history.
    """
    held_out = held_out_games(walk.game.max() + 1)[walk.game]
    if not held_out.any():
        return 1, {}
    outcome = next_reward(walk)[held_out]
    predicted = np.zeros(held_out.sum())
    errors: dict[int, float] = {}
    for history in range(1, _LONGEST_AUTO_HISTORY + 1):
        graph = solve_graph(walk, nodes_of(walk, history), ~held_out)
        q = graph.q[graph.node[held_out]]
        predicted = np.where(np.isnan(q), predicted, q)
        errors[history] = float(np.mean((outcome - predicted) ** 2))
        if errors[history] >= errors.get(history - 1, np.inf):
            break
    return min(errors, key=lambda length: errors[length]), errors


def event_impacts(season: Season, walk: Walk, graph: Graph) -> np.ndarray:
    """(E,) Q(s * a) - Q(s) from the actor's side; a goal includes its shot. NaN for whistles."""
    q = graph.q[graph.node]
    before = np.append([0], q[:-1])
    # A shot can be rewarded in mid-sequence. The next play is then measured against what usually follows it.
    follows = np.flatnonzero(walk.reward[:-1]) + 1
    before[follows] = pd.Series(q[follows]).groupby(graph.node[follows - 1]).transform("mean")
    credited = walk.event >= 0
    credited[follows] &= walk.event[follows] != walk.event[follows - 1]  # a goal after its rewarded shot
    change = np.bincount(walk.event[credited], (q - before)[credited], len(season.events))
    return np.where(season.is_action, change * season.actor_sign, np.nan)


def graph_tables(walk: Walk, graph: Graph) -> dict[str, pd.DataFrame]:
    """The nodes, each named by its last play, and the edges. Values are from the home team's side."""
    first = pd.Series(graph.node).drop_duplicates().index.to_numpy()
    label = np.array(walk.plays, object)[walk.play[first]]
    lead, manpower, period = walk.context[first].T
    states = {
        "state": graph.node[first],
        "label": label,
        "lead": lead,
        "manpower": manpower,
        "period": period,
    }
    edges = graph.edges.tocoo()
    return {
        "states": pd.DataFrame(states).assign(visits=graph.visits, reward=walk.reward[first], value=graph.q),
        "transitions": pd.DataFrame({"state": edges.row, "action": "", "next_state": edges.col}).assign(
            count=edges.data.astype(int), probability=edges.data / graph.visits[edges.row]
        ),
    }
